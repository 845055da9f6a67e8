"""A small disk that can be filled: a tmpfs in a mount namespace of its own, which needs no root."""

import shutil
import subprocess

import pytest

from tests.support.processes import PATIENCE


class SmallDisk:
    """Only a command that starts with `enter` sees what is under `path`."""

    def __init__(self, path):
        if not (shutil.which("unshare") and shutil.which("nsenter")):
            pytest.skip("a small disk needs Linux's unshare and nsenter")
        self.path = path
        path.mkdir()
        script = 'mount -t tmpfs -o size=8m tmpfs "$0" && echo mounted && exec cat'
        self._holder = subprocess.Popen(
            ["unshare", "-rm", "sh", "-c", script, path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        if not self._holder.stdout.readline():
            self.__exit__()
            pytest.skip("this system allows no user namespace")
        self.enter = ["nsenter", "-U", "-m", "--preserve-credentials", "-t", str(self._holder.pid)]

    def run(self, *command):
        return subprocess.run(
            [*self.enter, *map(str, command)],
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )

    def fill(self, name="ballast"):
        done = self.run("dd", "if=/dev/zero", f"of={self.path / name}", "bs=4096", "count=4096")
        assert done.returncode, "16 MB fitted on the disk"

    def make_room(self):
        assert not self.run("rm", self.path / "ballast").returncode

    def listing(self):
        """Every file, with its size."""
        return sorted(self.run("find", self.path, "-printf", "%P %s\n").stdout.splitlines())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._holder.communicate(timeout=PATIENCE)
