import sys
from functools import partial, wraps
from pathlib import Path

import pytest

from service.api.schemas.derived import read_move
from service.app.log.chain import Cursor
from service.games.registry import GAMES
from service.table.commands import AskUndo, Vote
from tests.proof.twins import RECIPES, SEATS, twins
from tests.support.client import id_of
from tests.support.driver import Driver
from tests.support.inprocess import Node
from tests.unit.arena.running import with_bot
from workers.arena.entrants import entrant
from workers.arena.functions import BotFunction

KEEPER = """
told = []
def choose(view, events):
    told.append((view, events))
    return view["legal_moves"][0]
"""


def with_its_own_events(function):
    return wraps(function)(lambda view: function(view, "its own"))


def echo(view, events):
    return {"got": events}


class Bot:
    def __call__(self, view, events):
        return {"got": events}


@pytest.mark.parametrize(
    ("function", "got"),
    [
        (echo, ["event"]),
        (lambda view, *, events: {"got": events}, ["event"]),
        (lambda view, events, /: {"got": events}, ["event"]),
        (Bot(), ["event"]),
        (partial(lambda depth, view, events: {"got": events}, 3), ["event"]),
        (lambda view, events="its own": {"got": events}, "its own"),
        (partial(echo, events="its own"), "its own"),
        (with_its_own_events(echo), "its own"),
        (lambda events: {"got": events}, {"got": "view"}),
        (lambda view, *events: {"got": events}, []),
        (lambda view, **events: {"got": events}, {}),
        (dict, "view"),
    ],
)
def test_only_a_function_that_cannot_do_without_events_gets_them(function, got):
    assert BotFunction(function).ask({"got": "view"}, ["event"]) == {"got": got}


def test_each_seat_gets_every_event_of_each_game_once():
    source = """
seen = {}
def choose(view, events):
    key = view["id"], view["you"]
    after = 0 if events and events[0]["type"] == "table_opened" else seen[key]
    assert [event["seq"] for event in events] == list(range(after + 1, view["seq"] + 1))
    seen[key] = view["seq"]
    print(view["round"], *(event["type"] for event in events))
    return view["legal_moves"][0]
"""
    result = with_bot(source, 'rummy mine:choose mine:choose --games 2 --options {"rounds":2}')
    assert result.exit_code == 0, result.stderr[-2000:]
    assert result.stderr.count("table_opened") == result.stderr.count("round_ended") == 4


def told(game, seat, steps):
    """The events that a function at the seat is given for a log, which ends when it can move."""
    Path("mine.py").write_text(KEEPER)
    mover = entrant(GAMES[game], "mine:choose", read_move).take_seat(seat)
    mover.follow(steps)
    mover(steps[-1].table)
    return sys.modules["mine"].told[-1][1]


def test_events_are_those_of_a_servers_answer(redis_server, north, east):
    path, players = north.started("rummy", east), [north, east]
    view = north.get(path)
    for _ in range(12):
        player = players[view["waiting_for"][0]]
        view = player.post(f"{path}/moves", player.get(path)["legal_moves"][0])
    seat = view["waiting_for"][0]
    steps = Node(redis_server.url).service.reader.page(id_of(path), Cursor(0), view["seq"])
    assert told("rummy", seat, steps) == players[seat].events(path)
    assert players[seat].events(path) != players[1 - seat].events(path)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_change_nothing_that_a_function_is_told(game, seat):
    *positions, script = twins(game, seat, f"arena{seat}")
    found = []
    for position in positions:
        table = Driver(game, RECIPES[game].options, position).start(SEATS)
        for who, route, body in script:
            if route == "moves":
                table.do(who, read_move(table.game, body)[0])
            else:
                undo = table.table.open_undo
                table.do(who, Vote(undo.id, body["approve"]) if undo else AskUndo())
        while not table.legal(seat):
            table.steps.pop()
        found.append(told(game, seat, table.steps))
    assert len(found[0]) > 10
    assert found[0] == found[1]
