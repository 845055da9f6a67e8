import dataclasses
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from hashlib import sha256
from pathlib import Path

import pytest

from service.app.fairness import verify
from service.app.fairness.audit import audit
from service.app.fairness.proofs import MOST_WAITING_AUDITS
from service.app.log import codec
from service.games.registry import GAMES, VERSIONS
from service.games.rummy import evolve as rummy_evolve
from service.store.log import Entry
from tests.support.client import Client
from tests.support.driver import rummy
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import cardtable

STRANGER = Path(__file__).with_name("stranger.py")
CHECKS = {"chain", "seed", "shuffles", "cards", "decisions"}


@pytest.fixture(scope="module")
def games(server):
    """For each game: the server's audit, and the export. Rummy has reshuffles and an undo."""
    north = Client(server.url).player('Nörth "\\ 北 \x7e')
    options = {"jokers": True, "nertz_size": 4, "target_score": 12, "break_seconds": 0}
    nertz = north.started("nertz", bots=3, sit=False, options=options, entropy="sälz")
    position = {
        "hands": [["9S", "9H"], ["KD"]],
        "discards": ["2C", "3C", "4C", "6C", "5H"],
        "buys_left": [0, 0],
    }
    rummy = north.make_table(
        "rummy", {"rounds": 2, "buy_seconds": 0.25}, sit=False, position=position
    )
    north.post(f"{rummy}/seats", {"entropy": "pepper"})
    north.post(f"{rummy}/bots", {"delay_ms": 0})
    north.post(f"{rummy}/start")
    north.move(rummy, "draw", from_="main")
    north.post(f"{rummy}/undos", status=201)
    while (view := north.get(rummy, wait=30))["round"] < 2:
        north.post(f"{rummy}/moves", view["legal_moves"][0])
    north.delete(f"{rummy}/seats/0")
    north.until_ended(nertz)
    return {
        name: (north.get(f"{game}/audit"), north.send("GET", f"{game}/export").content)
        for name, game in (("nertz", nertz), ("rummy", rummy))
    }


def verified(tmp_path, content):
    (tmp_path / "game.json").write_bytes(content)
    return cardtable("verify", tmp_path / "game.json")


@pytest.mark.parametrize("name", ["nertz", "rummy"])
def test_the_command_and_a_stranger_reach_the_servers_final_hash(games, tmp_path, name):
    findings, content = games[name]
    assert {check["name"] for check in findings["checks"] if check["ok"]} == CHECKS
    assert sha256(findings["seed"].encode()).hexdigest() == findings["seed_hash"]

    done = verified(tmp_path, content)
    assert (done.returncode, findings["final_hash"] in done.stdout) == (0, True)

    command = [sys.executable, "-I", "-S", STRANGER, tmp_path / "game.json"]
    final_hash, shuffles = subprocess.check_output(command, text=True).split()
    assert final_hash == findings["final_hash"]
    assert int(shuffles) >= (3 if name == "rummy" else 1)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["re-indented", "byte-order mark", "windows line ends", "utf-16"],
)
def test_an_export_verifies_however_it_was_saved(games, save):
    findings, content = games["rummy"]
    result = verify.verify(save(content.decode()))
    assert (result.fault, result.final_hash.hex()) == (None, findings["final_hash"])


