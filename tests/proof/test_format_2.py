"""Export format 2, as the verifier that was written from docs/fairness.md reads it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from service.app.log import codec
from tests.support.client import Client

STRANGER = Path(__file__).with_name("stranger.py")
FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-2"
SHUFFLES = ("layouts_dealt", "hands_dealt", "reshuffled")


@pytest.fixture(scope="module")
def export(server):
    """A prepared round with a latecomer, an undone reshuffle and a kept one, then a real deal."""
    north, late = (Client(server.url).player(name) for name in ("North", "Late"))
    position = {
        "hands": [["9S", "9H"], ["KD"]],
        "discards": ["6C", "2C", "TD", "4C", "AH", "3C", "5H"],
        "buys_left": [0, 0],
    }
    options = {"rounds": 2, "buy_seconds": 0.25, "shuffle": "by_round"}
    game = north.make_table("rummy", options, sit=False, position=position)
    north.post(f"{game}/seats", {"entropy": "pepper"})
    north.post(f"{game}/bots", {"delay_ms": 0})
    north.post(f"{game}/start")
    late.post(f"{game}/seats", {"invite": north.get(game)["invite"], "seat": 1, "entropy": "late"})
    late.delete(f"{game}/seats/1")
    north.move(game, "draw", from_="main")
    north.post(f"{game}/undos", status=201)
    while (view := north.get(game, wait=30))["round"] < 2:
        north.post(f"{game}/moves", view["legal_moves"][0])
    north.delete(f"{game}/seats/0")
    return north.send("GET", f"{game}/export").content


def entries_of(document, *kinds):
    return [entry for entry in document["entries"] if entry["event"]["type"] in kinds]


def stranger(tmp_path, document):
    (tmp_path / "game.json").write_text(json.dumps(document))
    command = [sys.executable, "-I", "-S", STRANGER, tmp_path / "game.json"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def rehash(document):
    previous = codec.GENESIS
    for entry in document["entries"]:
        by = [entry["by"][name] for name in ("kind", "seat", "player")]
        value = [entry["at"], entry["command"], by, entry["action"], entry["event"], entry["more"]]
        previous = codec.chained(previous, codec.canonical(value))
        entry["hash"] = document["final_hash"] = previous.hex()


def assert_accepted(tmp_path, document):
    prepared = document["entries"][0]["event"]["position"] is not None
    shuffles = len(entries_of(document, *SHUFFLES)) - prepared
    assert (document["version"], shuffles > 0) == (2, True)
    done = stranger(tmp_path, document)
    assert (done.stderr, done.stdout.split()) == ("", [document["final_hash"], str(shuffles)])


@pytest.mark.parametrize("name", ["nertz", "rummy"])
def test_a_stranger_repeats_every_shuffle_of_a_stored_export(tmp_path, name):
    assert_accepted(tmp_path, json.loads((FIXTURES / f"{name}.export.json").read_bytes()))


def test_a_stranger_follows_an_undone_reshuffle_and_leaves_out_late_entropy(export, tmp_path):
    document = json.loads(export)
    kinds = ("game_started", "player_seated", "undo_applied", *SHUFFLES)
    story = [
        entry["event"].get("entropy") or entry["event"]["type"]
        for entry in entries_of(document, *kinds)
    ]
    assert story[:7] == [
        "pepper",
        "game_started",
        "hands_dealt",
        "late",
        "reshuffled",
        "undo_applied",
        "reshuffled",
    ]
    assert "hands_dealt" in story[7:]
    assert_accepted(tmp_path, document)


@pytest.mark.parametrize(("kind", "pile"), [("hands_dealt", "hands"), ("reshuffled", "main")])
def test_a_stranger_rejects_swapped_cards_though_the_hashes_were_redone(
    export, tmp_path, kind, pile
):
    document = json.loads(export)
    entry = entries_of(document, kind)[1]
    cards = entry["event"][pile]
    cards[0], cards[1] = cards[1], cards[0]
    rehash(document)
    done = stranger(tmp_path, document)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1] == f"AssertionError: shuffle at {entry['seq']}"


@pytest.mark.parametrize(
    ("game", "options"),
    [("rummy", {"contracts": [{"sets": [3], "deal": 7}]}), ("nertz", {"work_piles": 5})],
)
def test_a_stranger_repeats_a_deal_that_house_rules_change(north, east, tmp_path, game, options):
    path = north.started(game, east, options=options)
    east.delete(f"{path}/seats/1")
    north.delete(f"{path}/seats/0")
    assert_accepted(tmp_path, north.get(f"{path}/export"))
