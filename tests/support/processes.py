"""Real processes for tests: Redis, `cardtable serve`, and the single roles, all on loopback."""

import os
import queue
import re
import signal
import socket
import subprocess
import sys
import threading
import time

import redis

from service.cli import redis_program

PATIENCE = 60


def eventually(probe, seconds=PATIENCE):
    """The probe's first truthy result."""
    give_up = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < give_up, f"still {result!r} after {seconds} s"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def command_line(*args):
    return [sys.executable, "-P", "-m", "service.cli", *map(str, args)]


def environment(**extra):
    """Without whatever settings the person running the tests has."""
    return {k: v for k, v in os.environ.items() if not k.startswith("CARDTABLE_")} | extra


def cardtable(*args, **options):
    """Run a command to its end."""
    options.setdefault("env", environment())
    return subprocess.run(
        command_line(*args), capture_output=True, text=True, timeout=120, check=False, **options
    )


class Process:
    """A running `cardtable` command. `output` has every line that it and its children wrote."""

    def __init__(self, *args, env=None, cwd=None, command=None):
        self.output = []
        self._lines = queue.Queue()
        self._popen = subprocess.Popen(
            command or command_line(*args),
            env=env or environment(),
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self.pid = self._popen.pid
        self.url = None
        threading.Thread(target=self._collect, daemon=True).start()

    def _collect(self):
        with self._popen.stdout as lines:
            for line in lines:
                self.output.append(line)
                self._lines.put(line)
        self._lines.put(None)

    def expect(self, pattern):
        while line := self._lines.get(timeout=PATIENCE):
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"ended before {pattern!r}:\n{''.join(self.output)}")

    def stop(self, number=signal.SIGINT):
        self._popen.send_signal(number)
        return self._popen.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGTERM)


def _listening(process):
    try:
        process.url = process.expect(r"(?:ready|listening) at (http://\S+)")[1]
    except BaseException:
        process.stop(signal.SIGTERM)
        raise
    return process


def serve(*flags, limits="off", **options):
    return _listening(Process("serve", "--port", 0, "--rate-limits", limits, *flags, **options))


def api(redis_url, *flags, limits="off"):
    return _listening(
        Process("api", "--redis-url", redis_url, "--port", 0, "--rate-limits", limits, *flags)
    )


def worker(redis_url, *flags):
    process = Process("worker", "--redis-url", redis_url, *flags)
    process.expect("running")
    return process


class RedisServer:
    """A durable Redis on a free port."""

    def __init__(self, folder, *flags):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url)
        self._command = [
            *(redis_program.provide(), "--bind", "127.0.0.1", "--port", str(self.port)),
            *("--dir", str(folder), "--save", "", "--appendonly", "yes", "--appendfsync", "always"),
            *flags,
        ]
        self.start()

    def start(self):
        self._popen = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        self.pid = self._popen.pid
        eventually(self._answers)

    def _answers(self):
        assert self._popen.poll() is None, "Redis did not start"
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def stop(self, number=signal.SIGKILL):
        self._popen.send_signal(number)
        self._popen.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
