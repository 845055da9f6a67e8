"""Redis comes back without its last writes, as after a failover to a replica that was behind."""

import os
from types import SimpleNamespace

import pytest

from tests.support import processes
from tests.support.client import Client
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import RedisServer

FLIP = {"type": "flip"}
ACE = {"type": "play", "card": "AS", "from": "nertz", "to": "foundation"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lost")
    with RedisServer(folder) as redis, processes.api(redis.url) as api:
        [file] = folder.glob("appendonlydir/*.incr.aof")
        yield SimpleNamespace(redis=redis, api=api, file=file)


def durable_size(site):
    site.redis.stop()
    size = site.file.stat().st_size
    site.redis.start()
    return size


@pytest.mark.parametrize("new_moves", [0, 1, 3], ids=["shorter", "as long", "longer"])
def test_caches_and_readers_reset_and_splice_nothing(site, new_moves):
    north = Client(site.api.url).player()
    player = {"token": north.token}
    game = north.started("nertz", north.player("East"), position=ACE_AND_OUT)
    kept, size = north.get(game)["seq"], durable_size(site)
    stale, other = Node(site.redis.url), Node(site.redis.url)
    stale.now = other.now = 0  # A command is never earlier than the last event.

    with north.stream(f"{game}/stream", after=kept) as stream:
        lost = stale.post(player, f"{game}/moves", ACE)
        assert next(stream)["data"]["event"]["command"] == lost["command"]
        site.redis.stop()
        os.truncate(site.file, size)
        site.redis.start()
        for _ in range(new_moves):
            other.post(player, f"{game}/moves", FLIP)

        reset = next(stream)
        assert reset["event"] == "reset"
        assert reset["data"]["view"] == north.get(game, at=reset["id"])
        assert reset["data"]["view"]["board"]["foundations"] == []

        cursor = {"after": lost["seq"], "command": lost["command"]}
        page = north.get(f"{game}/events", **cursor)
        assert (page["reset"], page["events"]) == (True, [])
        with north.stream(f"{game}/stream", **cursor) as resumed:
            assert next(resumed)["event"] == "reset"

        # This node has heard no news, and still holds the history in which the Ace is gone.
        again = stale.post(player, f"{game}/moves", ACE)
        assert again["seq"] == kept + new_moves + 1
        for event in north.events(game)[reset["id"] :]:
            assert next(stream)["data"]["event"] == event
    assert north.get(f"{game}/audit") == {"ok": True, "seq": again["seq"]}
    assert stale.service.meter.counts["lost_histories",] == 1