@pytest.mark.parametrize(
    ("spoil", "line"),
    [
        (lambda content: content[: len(content) // 2], "cut off"),
        (lambda content: b"", "empty"),
        (lambda content: b"\x89PNG\r\n", "not a cardtable export"),
        (lambda content: b'{"games": []}', "not a cardtable export"),
        (lambda content: content.replace(b'"version":1', b'"version":3', 1), "format version 3"),
        (lambda content: content.replace(b'"version":1', b'"version":2', 1), "not sound at seq 1"),
        (lambda content: content.replace(b'"entries"', b'"moves"', 1), "incomplete"),
        (
            lambda content: content.replace(b'"seq":7,"at":1', b'"seq":7,"at":2'),
            "not sound at seq 7",
        ),
    ],
)
def test_a_bad_file_gets_one_clear_line(games, tmp_path, spoil, line):
    done = verified(tmp_path, spoil(games["rummy"][1]))
    assert done.returncode == 1
    assert [line in found for found in done.stderr.splitlines()] == [True]


def fault_in(document, *, rehash=False):
    previous = codec.GENESIS
    for seq, entry in enumerate(document["entries"] if rehash else [], 1):
        value = [entry["at"], entry["command"], list(entry["by"].values())]
        data = codec.canonical([*value, entry["action"], entry["event"], entry["more"]])
        previous = codec.chained(previous, data)
        entry |= {"seq": seq, "hash": previous.hex()}
        document["final_hash"] = previous.hex()
    fault = verify.verify(json.dumps(document).encode()).fault
    return fault and (fault.seq, fault.check)


def first(document, kind):
    return next(entry for entry in document["entries"] if entry["event"]["type"] == kind)


def test_a_changed_dropped_or_reordered_event_is_named_by_its_seq(games):
    content = games["rummy"][1]
    last = len(json.loads(content)["entries"])
    for seq in (1, 2, last // 2, last - 1, last):
        changed, extended, dropped, swapped = (json.loads(content) for _ in range(4))
        changed["entries"][seq - 1]["at"] += 1
        extended["entries"][seq - 1]["note"] = "trust me"
        del dropped["entries"][seq - 1]
        swapped["entries"].insert(seq, swapped["entries"].pop(seq - 1))
        assert fault_in(changed) == fault_in(extended) == fault_in(dropped) == (seq, "chain")
        assert fault_in(swapped) == (None if seq == last else (seq, "chain"))


@pytest.mark.parametrize(
    ("name", "kind", "forge", "check"),
    [
        ("rummy", "table_opened", lambda e: e["event"].update(seed="0" * 64), "seed"),
        ("rummy", "table_opened", lambda e: e["event"].update(max_seats=1), "decisions"),
        ("rummy", "reshuffled", lambda e: e["event"]["main"].reverse(), "shuffles"),
        (
            "nertz",
            "layouts_dealt",
            lambda e: e["event"]["layouts"].append(e["event"]["layouts"].pop(0)),
            "shuffles",
        ),
        ("rummy", "drew", lambda e: e["event"].update(card="JK"), "decisions"),
        ("nertz", "round_ended", lambda e: e["event"].update(scores=[99, 0, 0]), "decisions"),
        ("nertz", "flipped", lambda e: e.update(action={"type": "call_nertz"}), "decisions"),
        ("nertz", "flipped", lambda e: e["by"].update(kind="player"), "decisions"),
    ],
)
def test_a_forger_who_mends_the_chain_is_caught_by_another_check(games, name, kind, forge, check):
    document = json.loads(games[name][1])
    assert fault_in(document, rehash=True) is None
    forge(entry := first(document, kind))
    assert fault_in(document, rehash=True) == (entry["seq"], check)


def test_the_audit_catches_a_reducer_that_loses_a_card(monkeypatch):
    monkeypatch.setattr(rummy_evolve, "_taking", lambda board, *_: board.hands)
    table = rummy("9S 9H", "KD", main="2C 3C")
    table.move(0, "draw main")
    entries, previous = [], codec.GENESIS
    for seq, data in enumerate(map(codec.canonical, table.records), 1):
        previous = codec.chained(previous, data)
        entries.append(Entry(seq, previous, data))
    fault = audit(entries).fault
    assert (fault.seq, fault.check) == (table.table.seq, "cards")


def test_a_running_game_shows_no_seed_no_hash_and_no_export(north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    assert north.get(f"{game}/audit") == {"ok": True, "seq": north.get(game)["seq"]}
    assert north.get(f"{game}/export", 409)["code"] == "game_not_ended"


def test_the_audit_names_an_entry_that_is_missing_from_redis(north, east, redis_server):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    (key,) = redis_server.client.scan_iter(f"*log:{game.split('/')[-1]}")
    redis_server.client.xdel(key, "3-0")
    assert north.get(f"{game}/audit") == {"ok": False, "seq": 3, "failed": "chain"}


def test_an_old_game_is_audited_by_its_own_rules_after_they_have_changed(games, monkeypatch):
    version = GAMES["nertz"].rules_version + 1
    newer = dataclasses.replace(GAMES["nertz"], rules_version=version, scores=lambda _: (0, 0, 0))
    monkeypatch.setitem(GAMES, "nertz", newer)
    monkeypatch.setitem(VERSIONS, ("nertz", version), newer)
    assert verify.verify(games["nertz"][1]).fault is None


def test_audits_beyond_a_short_queue_are_turned_away(north, redis_server):
    game = north.make_table("nertz").rpartition("/")[2]
    proving = Node(redis_server.url).service.proofs
    with ThreadPoolExecutor(MOST_WAITING_AUDITS + 1) as pool:
        with proving._auditing:
            asked = [pool.submit(proving.audit, game) for _ in range(MOST_WAITING_AUDITS + 1)]
            turned_away = next(as_completed(asked))
        assert turned_away.exception().code == "too_many_audits"
        assert all(each.result().ok for each in asked if each is not turned_away)
