"""`cardtable bot` as a real process, with its files in a test's folder."""

import json
from pathlib import Path

from tests.support import processes
from tests.support.client import id_of
from tests.support.processes import Process, eventually

FUNCTION = "tests.remote.moody:choose"
ROOT = Path(__file__).parents[2]


def environment(folder):
    return processes.environment(PYTHONPATH=str(ROOT), HOME=str(folder), XDG_STATE_HOME=str(folder))


class Bot(Process):
    def __init__(self, url, folder, *flags):
        super().__init__("bot", FUNCTION, "--url", url, *flags, env=environment(folder), cwd=folder)
        self.folder = folder
        self.id = self.expect(r"\((\w+)\) waits for invitations")[1]

    def join(self, host, game):
        host.post(f"{game}/invitations", {"player": self.id})
        eventually(lambda: not host.get(game)["invitations"])
        return game

    def start(self, host, kind, options=None, **body):
        game = self.join(host, host.make_table(kind, {"open": False, **(options or {})}, **body))
        host.post(f"{game}/start")
        return game

    def calls(self, game):
        file = self.folder / f"{id_of(game)}.calls"
        lines = file.read_text().split("\n")[:-1] if file.exists() else []
        return [json.loads(line) for line in lines]

    def said(self, game, text):
        """Waits for a line about the game."""
        return eventually(
            lambda: [line for line in self.output if line.startswith(id_of(game)) and text in line]
        )
