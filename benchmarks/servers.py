"""The servers under test, each in a folder of its own that is deleted afterwards."""

import glob
import os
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

from benchmarks.wire import LOOPBACK

RIVAL = Path(__file__).with_name("boardgameio")


@dataclass
class Cardtable:
    port: int
    redis_url: str
    process: psutil.Process
    seconds_to_ready: float

    def memory(self, role: str) -> list[int]:
        """Resident bytes of each process of a role, without gunicorn's idle master."""
        family = self.process.children(recursive=True)
        own = [each for each in family if each.cmdline()[-1] == role and not each.children()]
        return [each.memory_info().rss for each in own]


@contextmanager
def cardtable(folder: str | None = None) -> Iterator[Cardtable]:
    """`cardtable serve` with its private, fsyncing Redis. CARDTABLE_* variables apply."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or scratch
        flags = ["--host", LOOPBACK, "--port", "0", "--data-dir", folder, "--rate-limits", "off"]
        began = time.perf_counter()
        with _running([sys.executable, "-m", "service.cli", "serve", *flags]) as process:
            ready = next(line for line in process.stdout or () if "ready at" in line)
            port = int(ready.rpartition(":")[2].split()[0])
            url = f"unix://{folder}/redis/redis.sock"
            yield Cardtable(port, url, psutil.Process(process.pid), time.perf_counter() - began)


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
