"""`cardtable bot` goes on after a restart of either side."""

import os
import signal
from itertools import groupby
from urllib.parse import urlsplit

from service.games.cards import DECK
from service.store import keys
from tests.remote.running import Bot
from tests.support import processes
from tests.support.positions import BLOCKED, TWO_HANDS
from tests.support.processes import eventually
from tests.support.relay import Relay

FLIPPING = {"layouts": [BLOCKED | {"stock": ["KC", "KS", "KH"]}, BLOCKED]}


def own_moves(host, game, bot):
    by = {"kind": "player", "seat": 0, "player": bot.id}
    return {each["command"] for each in host.events(game) if each["by"] == by}


def test_a_game_outlasts_both_sides_and_a_lost_answer_doubles_no_move(
    redis_server, server, north, tmp_path
):
    """The bot flips for ever, which the rules would let it do twice for one call."""
    game = north.make_table("nertz", {"open": False}, sit=False, position=FLIPPING)
    with Relay(urlsplit(server.url).port) as relay:
        url = f"http://127.0.0.1:{relay.port}"

        def goes_on(bot):
            made = len(own_moves(north, game, bot))
            eventually(lambda: len(own_moves(north, game, bot)) >= made + 3)

        with Bot(url, tmp_path) as first:
            first.join(north, game)
            north.post(f"{game}/bots", {"delay_ms": 0})
            relay.drop_replies(b"/moves", 3)
            north.post(f"{game}/start")
            goes_on(first)
            eventually(lambda: relay.dropped == 3)
            north.post(f"{game}/pause")
            assert len(own_moves(north, game, first)) <= len(first.calls(game))
            first.stop(signal.SIGKILL)
        north.delete(f"{game}/pause")
        redis_server.client.delete(keys.notices(first.id))

        node = processes.api(redis_server.url)
        relay.lead_to(urlsplit(node.url).port)
        with node, Bot(url, tmp_path) as second:
            assert second.id == first.id
            goes_on(second)
            os.killpg(node.pid, signal.SIGKILL)
            second.expect("Cannot reach")
            relay.lead_to(urlsplit(server.url).port)
            second.expect("answers again")
            goes_on(second)
            north.post(f"{game}/pause")
            assert second.stop() == 0

    runs = [list(calls) for _, calls in groupby(second.calls(game), lambda call: call["pid"])]
    assert len(runs) == 2
    for calls in runs:
        told = [seq for call in calls for seq in call["events"]]
        assert told == list(range(1, calls[-1]["seq"] + 1))
    assert len(own_moves(north, game, second)) <= sum(map(len, runs))


def test_it_returns_to_a_stand_in_and_an_invitation_and_keeps_to_its_limit(server, north, tmp_path):
    with Bot(server.url, tmp_path) as bot:
        position = TWO_HANDS | {"main": list(DECK[:40])}
        options = {"open": False, "turn_seconds": 0.1, "buy_seconds": 0.1}
        game = bot.join(north, north.make_table("rummy", options, sit=False, position=position))
    north.post(f"{game}/bots", {"delay_ms": 0})
    north.post(f"{game}/start")
    eventually(lambda: north.get(game)["pause_reason"] == "all_away")
    lobbies = [north.make_table("rummy") for _ in range(2)]
    for lobby in lobbies:
        north.post(f"{lobby}/invitations", {"player": bot.id})

    with Bot(server.url, tmp_path, "--tables", 2) as bot:
        bot.said(game, "Took the seat back")
        bot.said(lobbies[1], "Declined. The bot sits at as many tables as it may, which is 2.")
    assert [len(north.get(lobby)["seats"]) for lobby in lobbies] == [2, 1]
