"""What the cache keeps, and how readers share the work of filling it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.app import cache
from tests.support.inprocess import Node
from tests.support.processes import eventually


@pytest.fixture
def game(north, east):
    return north.started("nertz", east).rpartition("/")[2]


@pytest.fixture
def service(redis_server):
    return Node(redis_server.url).service


def count_reads(service, monkeypatch):
    reads, read = [], service.store.log.read
    monkeypatch.setattr(service.store.log, "read", lambda *args: reads.append(args) or read(*args))
    return reads


def test_a_crowded_cache_keeps_what_is_watched_and_drops_the_rest(
    service, north, east, game, monkeypatch
):
    monkeypatch.setattr(cache, "MOST_EVENTS", 1)
    monkeypatch.setattr(cache, "IN_USE_SECONDS", 0)
    histories, other = service.ledger.histories, north.started("nertz", east).rpartition("/")[2]
    with service.live.watching(game):
        watched = eventually(lambda: histories.of(game).head)
        service.ledger.head(other)
        eventually(lambda: histories.of(other).head is None)
        assert histories.of(game).head is watched


def test_the_poll_reads_only_the_games_that_have_changed(service, north, east, game):
    other = north.started("nertz", east).rpartition("/")[2]
    for each in (game, other):
        service.ledger.head(each)
    assert service.ledger.stale([game, other]) == []
    north.move(f"/v1/games/{other}", "flip")
    assert service.ledger.stale([game, other]) == [other]


def test_the_poll_finds_a_change_whose_news_was_lost_and_ends_idle_watches(service, north, game):
    seq = service.ledger.head(game).seq
    with service.live.watching(game):
        eventually(lambda: service.ledger.histories.of(game).reads_done == 2)
        north.move(f"/v1/games/{game}", "flip")
        assert service.ledger.known_head(game).seq == seq
        service.live.poll()
        eventually(lambda: service.ledger.known_head(game).seq == seq + 1)
    service.live.poll()
    eventually(lambda: not service.ledger.histories.pinned)


def test_readers_who_wait_together_share_one_read_that_began_after_they_came(
    service, north, game, monkeypatch
):
    seq, history = service.ledger.head(game).seq, service.ledger.histories.of(game)
    reads, arrived, of = count_reads(service, monkeypatch), [], service.ledger.histories.of
    monkeypatch.setattr(service.ledger.histories, "of", lambda id_: arrived.append(id_) or of(id_))
    with ThreadPoolExecutor(20) as pool:
        with history.lock:
            heads = [pool.submit(service.ledger.head, game) for _ in range(20)]
            eventually(lambda: len(arrived) == 20)
            north.move(f"/v1/games/{game}", "flip")
        assert [head.result().seq for head in heads] == [seq + 1] * 20
    assert len(reads) == 1


def test_readers_who_resume_at_one_place_share_the_folding(service, north, game, monkeypatch):
    head = [north.move(f"/v1/games/{game}", "flip") for _ in range(80)][-1]["seq"]
    service.ledger.head(game)
    reads = count_reads(service, monkeypatch)
    monkeypatch.setattr(cache, "IN_USE_SECONDS", 600)
    for limit in (1, 7, 50, 200):
        links = service.ledger.after(game, service.ledger.at(game, 10), limit)
        assert [link.seq for link in links] == list(range(11, head + 1))[:limit]
    assert len(reads) == 1
