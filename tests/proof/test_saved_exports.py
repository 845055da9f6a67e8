"""An export verifies however it was saved, or the error names what is wrong with the file."""

import gzip
import io
import json
import os
import random
import subprocess
import tracemalloc

import pytest

from service.app import json_text
from service.app.fairness import verify
from service.table.editions import LATEST
from tests.support.client import Client
from tests.support.positions import ACE_AND_OUT, finish_nertz
from tests.support.processes import cardtable, command_line

NAME = "Zoë 北 🃏"


@pytest.fixture(scope="module")
def played(server):
    """A game whose players wrote the longest texts, in the letters with the longest escapes."""
    north = Client(server.url).player(NAME)
    east = north.player("🃏" * 40)
    game = north.make_table("nertz", {"target_score": 1}, position=ACE_AND_OUT, entropy="🃏" * 200)
    east.post(f"{game}/seats", {"entropy": "🃏" * 200, "invite": north.get(game)["invite"]})
    north.post(f"{game}/start")
    north.move(game, "flip")
    undo = north.post(f"{game}/undos", {"reason": "🃏" * 200}, status=201)
    east.post(f"{game}/undos/{undo['id']}/votes", {"approve": True})
    assert finish_nertz(north, game)["status"] == "finished"
    return north, game


@pytest.fixture(scope="module")
def text(played):
    north, game = played
    return north.send("GET", f"{game}/export").content.decode("ascii")


def unescaped(text):
    """As the first release wrote it."""
    return json.dumps(json.loads(text), ensure_ascii=False)


@pytest.mark.parametrize(
    "path", ["{}", "{}/export", "{}/replay", "{}/events", "/v1/players/me", "/v1/players/me/games"]
)
def test_an_answer_reads_the_same_in_any_code_page(played, path):
    north, game = played
    content = north.send("GET", path.format(game)).content
    assert content.isascii()
    assert NAME in unescaped(content.decode("cp437"))


SAVED = {
    "through a code page": lambda text: text.encode().decode("cp1252").encode("utf-16"),
    "unescaped": lambda text: unescaped(text).encode(),
    "unescaped utf-16": lambda text: unescaped(text).encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "heading last": lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
    "still gzipped": lambda text: gzip.compress(text.encode()),
    "with a field added": lambda text: text.replace("{", '{"note": [{}], ', 1).encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("read_bytes", [7, 2**20])
def test_it_has_the_servers_hash_however_it_was_saved(played, text, monkeypatch, save, read_bytes):
    north, game = played
    monkeypatch.setattr(json_text, "_READ_BYTES", read_bytes)
    monkeypatch.setattr(json_text, "MOST_VALUE_LENGTH", 10_000)
    findings = verify.verify(save(text))
    assert findings.fault is None
    assert findings.final_hash.hex() == north.get(f"{game}/audit")["final_hash"]


def test_it_is_read_from_a_pipe(text):
    packed = gzip.compress(text.encode())
    assert subprocess.check_output(command_line("verify", "-"), input=packed).startswith(b"Sound")


@pytest.mark.parametrize(
    ("field", "written", "cause"),
    [
        ("version", '"1"', '"version" is "1", and must be a whole number'),
        ("version", "1.0", '"version" is 1.0, and must be a whole number'),
        ("version", "true", '"version" is true, and must be a whole number'),
        ("version", "null", '"version" is null, and must be a whole number'),
        ("version", "[1]", '"version" is a list, and must be a whole number'),
        ("version", "99", "has format version 99, and so was written by a newer version"),
        ("version", None, 'incomplete: it has no "version"'),
        ("version", '1, "version": 1', 'has "version" twice'),
        ("version", "1" * 5000, "too many digits at line 1"),
        ("seed", "7", r"wrong type: Expected `str`, got `int` - at `\$.seed`"),
        ("seed", None, 'incomplete: it has no "seed"'),
        ("entries", "{}", '"entries" is an object, and must be a list'),
        ("entries", "[" * 50_000, "nested too deeply"),
        ("entries", f'["{"x" * 2_000_000}"]', "limit of 1,000,000 characters"),
        ("entries", f"[[{'0,' * 4_000_000}0]]", "limit of 1,000,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_field_gets_its_cause(text, field, written, cause):
    document = json.loads(text) | {field: "HERE"}
    if written is None:
        del document[field]
    with pytest.raises(verify.NotAnExport, match=cause):
        verify.verify(json.dumps(document).replace('"HERE"', str(written)).encode())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: unescaped(text).encode("cp1252", "replace"), "not UTF-8 text"),
        (lambda text: text.encode("utf-16")[:-1], "cut off or broken: Half a character"),
        (lambda text: gzip.compress(text.encode())[:-20], "gzip file is cut off"),
        (lambda text: (text + text).encode(), "More text after the end"),
        (lambda text: text.replace('{"seq":3,', '{"seq":3 ').encode(), "delimiter at line 4$"),
        (lambda text: f"[{text}]".encode(), "it is a list"),
    ],
)
def test_a_spoilt_file_gets_its_cause(text, spoil, cause):
    with pytest.raises(verify.NotAnExport, match=cause):
        verify.verify(spoil(text))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: unescaped(text).encode().decode("latin-1"), "another code page"),
        (lambda text: text.replace('"format":1', '"format":1.0'), "has 1.0 where a whole number"),
        (lambda text: text.replace('"seq":1,', '"seq":"1",'), "got `str` - at `$.seq`"),
    ],
)
def test_an_entry_that_saving_has_changed_gets_its_cause(text, spoil, cause):
    fault = verify.verify(spoil(text).encode()).fault
    assert (fault.seq, fault.check) == (1, "chain")
    assert cause in fault.detail


def test_a_file_that_is_cut_off_anywhere_says_so(text):
    for length in random.Random(1).sample(range(30, len(text) - 1), 60):
        with pytest.raises(verify.NotAnExport, match="cut off"):
            verify.verify(text[:length].encode())


def test_a_huge_file_gets_the_limit_in_one_line(tmp_path):
    (huge := tmp_path / "huge.json").touch()
    os.truncate(huge, verify.MOST_BYTES + 1)
    done = cardtable("verify", huge)
    huge.unlink()
    assert done.returncode == 1
    assert done.stderr == f"Error: {huge}: the file is over the limit of 4 GiB for an export.\n"


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MOST_BYTES", "GiB"), ("MOST_ENTRIES", "5 entries"), ("MOST_FIELDS", "5 fields")],
)
def test_the_limits_hold_where_the_size_is_not_known_beforehand(text, monkeypatch, limit, cause):
    monkeypatch.setattr(verify, limit, len(text) - 1 if limit == "MOST_BYTES" else 5)
    with pytest.raises(verify.NotAnExport, match=f"over the limit of .*{cause}"):
        verify.verify(gzip.compress(text.encode()))


def test_the_longest_game_of_the_largest_entries_is_within_the_limits(text):
    largest = max(len(json.dumps(entry, indent=4)) for entry in json.loads(text)["entries"])
    assert largest > 2 * 240 * len(r"\ud83c\udccf")
    # The command that reaches the cap is finished, and the end of the game follows.
    events = LATEST.events_a_game + 1000
    assert events < verify.MOST_ENTRIES
    assert events * largest * len(" ".encode("utf-16-le")) < verify.MOST_BYTES


def test_a_large_file_is_not_held_in_memory(text, monkeypatch):
    monkeypatch.setattr(json_text, "_READ_BYTES", 2**18)
    file = io.BytesIO(text.replace("\n", " " * 2**21).encode())
    tracemalloc.start()
    try:
        assert verify.verify(file).fault is None
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < file.tell() / 4
