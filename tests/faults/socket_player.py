"""A client that makes its moves on a socket through faults, as docs/socket.md says it should."""

import random
import time
import uuid
from contextlib import suppress

from websockets.exceptions import WebSocketException

from tests.support.client import Client
from tests.support.persistence import Persistent
from tests.support.processes import PATIENCE
from tests.support.sockets import Socket


class SocketPlayer(Persistent):
    def __init__(self, urls):
        super().__init__(urls)
        self._socket = None

    def move(self, game, move):
        answer = self._answer(game, move, uuid.uuid4().hex)
        if not answer["ok"]:
            assert answer["problem"]["status"] == 409, answer
            return None
        (event,) = self.ask("GET", f"{game}/events", after=answer["seq"] - 1, limit=1)["events"]
        return self.ask("GET", game) | {"command": event["command"]}

    def hang_up(self):
        if self._socket:
            self._socket.close()
        self._socket = None

    def _answer(self, game, move, key):
        give_up = time.monotonic() + 2 * PATIENCE
        while time.monotonic() < give_up:
            with suppress(OSError, WebSocketException):
                answer = self._try(game, move, key)
                if answer["ok"] or answer["problem"]["status"] != 503:
                    return answer
            self.hang_up()
            self.retries += 1
            time.sleep(0.05)
        raise AssertionError(f"a move at {game} never got an answer")

    def _try(self, game, move, key):
        if not self._socket:
            self._socket = Socket(Client(random.choice(self._urls)), hello=False)
            if not (answer := self._socket.answer(self._socket.send("hello", token=self.token)))[
                "ok"
            ]:
                return answer
        return self._socket.answer(self._socket.send("move", game, move=move, key=key))
