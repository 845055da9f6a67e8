"""Switching the primary under load, and counting the acknowledged moves that are lost.

`python -m tests.store.switching` measures the table in docs/redis.md.
"""

import re
import shutil
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import click

from tests.support import processes
from tests.support.client import Client
from tests.support.deployments import PASSWORD, SENTINEL_PASSWORD, Sentinel
from tests.support.persistence import Persistent
from tests.support.processes import eventually

MANUAL = (Path(__file__).parents[2] / "docs/redis.md").read_text()
CLI = shutil.which("redis-cli") or shutil.which("valkey-cli")
TABLES = 4
_PAUSE = 0.02


@dataclass
class Outcome:
    acknowledged: int
    lost: int
    longest_wait: float


def as_the_manual_says(deployment):
    [steps] = re.findall(r"^```sh\n(\(\n.*?)^```", MANUAL, re.M | re.S)
    places = [
        ("primary", PASSWORD, deployment.primary.port),
        ("sentinel", SENTINEL_PASSWORD, deployment.sentinels[0].port),
    ]
    script = "".join(
        f"{name}() {{ REDISCLI_AUTH='{password}' '{CLI}' -e -h 127.0.0.1 -p {port} \"$@\"; }}\n"
        for name, password, port in places
    )
    command = ["bash", "-c", f"{script}NAME=games\n{steps}"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=200, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def plainly(deployment):
    deployment.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", "games")
    eventually(lambda: deployment.primary.client.info()["role"] == "slave")


def under_load(deployment, switch, *flags):
    """Each table has one player who flips, and sends a move again after a 503."""
    over = threading.Event()
    with processes.serve(*deployment.flags, *flags) as server, ThreadPoolExecutor(TABLES) as pool:
        host = Client(server.url).player()
        games = [host.started("nertz", host.player("East")) for _ in range(TABLES)]
        answers = {game: [] for game in games}

        def flip(game):
            player = Persistent([server.url], host.token)
            while not over.wait(_PAUSE):
                view = player.ask("POST", f"{game}/moves", {"type": "flip"})
                answers[game].append((view["command"], time.monotonic()))

        def play_on():
            for answered in answers.values():
                eventually(lambda a=answered, goal=len(answered) + 20: len(a) > goal)  # noqa: B008

        playing = [pool.submit(flip, game) for game in games]
        try:
            play_on()
            switch(deployment)
            play_on()
        finally:
            over.set()
        for each in playing:
            each.result()
        reader = Persistent([server.url], host.token)
        stored = {event["command"] for game in games for event in reader.events(game)}
    commands = [command for answered in answers.values() for command, _ in answered]
    waits = [b - a for answered in answers.values() for (_, a), (_, b) in pairwise(answered)]
    return Outcome(len(commands), len(set(commands) - stored), max(waits))


@click.command()
@click.option("--runs", default=5, type=click.IntRange(1, 50))
def main(runs):
    for name, switch, flags in [
        ("SENTINEL FAILOVER", plainly, []),
        ("The same, with --wait-for-replicas 2", plainly, ["--wait-for-replicas", 2]),
        ("The manual's steps", as_the_manual_says, []),
    ]:
        for _ in range(runs):
            with tempfile.TemporaryDirectory() as folder, Sentinel(Path(folder)) as deployment:
                deployment.await_sentinels()
                click.echo(f"{name}: {under_load(deployment, switch, *flags)}")


if __name__ == "__main__":
    main()
