"""The invariants in the docstring of service/app/log/reader.py, and those of the stored chain."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import pairwise

import pytest
from msgspec.structs import replace

from service.app.errors import Damaged, NewerVersion
from service.app.log import cache, chain, codec
from service.app.log.chain import Cursor, Diverged
from service.games.errors import Missing
from service.store import keys
from service.store.database import Unavailable
from tests.log.ledger import around, flips, hashes
from tests.support.processes import eventually


def test_every_way_to_read_agrees_with_redis(one, two):
    one.commit(flips(700))
    stored, game = one.stored(), one.game
    assert two.head().hash == stored[-1].hash
    for process in (one, two):
        assert hashes(process.history.recent) == hashes(stored[-cache.RECENT_LINKS :])
        assert [link.seq for link in process.history.checkpoints] == [256, 512]
    end = len(stored)
    for seq in (0, 1, 255, 256, 257, 600, end - 40, end - 33, end - 32, end - 1, end):
        for limit in (1, 5, 50):
            page = two.reader.page(game, Cursor(seq), limit)
            assert hashes(page) == hashes(stored[seq : seq + limit])
    assert two.reader.require(game, end).seq == end
    with pytest.raises(Missing):
        two.reader.require(game, end + 1)
    two.history.checkpoints.clear()
    assert two.reader.at(game, 600).hash == stored[599].hash


def test_head_is_true_and_known_head_may_be_behind(one, two):
    old = two.head()
    new = one.commit(flips())
    assert two.reader.known_head(one.game) is old
    assert two.reader.stale([one.game]) == [one.game]
    two.changes.clear()
    assert two.reader.require(one.game, new.seq).hash == two.head().hash == new.hash
    assert two.changes == [one.game]
    assert two.reader.stale([one.game]) == []


def test_head_does_not_share_a_read_that_began_before_the_call(one, two, monkeypatch):
    def slow(real, *args):
        entries = real(*args)
        read.set()
        go_on.wait()
        return entries

    read, go_on, arrived = threading.Event(), threading.Event(), []
    two.head()
    around(monkeypatch, two.log, "read", slow)
    around(
        monkeypatch, two.reader.histories, "of", lambda real, id_: arrived.append(1) or real(id_)
    )
    with ThreadPoolExecutor() as pool:
        try:
            pool.submit(two.head)
            assert read.wait(10)
            new = one.commit(flips())
            late = pool.submit(two.head)
            eventually(lambda: len(arrived) == 2)
        finally:
            go_on.set()
    assert late.result().hash == new.hash


def test_a_history_changes_under_its_lock_and_in_one_go(one, two, monkeypatch):
    def watched(real, *args):
        seen.append((history.lock.locked(), history.head))
        return real(*args)

    history, seen = two.history, []
    for lose in (False, True):
        old = two.head()
        if lose:
            one.lose_after(10)
        new = one.commit(flips(200))
        seen.clear()
        around(monkeypatch, two.log, "read", watched)
        around(monkeypatch, two.service.meter, "count", lambda *_: watched(lambda: None))
        assert two.head().hash == new.hash
        monkeypatch.undo()
        assert len(seen) > 1
        assert all(locked and head in (old, history.head) for locked, head in seen)
        assert seen[1][1] is old


@pytest.mark.parametrize("rewritten", [0, 290, 300])
def test_a_history_that_redis_has_lost_is_folded_anew(one, two, rewritten, caplog):
    old = one.commit(flips(290))
    one.reader.at(one.game, 20)
    one.lose_after(old.seq - 290)
    two.commit(flips(rewritten))
    assert one.head().hash == two.head().hash
    assert "has lost events" in caplog.text
    stored = one.stored()
    assert set(hashes([*one.history.recent, *one.history.checkpoints])) <= set(hashes(stored))
    assert hashes(one.reader.after(one.game, None, 100)) == hashes(stored[:100])
    assert one.reader.after(one.game, old, 10) == Diverged()
    assert one.reader.locate(one.game, Cursor(old.seq, old.record.command)) == Diverged()


def test_a_loss_that_is_not_yet_noticed_joins_no_new_link_to_an_old_one(one, two):
    start = one.head()
    one.commit(flips(80))
    one.lose_after(start.seq + 10)
    two.commit(flips(80))
    for limit in (60, 70):
        links = [start, *one.reader.after(one.game, start, limit)]
        assert len(links) == limit + 1
        assert all(after.previous == before.hash for before, after in pairwise(links))


def test_links_that_were_read_before_a_loss_are_not_kept_after_it(one, two, monkeypatch):
    def then_lost(real, *args):
        monkeypatch.undo()
        entries = real(*args)
        one.lose_after(seq)
        two.commit(flips(80))
        one.head()
        return entries

    seq = one.commit(flips(80)).seq - 80
    around(monkeypatch, one.log, "read", then_lost)
    one.reader.after(one.game, None, 20)
    assert hashes(one.reader.after(one.game, None, 20)) == hashes(one.stored()[:20])


def test_a_seek_from_a_lost_checkpoint_starts_again(one, two):
    one.commit(flips(340))
    one.lose_after(100)
    two.commit(flips(240))
    assert one.reader.at(one.game, 260).hash == one.stored()[259].hash


def test_a_second_loss_while_folding_anew_does_not_pass_for_a_missing_game(one, two, monkeypatch):
    def losing(real, game, first, count):
        if first:
            two.lose_after(10)
            two.commit(flips(200))
        return real(game, first, count)

    one.commit(flips(200))
    around(monkeypatch, one.log, "read", losing)
    with pytest.raises(Unavailable):
        one.head()
    monkeypatch.undo()
    assert one.head().hash == two.head().hash


def test_a_failed_load_leaves_those_who_wait_on_the_history_that_readers_get(two, monkeypatch):
    """Readers would otherwise miss what they write: a process ignores its own wake-ups."""

    def away(*_):
        raise Unavailable("away")

    waited_on = two.history
    monkeypatch.setattr(two.log, "read", away)
    with pytest.raises(Unavailable):
        two.head()
    assert two.history is waited_on


def test_a_missing_game_takes_no_room(one):
    game = keys.new_game_id()
    one.reader.histories.of(game).marked = True
    with pytest.raises(Missing):
        one.reader.head(game)
    gc.collect()
    assert not hasattr(one.reader.histories.of(game), "marked")


def test_a_crowded_cache_drops_only_what_is_not_watched_locked_or_in_use(monkeypatch):
    now, histories, games = 100.0, cache.Histories(), ("watched", "locked", "loose", "in use")
    monkeypatch.setattr(cache, "MOST_GAMES", 0)
    monkeypatch.setattr(cache, "time", type("Clock", (), {"monotonic": lambda: now}))
    for game in games:
        histories.of(game).marked = True
    histories.pinned.add("watched")
    histories.of("locked").lock.acquire()
    now += cache.IN_USE_SECONDS
    histories.of("in use")
    assert [game for game in games if not hasattr(histories.of(game), "marked")] == ["loose"]


def test_each_hash_covers_the_one_before_and_the_stored_bytes(one):
    previous = bytes(32)
    for entry in one.log.whole(one.game):
        assert entry.hash == sha256(previous + entry.data).digest()
        previous = entry.hash
    assert previous == one.head().hash


@pytest.mark.parametrize(
    ("change", "rehash", "error"),
    [
        (lambda e: replace(e, seq=e.seq + 1), True, Damaged),
        (lambda e: replace(e, data=e.data.replace(b"[18", b"[19", 1)), False, Damaged),
        (lambda e: replace(e, data=e.data[:-1]), True, Damaged),
        (lambda e: replace(e, data=e.data.replace(b",", b", ", 1)), True, Damaged),
        (
            lambda e: replace(e, data=e.data.replace(b"},false]", b',"z":1},false]')),
            True,
            NewerVersion,
        ),
    ],
    ids=["gap", "edited", "cut", "respelt", "new field"],
)
def test_an_entry_that_is_not_as_written_is_not_folded(one, change, rehash, error):
    link = one.commit(flips())
    *entries, last = one.log.whole(one.game)
    last = change(last)
    if rehash:
        last = replace(last, hash=codec.chained(link.previous, last.data))
    with pytest.raises(error, match=f"event {link.seq}"):
        chain.fold(one.game, None, [*entries, last])


def test_a_forgotten_history_does_not_come_back_after_an_eviction(one):
    wrong = one.history
    one.reader.histories.evict(one.game)
    one.reader.forget(one.game)
    assert one.history is not wrong
