"""Which games are packed, and what a crash, damage or another version does to them."""

import struct
import time
from itertools import count
from zlib import crc32

import pytest
from click.testing import CliRunner
from redis import ResponseError

from service.app.catalog import packing as packing_module
from service.app.catalog.packing import Packing
from service.app.catalog.retention import Retention
from service.cli.main import main
from service.store import keys, packed, packs, snapshot
from service.store.database import Database
from service.store.entries import Entry, chained
from service.store.log import Append, Conflict, Stored
from service.store.store import Store
from service.table.times import DAY
from tests.operations.test_retention import Past
from tests.support import processes
from tests.support.processes import eventually


class Crash(BaseException):
    pass


@pytest.fixture
def past(redis):
    return Past(redis)


def packer(past, clock=lambda: int(time.time() * 1000)):
    return Packing(Store(Database(past.redis.url)), clock, past.node.service.meter, 1)


def form(past, game):
    return past.redis.client.type(keys.log(game)).decode()


def stored(past, game):
    return list(Store(Database(past.redis.url)).log.whole(game))


def packed_game(past):
    game = past.finished(2)
    assert packer(past).pack(game)
    return game


def following(entries):
    data = b'[1,"id",[]]'
    return Entry(len(entries) + 1, chained(entries[-1].hash, data), data)


def test_a_worker_packs_sound_games_that_ended_a_day_ago(past):
    kept = [past.finished(0.9), past.running(0), past.abandoned(2)]
    old, broken = past.finished(1.1), past.finished(1.2)
    past.redis.client.xadd(keys.log(broken), {"h": "", "e": '[1,"id",[]]'}, "99-0")
    before = stored(past, old)
    with processes.worker(past.redis.url) as worker:
        worker.expect(f"game {broken} is not packed, because its chain breaks")
        for outcome in ("packed", "refused"):
            line = f'cardtable_packings_total{{outcome="{outcome}"}} 1'
            eventually(lambda line=line: line in past.node.ask(None, "GET", "/metrics").text)
    assert (form(past, old), stored(past, old)) == ("string", before)
    assert {form(past, game) for game in (*kept, broken)} == {"stream"}


def test_sweeps_page_and_come_back_to_old_games_each_day(past, monkeypatch):
    monkeypatch.setattr(packing_module, "_GAMES_A_PAGE", 2)
    old, young = {past.finished(days) for days in range(2, 7)}, past.finished(0.5)
    now = int(time.time() * 1000)
    packing = packer(past, lambda: now)
    assert set(packing.sweep()) == old
    now += DAY * 3 // 4
    assert list(packing.sweep()) == [young]
    assert packing.pack(young)
    now += DAY
    assert set(packing.sweep()) == old


def test_a_crash_after_any_round_trip_loses_nothing(past, monkeypatch):
    forms = []
    for survived in count():
        game, packing = past.finished(2), packer(past)
        before, trips = stored(past, game), count()
        database = packing._store.database

        def ask(*args, real=database._ask, trips=trips, survived=survived, **options):
            reply = real(*args, **options)
            if next(trips) == survived:
                raise Crash
            return reply

        monkeypatch.setattr(database, "_ask", ask)
        try:
            packing.pack(game)
            break
        except Crash:
            assert stored(past, game) == before
        draft = past.redis.client.pttl(keys.draft(game))
        forms.append((form(past, game), draft > 0))
        assert list(packer(past).sweep()) == [game] * (form(past, game) == "stream")
        packer(past).pack(game)
        assert (form(past, game), stored(past, game)) == ("string", before)
        assert past.redis.client.pttl(keys.log(game)) == -1
        assert not past.redis.client.keys("*:draft:*")
    assert set(forms) == {("stream", False), ("stream", True), ("string", False)}


@pytest.mark.parametrize("change", ["append", "delete", "draft lost", "draft changed"])
def test_a_change_just_before_the_swap_stops_it(past, monkeypatch, change):
    game, client, log = past.finished(2), past.redis.client, past.node.service.store.log
    entries, unpack = stored(past, game), packed.unpack

    def interfere(value):
        if change == "append":
            entries.append(following(entries))
            log.append(Append(game, entries[-2].seq, entries[-2].hash, entries[-1:], None))
        elif change == "delete":
            entries.clear()
            log.delete(game, [])
        elif change == "draft lost":
            client.delete(keys.draft(game))
        else:
            client.append(keys.draft(game), "x")
        return unpack(value)

    monkeypatch.setattr(packed, "unpack", interfere)
    assert not packer(past).pack(game)
    assert form(past, game) != "string"
    assert stored(past, game) == entries


def test_a_form_that_gives_back_other_bytes_replaces_nothing(past, monkeypatch):
    game, pack = past.finished(2), packed.pack
    monkeypatch.setattr(packed, "pack", lambda entries: pack(entries[:-1]))
    assert not packer(past).pack(game)
    assert form(past, game) == "stream"


