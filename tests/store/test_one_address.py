"""A primary and its replica behind one address, with old connections left open in a switch."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from service.store import keys, queue
from service.store.database import Database, Unavailable
from tests.support import processes
from tests.support.deployments import OneAddress
from tests.support.persistence import Persistent, check_game
from tests.support.processes import cardtable, eventually


@pytest.fixture
def hosted(tmp_path):
    with OneAddress(tmp_path) as running:
        yield running


def subscribers(server):
    counts = server.client.pubsub_numsub(keys.CHANGES_CHANNEL, keys.DUE_CHANNEL)
    return [count for _, count in counts]


@pytest.mark.parametrize("follows", [True, False], ids=["follows", "cut off"])
def test_moves_bots_and_streams_go_on(hosted, follows):
    with (
        ThreadPoolExecutor() as pool,
        processes.serve(*hosted.flags) as server,
        processes.api(hosted.url) as only_reads,
    ):
        north = Persistent([server.url])
        game = north.start("rummy")
        reading = pool.submit(Persistent([only_reads.url], north.token).follow, game)
        north.play(game, moves=2)
        old = hosted.primary
        hosted.switch(follows=follows)
        hosted.move_address()
        north.play(game)
        check_game(game, [north], reading.result())
        eventually(lambda: (subscribers(old), subscribers(hosted.primary)) == ([0, 0], [2, 1]))


def test_first_write_after_a_switch_succeeds_and_no_stale_connection_stays(hosted):
    database = Database(hosted.url)
    with ThreadPoolExecutor(8) as pool:

        def on_many_connections(*command):
            together = [("0", ("BLPOP", "nothing", 0.05)), ("0", command)]
            return {got for _, got in pool.map(database.gather, [together] * 8)}

        assert on_many_connections("SET", "k", "old") == {b"OK"}
        hosted.switch(follows=False)
        hosted.move_address()
        database.write("0", "SET", "k", "new")
        assert on_many_connections("GET", "k") == {b"new"}


def test_replica_is_not_used_while_the_address_still_leads_to_it(hosted):
    database, jobs = Database(hosted.url), queue.connect(hosted.url)
    jobs.rpush("jobs", "done long ago")
    assert database.call("0", "LLEN", "jobs") == 1
    hosted.switch(follows=False)
    hosted.primary.client.delete("jobs")
    for command in (("SET", "k", 1), ("LLEN", "jobs")):
        with pytest.raises(Unavailable, match="is a replica"):
            database.call("0", *command)
    assert "is a replica" in cardtable("worker", *hosted.flags).stderr

    def length():
        try:
            return jobs.llen("jobs")
        except redis.ConnectionError:
            return "refused"

    # The queue's client only reads here, so it gets no READONLY.
    eventually(lambda: length() == "refused")
    hosted.move_address()
    assert length() == database.call("0", "LLEN", "jobs") == 0
