"""Where the store relies on more than redis-py documents. test_tls.py has the third place."""

import io

import pytest

from service.store import queue, snapshot
from service.store.database import Database
from service.store.node import NotPrimary
from tests.support.processes import RedisServer


@pytest.fixture
def own_redis(tmp_path):
    with RedisServer(tmp_path, "--repl-diskless-sync-delay", "0") as server:
        yield server


def test_the_queue_checks_an_open_connection_each_time_that_it_is_lent(own_redis, monkeypatch):
    monkeypatch.setattr(queue, "_TRUST_SECONDS", -1)
    client = queue.connect(own_redis.url)
    assert client.llen("jobs") == 0
    own_redis.client.replicaof("127.0.0.1", own_redis.port)
    with pytest.raises(NotPrimary):
        client.llen("jobs")


def test_a_snapshot_is_read_from_the_socket_of_a_connection(own_redis):
    own_redis.client.set("kept", "ace of spades")
    copy = io.BytesIO()
    snapshot.save(Database(own_redis.url), copy)
    assert copy.getvalue().startswith((b"REDIS", b"VALKEY"))
    assert b"ace of spades" in copy.getvalue()