def test_a_full_redis_still_packs(past):
    game = past.finished(2)
    past.redis.client.config_set("maxmemory", 1)
    try:
        assert packer(past).pack(game)
    finally:
        past.redis.client.config_set("maxmemory", 0)


def test_appends_meet_the_same_head(past):
    game, log = packed_game(past), past.node.service.store.log
    entries = stored(past, game)
    head, more = entries[-1], following(entries)
    assert log.last_hashes([game, keys.new_game_id()]) == [head.hash, None]
    assert log.append(Append(game, 0, bytes(32), entries[:1], None)) == Conflict(entries)
    assert log.append(Append(game, 2, entries[1].hash, [], None)) == Conflict(entries[1:])
    assert log.append(Append(game, head.seq, head.hash, [], None)) == Stored()
    assert form(past, game) == "string"
    assert log.append(Append(game, head.seq, head.hash, [more], None)) == Stored()
    assert list(log.whole(game, 3)) == [*entries, more]


@pytest.mark.parametrize("place", [0, 8, 20, -5, "cut", "emptied"])
def test_damage_is_reported_as_damage(past, place):
    game, client = packed_game(past), past.redis.client
    path, value = f"/v1/games/{game}", bytearray(client.get(keys.log(game)))
    assert past.node.ask(None, "GET", path).status_code == 200
    if isinstance(place, int):
        value[place] ^= 2
    client.set(keys.log(game), bytes(value[: {"cut": 60, "emptied": 0}.get(place)]))
    for method, route in (("GET", ""), ("GET", "/export"), ("POST", "/rematch")):
        assert past.node.ask(past.north, method, path + route).json["code"] == "game_damaged"
    audit = past.node.ask(None, "GET", f"{path}/audit").json
    assert audit == {"ok": False, "seq": 1, "failed": "chain"}
    done = CliRunner().invoke(main, ["unpack", "--redis-url", past.redis.url])
    assert (done.exit_code, f"Game {game} is damaged" in done.output) == (1, True)


def test_a_newer_form_is_refused_and_is_no_damage(past, caplog):
    game, client = packed_game(past), past.redis.client
    sealed = b"\x02" + client.get(keys.log(game))[9:45] + b"anything"
    client.set(keys.log(game), b"CTPK" + struct.pack(">I", crc32(sealed)) + sealed)
    for method, route in (("GET", ""), ("GET", "/audit"), ("POST", "/rematch")):
        assert past.node.ask(past.north, method, f"/v1/games/{game}{route}").status_code == 503
    with pytest.raises(Exception, match="written by a newer version"):
        stored(past, game)
    assert "damaged" not in caplog.text
    assert past.listed() == {game}


def test_the_commands_of_release_one_fail_and_find_no_empty_log(past):
    client, key = past.redis.client, keys.log(packed_game(past))
    for read in (client.xrange, client.xrevrange):
        with pytest.raises(ResponseError, match="WRONGTYPE"):
            read(key)


def test_retention_leaves_no_trace(past):
    game, service = packed_game(past), past.node.service
    past.redis.client.set(keys.draft(game), "left by a crash")
    retention = Retention(service.store, service.reader, lambda: past.node.now + 2 * DAY, 1)
    [expired] = retention.expired(10)
    retention.delete(expired)
    assert not past.traces(game)
    assert past.node.ask(None, "GET", f"/v1/games/{game}").status_code == 404


def test_a_backup_holds_it(past, tmp_path):
    game = packed_game(past)
    past.redis.client.config_set("repl-diskless-sync-delay", 0)
    with (tmp_path / "dump.rdb").open("wb") as file:
        snapshot.save(Database(past.redis.url), file)
    with processes.RedisServer(tmp_path, "--appendonly", "no") as copy:
        assert list(Store(Database(copy.url)).log.whole(game)) == stored(past, game) != []


def test_the_cache_is_bounded(past, monkeypatch):
    games, log = [packed_game(past) for _ in range(3)], past.node.service.store.log
    log.read(games[0], 1)
    monkeypatch.setattr(packs, "MOST_CACHED_BYTES", log.packs._cached_bytes * 2.5)
    assert all(log.read(game, 1) for game in games)
    assert list(map(log.packs.seems_packed, games)) == [False, True, True]


def test_unpack_gives_back_the_very_stream(past):
    game, client = past.finished(2), past.redis.client
    before = client.xrange(keys.log(game))
    packer(past).pack(game)
    for unpacked in (1, 0):
        done = CliRunner().invoke(main, ["unpack", "--redis-url", past.redis.url])
        assert (done.exit_code, done.output) == (0, f"Games unpacked: {unpacked}\n")
        assert client.xrange(keys.log(game)) == before


@pytest.mark.parametrize("days", ["0", "nan", "never"])
def test_a_bad_setting_is_refused(days):
    done = CliRunner().invoke(main, ["worker", "--redis-url", "unused", "--pack-after-days", days])
    assert (done.exit_code, "must be off, or a number" in done.output) == (2, True)
