"""Whole games on each deployment, and what is particular to one of them."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from redis.crc import key_slot

from service.store import keys, queue
from service.store.database import Database, Unavailable
from service.store.log import Append, Entry, Stored
from service.store.store import Store
from tests.support import processes
from tests.support.deployments import LOGIN, PASSWORD, Cluster, Sentinel, Single, certificate
from tests.support.persistence import Persistent, check_game
from tests.support.processes import cardtable, eventually


@pytest.mark.parametrize("kind", [Single, Sentinel, Cluster])
def test_whole_game(kind, tmp_path):
    waiting = ["--wait-for-replicas", 1] if kind is Sentinel else []
    with (
        ThreadPoolExecutor() as pool,
        kind(tmp_path) as deployment,
        processes.serve(*deployment.flags, *waiting) as server,
    ):
        north = Persistent([server.url])
        game = north.start("rummy")
        reading = pool.submit(Persistent([server.url], north.token).follow, game)
        assert north.play(game, moves=2)["status"] == "playing"
        if kind is Sentinel:
            deployment.fail_over()
        north.play(game)
        check_game(game, [north], reading.result())
    assert not [line for line in server.output if PASSWORD in line or LOGIN in line]


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
@pytest.mark.parametrize("kind", [Single, Sentinel, Cluster])
def test_tls_and_passwords_go_through_the_url(kind, tmp_path):
    with kind(tmp_path, tls=certificate(tmp_path)) as deployment:
        store = Store(Database(deployment.url))
        for partition in keys.PARTITIONS:
            assert store.log.append(opening(partition)) == Stored()
        assert queue.connect(deployment.queue_url or deployment.url).ping()
        for url, cause in [
            (deployment.url.replace(LOGIN, ":wrong@"), "password"),
            (deployment.url.replace("ssl_ca_certs", "ssl_keyfile"), "certificate"),
        ]:
            with pytest.raises(Unavailable, match=f"{cause}|refused"):
                Store(Database(url)).due.worker_alive()


def opening(partition):
    return Append(partition + keys.random_text(21), 0, b"", [Entry(1, b"h", b"e")], due_at=1)


def succeeds(call):
    with suppress(Unavailable):
        return call()
    return None


def test_cluster_needs_its_own_scheme_and_a_queue_elsewhere(tmp_path):
    with Cluster(tmp_path) as cluster:
        plain = cluster.url.replace("+cluster", "")
        for flags, advice in [
            (["--redis-url", cluster.url], "--queue-url"),
            (["--redis-url", cluster.queue_url, "--queue-url", cluster.url], "--queue-url"),
            (["--redis-url", plain], "redis+cluster://"),
        ]:
            done = cardtable("worker", *flags)
            assert done.returncode == 1
            assert advice in done.stderr
            assert len(done.stderr.splitlines()) == 1


def test_cluster_store_follows_a_moved_slot_and_outlives_a_shard(tmp_path):
    with Cluster(tmp_path) as cluster:
        store = Store(Database(cluster.url))
        first, _, last = cluster.shards
        moved, lost, *_ = [p for p in keys.PARTITIONS if key_slot(p.encode()) < 16384 // 3]
        assert store.due.earliest() == {}
        heir = last.client.execute_command("CLUSTER", "MYID")
        for shard in reversed(cluster.shards):
            shard.client.execute_command(
                "CLUSTER", "SETSLOT", key_slot(moved.encode()), "NODE", heir
            )
        assert eventually(lambda: succeeds(lambda: store.log.append(opening(moved)))) == Stored()
        first.kill()
        with pytest.raises(Unavailable):
            store.log.append(opening(lost))
        assert store.due.earliest() == {moved: 1}
        first.start()
        assert eventually(lambda: succeeds(lambda: store.log.append(opening(lost)))) == Stored()


def test_store_leaves_a_primary_that_was_replaced_while_it_still_answers(tmp_path):
    with Sentinel(tmp_path) as deployment:
        database = Database(deployment.url)
        assert database.info("0", "server")["tcp_port"] == str(deployment.primary.port)
        sentinel = deployment.sentinels[0].client
        eventually(lambda: sentinel.sentinel_masters()["games"]["num-slaves"] == 2)

        def fail_over():
            with suppress(Exception):
                return sentinel.sentinel_failover("games")

        eventually(fail_over)
        ports = [str(replica.port) for replica in deployment.replicas]
        eventually(lambda: succeeds(lambda: database.info("0", "server")["tcp_port"] in ports))
        assert database.info("0", "replication")["role"] == "master"
