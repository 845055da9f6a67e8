"""What the cache keeps, and how readers share the work of filling it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.app.log import cache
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
    histories, other = service.reader.histories, north.started("nertz", east).rpartition("/")[2]
    with service.watches.watching(game):
        watched = eventually(lambda: histories.of(game).head)
        service.reader.head(other)
        eventually(lambda: histories.of(other).head is None)
        assert histories.of(game).head is watched


def test_the_poll_reads_only_the_games_that_have_changed(service, north, east, game):
    other = north.started("nertz", east).rpartition("/")[2]
    for each in (game, other):
        service.reader.head(each)
    assert service.reader.stale([game, other]) == []
    north.move(f"/v1/games/{other}", "flip")
    assert service.reader.stale([game, other]) == [other]


def test_the_poll_finds_a_change_whose_news_was_lost_and_ends_idle_watches(service, north, game):
    seq = service.reader.head(game).seq
    with service.watches.watching(game):
        eventually(lambda: service.reader.histories.of(game).reads_done == 2)
        north.move(f"/v1/games/{game}", "flip")
        assert service.reader.known_head(game).seq == seq
        service.watches.poll()
        eventually(lambda: service.reader.known_head(game).seq == seq + 1)
    service.watches.poll()
    eventually(lambda: not service.reader.histories.pinned)


def test_readers_who_wait_together_share_one_read_that_began_after_they_came(
    service, north, game, monkeypatch
):
    seq, history = service.reader.head(game).seq, service.reader.histories.of(game)
    reads, arrived, of = count_reads(service, monkeypatch), [], service.reader.histories.of
    monkeypatch.setattr(service.reader.histories, "of", lambda id_: arrived.append(id_) or of(id_))
    with ThreadPoolExecutor(20) as pool:
        with history.lock:
            heads = [pool.submit(service.reader.head, game) for _ in range(20)]
            eventually(lambda: len(arrived) == 20)
            north.move(f"/v1/games/{game}", "flip")
        assert [head.result().seq for head in heads] == [seq + 1] * 20
    assert len(reads) == 1


def test_readers_who_resume_at_one_place_share_the_folding(service, north, game, monkeypatch):
    head = [north.move(f"/v1/games/{game}", "flip") for _ in range(80)][-1]["seq"]
    service.reader.head(game)
    reads = count_reads(service, monkeypatch)
    monkeypatch.setattr(cache, "IN_USE_SECONDS", 600)
    for limit in (1, 7, 50, 200):
        links = service.reader.after(game, service.reader.at(game, 10), limit)
        assert [link.seq for link in links] == list(range(11, head + 1))[:limit]
    assert len(reads) == 1
