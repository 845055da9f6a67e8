import pytest

from tests.support.processes import RedisServer


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("packing"), "--appendonly", "no") as server:
        yield server


@pytest.fixture
def redis(own_redis):
    own_redis.client.flushall()
    return own_redis
