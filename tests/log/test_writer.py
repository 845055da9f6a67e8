"""The invariants in the docstring of service/app/log/writer.py, and those of append.lua."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from service.app.log import batch, reader, writer
from service.app.log.writer import Due
from service.games.errors import Missing, Refusal
from service.store import keys
from service.store.claims import REMEMBERED_MS
from service.store.database import Unavailable
from service.store.due import YIELDING
from service.store.log import Append, IndexChanges
from tests.log.ledger import around, flip_at, flips, hashes, new_game
from tests.support.processes import eventually


@pytest.mark.parametrize("behind", [0, 1, 98, 99, 100, 150])
def test_an_acceptance_is_stored_on_the_true_head(one, two, behind):
    two.head()
    before = one.commit(flips(behind))
    two.changes.clear()
    link = two.commit(flips())
    assert (link.seq, link.previous) == (before.seq + 1, before.hash)
    assert link.hash == one.stored()[-1].hash == two.history.head.hash
    assert len(two.changes) == 1 + bool(behind)


@pytest.mark.parametrize("rewritten", [0, 2, 3])
def test_nothing_is_appended_to_a_head_that_redis_has_lost(one, two, rewritten):
    seq = one.commit(flips(2)).seq
    one.lose_after(seq - 2)
    true = two.commit(flips(rewritten))
    assert one.commit(flips()).previous == true.hash
    assert hashes(one.history.recent) == hashes(one.stored())


def test_a_deleted_game_is_not_brought_back_by_a_cache(one):
    one.lose_after(0)
    with pytest.raises(Missing):
        one.commit(lambda table: flips()(table) if table else [])
    assert one.stored() == []


def test_a_failed_append_is_no_acceptance_and_stays_out_of_the_cache(one, monkeypatch):
    head = one.head()
    monkeypatch.setattr(one.log, "append_each", lambda each: [Unavailable("away")] * len(each))
    outcomes = one.together((flips(),), (flip_at(head.seq),))
    assert [str(outcome) for outcome in outcomes] == ["away", "away"]
    assert one.history.head is head


def test_a_refusal_rests_on_the_true_head(one, two):
    seq = two.head().seq
    one.commit(flips())
    assert two.commit(flip_at(seq + 1)).seq == seq + 2
    with pytest.raises(Refusal, match=f"at {seq + 2}"):
        one.commit(flip_at(0))


def test_a_refusal_in_a_batch_is_judged_again_after_a_conflict(one, two):
    seq = two.head().seq
    one.commit(flips())
    outcomes = two.together((flips(),), (flip_at(seq + 2),))
    assert [link.seq for link in outcomes] == [seq + 2, seq + 3]


def test_a_command_that_adds_nothing_also_answers_with_the_true_head(one, two):
    two.head()
    true = one.commit(flips())
    assert two.commit(flips(0)).hash == true.hash


def test_a_batch_is_one_append_and_each_command_is_judged_after_the_last(one, monkeypatch):
    seq, appends = one.head().seq, []
    around(
        monkeypatch, one.log, "append_each", lambda real, each: appends.extend(each) or real(each)
    )
    first, refused, idle, last = one.together(
        (flips(2),), (flip_at(seq),), (flips(0),), (flip_at(seq + 2),)
    )
    assert (first.seq, idle.seq, last.seq) == (seq + 2, seq + 2, seq + 3)
    assert isinstance(refused, Refusal)
    assert [len(append.entries) for append in appends] == [3]


def test_commands_past_a_full_batch_get_the_next(one, monkeypatch):
    monkeypatch.setattr(batch, "MOST_COMMANDS", 2)
    seq, appends = one.head().seq, []
    around(
        monkeypatch, one.log, "append_each", lambda real, each: appends.extend(each) or real(each)
    )
    assert [link.seq - seq for link in one.together(*[(flips(),)] * 5)] == [1, 2, 3, 4, 5]
    assert [len(append.entries) for append in appends] == [2, 2, 1]


@pytest.mark.parametrize("refused_now", [False, True])
def test_a_repeat_gets_the_head_that_its_first_success_left(one, two, refused_now):
    seq = two.head().seq
    first = one.commit(flips(), "key")
    last = one.commit(flips(2))
    for process in (one, two):
        assert process.commit(flip_at(0) if refused_now else flips(), "key").hash == first.hash
    assert one.head().seq == last.seq == seq + 3


def test_each_key_in_a_batch_has_one_effect_and_its_own_receipt(one, redis_server):
    seq = one.commit(flips(), "old").seq
    names = ["a", "old", "a", None, "b"]
    outcomes = one.together(*[(flips(), name) for name in names])
    assert [link.seq - seq for link in outcomes] == [1, 0, 1, 2, 3]
    assert [one.log.receipt(one.game, name) - seq for name in "ab"] == [1, 3]
    assert one.head().seq == seq + 3
    assert 0 < redis_server.client.pttl(keys.receipt(one.game, "a")) <= REMEMBERED_MS


@pytest.mark.parametrize("names", [[None], ["key"], ["key", None]])
@pytest.mark.parametrize("overtaken", [0, 120])
def test_an_append_whose_reply_was_lost_has_one_effect(one, two, monkeypatch, names, overtaken):
    def twice(real, appends):
        monkeypatch.undo()
        real(appends)
        two.commit(flips(overtaken))
        return real(appends)

    seq, charged = one.head().seq, []
    one.service.meter.stored = lambda _before, steps, _now: charged.extend(steps)
    around(monkeypatch, one.log, "append_each", twice)
    outcomes = one.together(*[(flips(), name) for name in names])
    assert [link.seq - seq for link in outcomes] == [1, 2][: len(names)]
    assert len(one.stored()) == one.history.head.seq == seq + len(names) + overtaken
    assert len(charged) == len(names)


def test_every_command_gets_an_outcome_when_the_lock_holder_is_killed(one, monkeypatch):
    def killed(_appends):
        raise SystemExit

    monkeypatch.setattr(one.log, "append_each", killed)
    outcomes = one.together((flips(),), (flips(),), (flips(),))
    names = sorted(type(outcome).__name__ for outcome in outcomes)
    assert names == ["SystemExit", "Unavailable", "Unavailable"]
    assert not one.history.lock.locked()


def test_a_writer_that_always_loses_gives_up(one, two, monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE_SECONDS", 0.05)
    around(monkeypatch, one.log, "append_each", lambda real, e: two.commit(flips()) and real(e))
    with pytest.raises(Unavailable, match="too many writers"):
        one.commit(flips())


def test_a_command_that_gave_up_waiting_is_not_stored_later(one, monkeypatch):
    monkeypatch.setattr(reader, "PATIENCE_SECONDS", 0.01)
    seq = one.head().seq
    with one.history.lock, pytest.raises(Unavailable, match="busy"):
        one.commit(flips())
    assert one.commit(flips()).seq == seq + 1


def test_a_stored_command_is_accepted_though_its_caller_never_gets_the_lock(one, monkeypatch):
    def busy_for_the_first(real, *args):
        if threading.current_thread() is threading.main_thread():
            return real(*args)
        stored.wait()
        raise Unavailable("this game is busy")

    seq, stored = one.head().seq, threading.Event()
    around(monkeypatch, one.reader, "holding", busy_for_the_first)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(one.commit, flips())
        try:
            eventually(lambda: one.history.gathering.queue)
            assert one.commit(flips()).seq == seq + 2
        finally:
            stored.set()
    assert first.result().seq == seq + 1


def test_games_that_are_committed_together_fail_apart(one, two, redis_server):
    refusing, damaged, gone = new_game(one), new_game(one), keys.new_game_id()
    redis_server.client.xadd(keys.log(damaged), {"h": "x", "e": "x"}, id="99-0")
    seq = one.head().seq
    proposals = {damaged: flips(), refusing: flip_at(0), gone: flips(0), one.game: flips()}
    outcomes = two.writer.commit_each(proposals, lambda _table, at: Due(at))
    redis_server.client.delete(keys.log(damaged))
    names = [type(outcomes[game]).__name__ for game in proposals]
    assert names == ["Damaged", "Refusal", "Missing", "Link"]
    assert one.head().seq == seq + 1


@pytest.mark.parametrize(("wait", "yields"), [(999, False), (1000, False), (999, True)])
def test_the_due_time_is_stored_with_the_events_and_told_if_soon(one, redis_server, wait, yields):
    client, at = redis_server.client, one.now + wait
    with client.pubsub() as heard:
        heard.subscribe(keys.DUE_CHANNEL, "the end")
        assert all(heard.get_message(timeout=10)["type"] == "subscribe" for _ in range(2))
        one.writer.commit_each({one.game: flips()}, lambda *_: Due(at, yields))
        client.publish("the end", "the end")
        told = []
        while "the end" not in told:
            told.append(heard.get_message(timeout=10)["data"].decode())
    assert (f"{one.game[0]} {at}" in told) == (wait < writer.DUE_SOON_MS)
    assert client.zscore(keys.due(one.game), one.game) == at - YIELDING * yields


def test_indexes_summary_and_due_time_change_only_with_a_stored_append(one, redis_server):
    client, head, index = redis_server.client, one.head(), keys.index(one.game, one.game)
    summary = client.get(keys.summary(one.game))
    assert b'"playing"' in summary
    client.zadd(index, {"old": 0})
    changes = IndexChanges([(one.game, "new")], [(one.game, "old")], summary + b" ")
    append = Append(one.game, head.seq, head.hash, [], None, changes=changes)

    def state():
        due = client.zscore(keys.due(one.game), one.game) is not None
        return client.zrange(index, 0, -1), client.get(keys.summary(one.game)), due

    one.log.append(replace(append, head_seq=head.seq - 1))
    one.commit(flips())
    assert state() == ([b"old"], summary, True)
    one.log.append(replace(append, head_seq=one.head().seq, head_hash=one.head().hash))
    assert state() == ([b"new"], summary + b" ", False)


def test_a_failure_after_the_append_takes_back_no_acceptance(one, monkeypatch):
    def away(*_):
        raise Unavailable("away")

    seq = one.head().seq
    monkeypatch.setattr(one.log, "receipt", away)
    accepted, unknown = one.together((flips(),), (flip_at(0), "key"))
    assert accepted.seq == seq + 1
    assert isinstance(unknown, Unavailable)


def test_games_that_are_committed_together_are_locked_meanwhile(one):
    locked = []
    proposals = {one.game: lambda _table: locked.append(one.history.lock.locked()) or []}
    one.writer.commit_each(proposals, lambda _table, at: Due(at))
    assert locked == [True]


def test_a_repeat_on_a_stale_head_is_found_in_one_append(one, two, monkeypatch):
    two.head()
    first, appends = one.commit(flips(), "key"), []
    around(monkeypatch, two.log, "append_each", lambda real, e: appends.extend(e) or real(e))
    assert two.commit(flips(), "key").hash == first.hash
    assert len(appends) == 1
