"""The servers under test, each in a folder of its own that is deleted afterwards."""

import glob
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import redis

from benchmarks.wire import LOOPBACK
from service.cli import redis_program

RIVAL = Path(__file__).with_name("boardgameio")


@dataclass
class Cardtable:
    port: int
    redis_url: str
    process: psutil.Process
    seconds_to_ready: float

    def memory(self, role: str) -> list[int]:
        """Resident bytes of each process of a role."""
        return [each.memory_info().rss for each in self._processes(role)]

    def cpu_seconds(self, role: str) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._processes(role))

    def _processes(self, role: str) -> list[psutil.Process]:
        """Without gunicorn's idle master."""
        family = self.process.children(recursive=True)
        return [each for each in family if each.cmdline()[-1] == role and not each.children()]


@contextmanager
def cardtable(
    folder: str | None = None, limits: str = "off", **variables: str
) -> Iterator[Cardtable]:
    """`cardtable serve` with its private, fsyncing Redis. CARDTABLE_* variables apply."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or scratch
        flags = ["--host", LOOPBACK, "--port", "0", "--data-dir", folder, "--rate-limits", limits]
        began = time.perf_counter()
        command = [sys.executable, "-m", "service.cli", "serve", *flags]
        with _running(command, **variables) as process:
            ready = next(line for line in process.stdout or () if "ready at" in line)
            port = int(ready.rpartition(":")[2].split()[0])
            url = f"unix://{folder}/redis/redis.sock"
            yield Cardtable(port, url, psutil.Process(process.pid), time.perf_counter() - began)


@contextmanager
def slow_disk(ms: int) -> Iterator[Cardtable]:
    """Redis's own debugging aid makes it sleep before each write of its append-only file."""
    with tempfile.TemporaryDirectory() as folder:
        wrapper, program = Path(folder, "redis-server"), shlex.quote(redis_program.provide())
        wrapper.write_text(f'#!/bin/sh\nexec {program} "$@" --enable-debug-command local\n')
        wrapper.chmod(0o700)
        with cardtable(PATH=f"{folder}{os.pathsep}{os.environ['PATH']}") as server:
            with redis.Redis.from_url(server.redis_url) as client:
                client.execute_command("DEBUG", "AOF-FLUSH-SLEEP", 1000 * ms)
            yield server


def stepping_back(switch: Path) -> dict[str, str]:
    """Variables under which the wall clock is an hour behind while the file `switch` exists."""
    folder = Path(__file__).with_name("stepped_clock")
    return {"PYTHONPATH": str(folder), "STEP_BACK_FILE": str(switch)}


def has_boardgameio() -> bool:
    return shutil.which("node") is not None and (RIVAL / "node_modules").exists()


@contextmanager
def boardgameio(postgres_url: str = "") -> Iterator[int]:
    port = _free_port()
    with _running(
        ["node", str(RIVAL / "server.cjs"), str(port), postgres_url], NODE_ENV="production"
    ):
        _await_port(port)
        yield port


def postgres_programs() -> Path | None:
    """The folder of `initdb`, which Debian keeps off the PATH."""
    found = [*sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")), shutil.which("initdb")]  # noqa: PTH207
    return next((Path(program).resolve().parent for program in found if program), None)


@contextmanager
def postgres(programs: Path) -> Iterator[str]:
    """With its defaults, which fsync every commit."""
    user, port = "postgres" if os.geteuid() == 0 else None, _free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        data = ["-D", folder]
        setup = [str(programs / "initdb"), *data, "-U", "bench", "-A", "trust"]
        subprocess.run(setup, user=user, cwd=folder, check=True, capture_output=True)
        control = [str(programs / "pg_ctl"), *data, "-w", "-s", "-l", f"{folder}/log"]
        options = f"-h {LOOPBACK} -p {port} -k {folder}"
        subprocess.run([*control, "-o", options, "start"], user=user, cwd=folder, check=True)
        try:
            yield f"postgres://bench@{LOOPBACK}:{port}/postgres"
        finally:
            subprocess.run([*control, "-m", "fast", "stop"], user=user, cwd=folder, check=False)


@contextmanager
def _running(command: Sequence[str], **variables: str) -> Iterator["subprocess.Popen[str]"]:
    environment = {**os.environ, **variables}
    environment.pop("CARDTABLE_REDIS_URL", None)
    environment.pop("CARDTABLE_QUEUE_URL", None)
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def _await_port(port: int) -> None:
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError("boardgame.io did not start")
