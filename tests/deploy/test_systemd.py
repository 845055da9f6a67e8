"""deploy/cardtable.service, with this environment and a temporary folder in place of its paths."""

import re
import shlex
import signal
import subprocess
import sys

import psutil

from tests.deploy.programs import ROOT, edited, program
from tests.support import processes
from tests.support.client import Client


def unit(data):
    text = (ROOT / "deploy/cardtable.service").read_text()
    return edited(text, {"/opt/cardtable/current": sys.prefix, "/var/lib/cardtable": data})


def test_systemd_finds_no_fault_in_it(tmp_path):
    file = tmp_path / "cardtable.service"
    file.write_text(unit(tmp_path))
    verify = [program("systemd-analyze"), "verify", file]
    done = subprocess.run(verify, capture_output=True, text=True, check=False)
    # A misspelt setting is only a warning, and other units' warnings are printed too.
    assert done.returncode == 0, done.stderr
    assert file.name not in done.stdout + done.stderr


def test_its_command_serves_stops_cleanly_and_keeps_its_games(tmp_path):
    text = unit(tmp_path / "data")
    command = shlex.split(re.search(r"^ExecStart=(.*)", text, re.MULTILINE)[1])
    settings = dict(re.findall(r"^Environment=(\w+)=(.*)", text, re.MULTILINE))
    env = processes.environment(**settings, CARDTABLE_PORT="0")

    with processes.serve(command=command, env=env, cwd="/") as first:
        north = Client(first.url).player()
        game = north.started("rummy", north.player("East"))
        board = north.move(game, "draw", from_="main")["board"]
        children = psutil.Process(first.pid).children(recursive=True)
        assert first.stop(signal.SIGTERM) == 0
        assert children
        assert psutil.wait_procs(children, processes.PATIENCE)[1] == []

    with processes.serve(command=command, env=env, cwd="/") as second:
        assert north.at(second.url).get(game)["board"] == board
