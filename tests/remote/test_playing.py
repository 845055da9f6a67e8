"""One `cardtable bot` at many tables of a real server."""

import os
import signal
from itertools import pairwise

import pytest

from tests.remote.running import FUNCTION, Bot
from tests.support.positions import BLOCKED, GOING_OUT, TWO_HANDS, go_out
from tests.support.processes import eventually

ON_TURN = TWO_HANDS | {"turn": 1}
"""The bot sits at seat 1."""


@pytest.fixture(scope="module")
def bot(server, tmp_path_factory):
    with Bot(server.url, tmp_path_factory.mktemp("bot")) as running:
        yield running


def kinds(host, game, player):
    own = (each for each in host.events(game) if each["by"]["kind"] == "player")
    return [each["type"] for each in own if each["by"]["player"] == player]


def test_it_is_listed_and_keeps_its_token_to_itself(bot, nobody):
    shown = {"id": bot.id, "name": FUNCTION, "plays": ["nertz", "rummy"]}
    eventually(lambda: shown in nobody.get("/v1/bots")["bots"])
    [file] = bot.folder.rglob("*.token")
    assert file.stat().st_mode & 0o777 == 0o600
    assert file.read_text().strip() not in "".join(bot.output)


def test_it_approves_an_undo_is_ready_and_comes_to_a_rematch(bot, north):
    game = bot.start(north, "rummy", {"rounds": 2, "undo_seconds": 600}, position=GOING_OUT)
    north.move(game, "draw", from_="main")
    north.post(f"{game}/undos", status=201)
    eventually(lambda: north.get(f"{game}/undos")["undos"][0]["status"] == "applied")
    go_out(north, game)
    eventually(lambda: north.get(game)["waiting_for"] == [0])
    assert kinds(north, game, bot.id) == [
        "player_seated",
        "undo_voted",
        "undo_applied",
        "player_ready",
    ]

    game = bot.start(north, "rummy", {"rounds": 1}, position=GOING_OUT)
    go_out(north, game)
    bot.said(game, "Lost at seat 1. The totals: 0, 20.")
    again = "/v1/games/" + north.post(f"{game}/rematch")["id"]
    eventually(lambda: not north.get(again)["held_seats"])
    assert north.get(again)["seats"][1]["players"][0]["id"] == bot.id


def test_a_function_that_fails_says_why_and_holds_up_no_other_table(bot, nobody):
    causes = {
        "Raise": f"{FUNCTION} raised LookupError(",
        "Refuse": 'played {"type":"discard","card":"AS"}, which was refused (',
        "Die": "ended its process, with status 7.",
    }
    hosts = {name: nobody.player(name) for name in ("Hang", *causes, "North")}
    games = {name: bot.start(host, "rummy", position=ON_TURN) for name, host in hosts.items()}
    [hanging] = eventually(lambda: bot.calls(games["Hang"]))
    for name, cause in causes.items():
        bot.said(games[name], "No longer seated")
        assert len(bot.said(games[name], cause)) == len(bot.calls(games[name])) == 3
        assert nobody.get(games[name])["seats"][1]["players"][0]["bot"]
    assert hosts["North"].get(games["North"], wait=30)["waiting_for"] == [0]
    assert bot.calls(games["Hang"]) == [hanging]

    output = "".join(bot.output)
    assert 'moody.py", line' in output
    assert "\x1b" not in output
    assert [len(call["events"]) > 0 for call in bot.calls(games["Raise"])] == [True, False, False]
    assert all(call["events"][0] == 1 for call in bot.calls(games["Die"]))
    os.kill(hanging["pid"], signal.SIGKILL)
    hosts["Hang"].delete(f"{games['Hang']}/seats/0")


def test_in_nertz_it_keeps_the_pace_of_the_tables_bots(bot, north):
    stairs = BLOCKED | {"nertz": ["4S", "3S", "2S", "AS"]}
    options = {"open": False, "target_score": None}
    game = north.make_table("nertz", options, position={"layouts": [BLOCKED, stairs, BLOCKED]})
    bot.join(north, game)
    north.post(f"{game}/bots", {"delay_ms": 200})
    north.post(f"{game}/start")
    bot.said(game, "Won at seat 1")
    times = [call["at"] for call in bot.calls(game)]
    assert len(times) == 5
    assert min(later - sooner for sooner, later in pairwise(times)) >= 0.1


def test_it_declines_a_table_with_no_free_seat(bot, north):
    game = north.make_table("rummy", max_seats=2)
    north.post(f"{game}/bots")
    bot.join(north, game)
    assert north.events(game)[-1]["reason"] == "declined"
    bot.said(game, "Declined. Every place at this table is taken.")
