"""Who follows a table, across nodes."""

import os
import signal
from contextlib import ExitStack

from tests.support import processes
from tests.support.processes import eventually

PRESENCE = {"with": "presence"}


def told(messages, **wanted):
    assert any(each["event"] == "presence" and each["data"] == wanted for each in messages)


def test_players_are_named_to_the_table_and_all_others_are_counted(
    nobody, north, east, south, second_node
):
    game, far = north.make_table("nertz", sit=False), second_node.url
    east.post(f"{game}/seats")
    assert north.get(f"{game}/presence") == {"online": [], "spectators": 0}
    with north.stream(f"{game}/stream", **PRESENCE) as heard, ExitStack() as others:
        told(heard, online=[north.id], spectators=0)
        for each in (east, east.at(far), south, south.at(far), nobody, nobody.at(far)):
            others.enter_context(each.stream(f"{game}/stream"))
        told(heard, online=[east.id, north.id], spectators=3)
        for outsider in (nobody, south):
            assert outsider.get(f"{game}/presence") == {"spectators": 3}
        with north.stream(f"{game}/spectate", **PRESENCE) as public:
            told(public, spectators=3)

        south.post(f"{game}/seats")
        told(heard, online=[east.id, south.id, north.id], spectators=2)
        others.close()
        told(heard, online=[north.id], spectators=0)
    eventually(lambda: east.at(far).get(f"{game}/presence") == {"online": [], "spectators": 0})


def test_a_dead_nodes_followers_go_and_a_living_ones_come_back_after_a_loss(
    nobody, north, east, redis_server, second_node
):
    game, redis = north.started("rummy", east), redis_server.client
    with (
        processes.api(redis_server.url) as doomed,
        north.stream(f"{game}/stream", **PRESENCE) as heard,
        east.at(doomed.url).stream(f"{game}/stream"),
        nobody.at(second_node.url).stream(f"{game}/spectate"),
    ):
        told(heard, online=[north.id, east.id], spectators=1)
        before = set(redis.keys(f"cardtable:{{{game.rpartition('/')[2][0]}}}:followers:*"))
        os.killpg(doomed.pid, signal.SIGKILL)
        told(heard, online=[north.id], spectators=1)

        redis.delete(*before)
        there = {"online": [north.id], "spectators": 1}
        eventually(lambda: north.get(f"{game}/presence") == there)
