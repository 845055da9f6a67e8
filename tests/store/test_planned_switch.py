"""The ways to switch a primary that docs/redis.md says lose nothing."""

from contextlib import suppress

import pytest
import redis

from service.store import queue
from tests.store import switching
from tests.support.deployments import OneAddress, Sentinel
from tests.support.processes import eventually

needs_cli = pytest.mark.skipif(not switching.CLI, reason="the manual's steps use redis-cli")


def role(client):
    with suppress(redis.ConnectionError):
        return client.info()["role"]


@needs_cli
def test_manuals_steps_for_sentinel_lose_no_move(tmp_path):
    with Sentinel(tmp_path) as deployment:
        deployment.await_sentinels()
        old, jobs = deployment.primary.client, queue.connect(deployment.url)
        assert jobs.info()["tcp_port"] == deployment.primary.port
        assert switching.under_load(deployment, switching.as_the_manual_says).lost == 0
        assert old.info()["role"] == "slave"
        assert eventually(lambda: role(jobs)) == "master"
        assert old.config_get("min-replicas-to-write") == {"min-replicas-to-write": "0"}
        assert not [f for f in tmp_path.glob("*/redis.conf") if "to-write 99" in f.read_text()]


@needs_cli
def test_manuals_steps_let_writes_in_again_if_sentinel_is_away(tmp_path):
    with Sentinel(tmp_path) as deployment:
        deployment.sentinels[0].kill()
        with pytest.raises(AssertionError, match="Connection refused"):
            switching.as_the_manual_says(deployment)
        assert deployment.primary.client.set("k", 1)


def test_failover_command_behind_one_address_loses_no_move(tmp_path):
    def switch(hosted):
        hosted.primary.client.execute_command("FAILOVER")
        hosted.primary, hosted.replica = hosted.replica, hosted.primary
        eventually(lambda: hosted.primary.client.info()["role"] == "master")
        hosted.move_address()

    with OneAddress(tmp_path) as hosted:
        assert switching.under_load(hosted, switch).lost == 0
        with pytest.raises(redis.ReadOnlyError):
            hosted.replica.client.set("k", 1)
