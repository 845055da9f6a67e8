import json
import sys
from pathlib import Path

import pytest

from service.app.fairness.verify import verify
from service.store import keys
from tests.support.commands import Operator
from tests.unit.arena.running import arena, with_bot

QUICK = '--games 2 --save games --options {"rounds":1}'
KEEPER = """
from examples.arena_bot import nertz
told = {}
def choose(view, events):
    told.setdefault(view["id"], []).extend(events)
    return nertz(view)
"""


def saved():
    return {path.name: path.read_bytes() for path in Path("games").iterdir()}


def test_a_server_imports_the_games_and_tells_what_the_function_was_told(redis_server, nobody):
    result = with_bot(KEEPER, "nertz mine:choose easy --games 2 --save games")
    assert "Saved 2 games. To replay them: cardtable import games/*.json" in result.stderr
    imported = Operator("--redis-url", redis_server.url).run("import", *Path("games").iterdir())
    assert "Imported: 2." in imported.stderr
    seatings = []
    for game_id, events in sys.modules["mine"].told.items():
        path = f"/v1/games/{game_id}"
        view = nobody.get(path)
        assert (view["status"], view["options"]["shuffle"]) == ("finished", "by_round")
        assert nobody.events(path)[: len(events)] == events
        assert events[0]["at"].startswith("2026-01-01")
        seatings.append([seat["players"][0]["label"] for seat in view["seats"]])
    assert seatings == [["mine:choose", "easy"], ["easy", "mine:choose"]]


def test_every_seating_gets_the_same_deals():
    arena('rummy easy normal --games 2 --save games --options {"rounds":2,"shuffle":"by_event"}')
    first, second = (
        [entry["event"] for entry in json.loads(data)["entries"] if "hands" in entry["event"]]
        for data in saved().values()
    )
    assert len(first) == 2
    assert first == second


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("nertz", '{"partners":true}'),
        ("nertz", '{"stuck_seconds":0.1}'),
        ("rummy", '{"rounds":1,"turn_seconds":0.5,"break_seconds":0}'),
    ],
)
def test_equal_bots_play_equal_games_that_are_sound_under_any_clock(game, options):
    result = arena(f"{game} easy easy --games 2 --json --save games --options {options}")
    first, second = json.loads(result.stdout)["seats"]
    assert first == second
    findings = [verify(data) for data in saved().values()]
    assert [(each.fault, each.table.status) for each in findings] == [(None, "finished")] * 2


def test_a_repeated_run_adds_nothing_and_any_other_has_ids_of_its_own():
    arena(f"rummy easy easy {QUICK}")
    before = saved()
    arena(f"rummy easy easy {QUICK}")
    assert saved() == before
    ids = {json.loads(data)["id"] for data in before.values()}
    for number, words in enumerate(
        ["easy easy --seed 1", "easy normal", 'easy easy --options {"rounds":1,"chat":false}']
    ):
        arena(f"rummy {QUICK} {words} --save {number}")
        ids |= {json.loads(path.read_bytes())["id"] for path in Path(str(number)).iterdir()}
    assert len(ids) == 8
    assert all(map(keys.is_id, ids))


def test_a_bot_that_plays_otherwise_next_time_replaces_no_file():
    source = """
import os
def choose(view):
    return view["legal_moves"][int(os.environ["PICK"]) * (view["seq"] < 20)]
"""
    Path("mine.py").write_text(source)
    arena(f"rummy mine:choose easy {QUICK}", PICK="0")
    before = saved()
    arena(f"rummy mine:choose easy {QUICK}", PICK="-1")
    assert saved().items() > before.items()
    findings = [verify(data) for data in saved().values()]
    assert len({each.table.id for each in findings if each.fault is None}) == 4


def test_a_folder_that_cannot_be_made_is_named():
    result = with_bot("", "nertz easy easy --save mine.py/games")
    assert result.exit_code == 1
    assert "mine.py/games: Not a directory" in result.stderr
