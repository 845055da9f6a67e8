"""With --wait-for-replicas, no path acknowledges what a replica does not have."""

import signal
from contextlib import contextmanager
from os import kill

import pytest

from service.app.access.idempotency import Attempt
from service.app.access.limits import Limits
from service.app.wiring import Service
from service.games.registry import GAMES
from service.store import database
from service.store.database import Database, Unavailable
from service.store.store import Store
from service.table.commands import AddBot, Start
from service.table.opening import Plan
from tests.support.processes import RedisServer, eventually
from tests.support.relay import Relay


class Replicated:
    def __init__(self, primary, replica, relay, patch):
        self.primary, self.replica, self.relay, self._patch = primary, replica, relay, patch
        self.service = Service(Store(Database(relay.url, replicas=1)), Limits(enabled=True))
        self.token = self.service.players.register("North").token
        self.caller = self.service.players.authenticate(self.token)
        plan = Plan(GAMES["rummy"], {})
        self.game = self.service.tables.create(Attempt(self.caller), plan, sit=True).table.id

    def submit(self, action, request=None):
        return self.service.commands.submit(self.game, Attempt(self.caller, request), action)

    @contextmanager
    def replica_behind(self):
        kill(self.replica.pid, signal.SIGSTOP)
        try:
            with self._patch.context() as patch:
                patch.setattr(database, "REPLICA_WAIT_MS", 20)
                yield
        finally:
            kill(self.replica.pid, signal.SIGCONT)

    def refuses(self, call):
        """On a new connection, for which Redis remembers no earlier write."""
        self.primary.client.client_kill_filter(_type="normal")
        with pytest.raises(Unavailable, match="0 of 1 replicas"):
            call()


@pytest.fixture
def pair(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp
    with (
        RedisServer(folder("primary"), "--repl-diskless-sync-delay", "0") as primary,
        RedisServer(folder("replica"), "--replicaof", "127.0.0.1", str(primary.port)) as replica,
        Relay(primary.port) as relay,
    ):
        primary.client.set("probe", 1)
        eventually(lambda: primary.client.incr("probe") and primary.client.wait(1, 100))
        yield Replicated(primary, replica, relay, monkeypatch)


def test_repeat_waits_like_the_first_try(pair):
    add_bot = AddBot("normal", 0, None)
    with pair.replica_behind():
        for _ in range(2):
            pair.refuses(lambda: pair.submit(add_bot, "add"))
    assert len(pair.submit(add_bot, "add").table.seats) == 2

    # This repeat is a refusal by the rules, so it is answered from its receipt.
    with pair.replica_behind():
        pair.refuses(lambda: pair.submit(Start(), "start"))
        pair.service.reader.head(pair.game)
        pair.refuses(lambda: pair.submit(Start(), "start"))
    head = pair.submit(Start(), "start")
    assert Store(Database(pair.replica.url)).log.read(pair.game, head.seq)[0].hash == head.hash


def test_append_whose_reply_was_lost_waits_too(pair):
    with pair.replica_behind():
        pair.relay.drop_replies(b":log:")
        with pytest.raises(Unavailable, match="0 of 1 replicas"):
            pair.submit(AddBot("normal", 0, None))
    assert pair.relay.dropped == 1
    assert len(pair.service.reader.head(pair.game).table.seats) == 2


def test_a_stream_stays_until_the_replica_has_its_packed_form(pair):
    log = pair.service.store.log
    entries = list(log.whole(pair.game))
    with pair.replica_behind():
        pair.refuses(lambda: log.packs.pack(pair.game, entries))
        assert log.packs.are_packed([pair.game]) == [False]
    assert log.packs.pack(pair.game, entries)
    copy = Store(Database(pair.replica.url)).log
    assert (copy.packs.are_packed([pair.game]), list(copy.whole(pair.game))) == ([True], entries)


def test_players_tokens_and_keys_wait_too(pair):
    players, caller = pair.service.players, pair.caller
    spare = players.add_token(caller)
    with pair.replica_behind():
        pair.refuses(lambda: players.register("East"))
        pair.refuses(lambda: players.add_token(caller))
        pair.refuses(lambda: players.keep(caller))
        for _ in range(2):
            pair.refuses(lambda: players.revoke(caller, spare.id))
            pair.refuses(pair.service.idempotency.attempt(caller, "k", b"").__enter__)
