"""The packed form. Never change the files of a released version."""

import json
import struct
from pathlib import Path
from zlib import crc32

import pytest
import zstandard

from service.store import keys, packed
from service.store.entries import GENESIS, Entry, chained
from tests.support.inprocess import Node

FIXTURES = Path(__file__).parents[1] / "fixtures"


def chain(*records):
    entries, last = [], GENESIS
    for seq, data in enumerate(records, 1):
        entries.append(Entry(seq, last := chained(last, data), data))
    return entries


def sealed(text, count, final_hash=GENESIS):
    rest = struct.pack(">BI32s", 1, count, final_hash) + zstandard.compress(text)
    return b"CTPK" + struct.pack(">I", crc32(rest)) + rest


@pytest.mark.parametrize("name", ["format-1/nertz", "format-1/rummy", "format-2/rummy"])
def test_stored_packed_games_give_their_exports(redis, name):
    export = json.loads((FIXTURES / f"{name}.export.json").read_bytes())
    value = (FIXTURES / "packed-1" / f"{name.replace('/', '-')}.bin").read_bytes()
    redis.client.set(keys.log(export["id"]), value)
    node, game = Node(redis.url), f"/v1/games/{export['id']}"
    assert node.ask(None, "GET", f"{game}/export").json == export
    assert node.ask(None, "GET", f"{game}/audit").json["final_hash"] == export["final_hash"]
    assert len(packed.pack(packed.unpack(value))) < 25 * len(export["entries"])


def test_the_manual_specifies_it():
    entries = chain(b'[5,"a",1]', b'[5,"a",2]', b'[3,"b",3]')
    assert packed.unpack(sealed(b"5\n0\n-2\na\n\nb\n1]\n2]\n3]\n", 3, entries[-1].hash)) == entries


def test_odd_records_of_an_import_come_back():
    entries = chain(b'[-7,"",["clock",null]]', b'[0,"a\\",b",1]', '[9,"東",\r]'.encode())
    assert packed.unpack(packed.pack(entries)) == entries


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        (chain(b'[1,"a",1]', b'[2,"a",1]')[1:], "chain breaks at event 1"),
        (chain(b'[1,"a",1]', b'[1,"a",\n]'), "event 2 is no record"),
        (chain(b'[1,"a",%b]' % bytes(1000)), "too long"),
    ],
    ids=["broken", "no record", "long"],
)
def test_what_cannot_come_back_is_not_packed(monkeypatch, entries, why):
    monkeypatch.setattr(packed, "MOST_BYTES", 1000)
    with pytest.raises(packed.Unpackable, match=why):
        packed.pack(entries)


@pytest.mark.parametrize(
    ("text", "count", "why"),
    [
        (b"1\na\n1]\n", 1, "final hash"),
        (b"1\na\n1]\n", 2, "number of events"),
        (b"x\na\n1]\n", 1, "cannot be read"),
        (b"", 2**31, "impossible"),
        (bytes(1001), 1, "too long"),
        (b"0\n" * 9 + b"a" * 200 + b"\n" * 18, 9, "too long"),
    ],
    ids=["hash", "count", "time", "many", "large frame", "repeated command"],
)
def test_a_sound_checksum_is_not_enough(monkeypatch, text, count, why):
    monkeypatch.setattr(packed, "MOST_BYTES", 1000)
    with pytest.raises(packed.Corrupt, match=why):
        packed.unpack(sealed(text, count))
