import pytest

from tests.log.ledger import Process


@pytest.fixture
def one(redis_server):
    """It has made the game, and so knows its head."""
    return Process(redis_server.url)


@pytest.fixture
def two(redis_server, one):
    """It has an empty cache, and hears of no change unless it asks."""
    return Process(redis_server.url, one.game)
