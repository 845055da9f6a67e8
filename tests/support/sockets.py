"""A client of the socket."""

import json
from contextlib import ExitStack
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.client import id_of
from tests.support.processes import PATIENCE


class Socket:
    """Games are named by their paths, as in `Client`. `traffic` has all that went either way."""

    def __init__(self, client, *, hello=True, **options):
        url = client.base.replace("http", "ws", 1) + "/v1/socket"
        self._opened = ExitStack()
        self.wire = self._opened.enter_context(
            connect(url, proxy=None, max_queue=None, open_timeout=PATIENCE, **options)
        )
        self.traffic = []
        self._ids = count(1)
        self._unread = []
        if hello:
            self.greeting = self.ask("hello", **({"token": client.token} if client.token else {}))

    def send(self, op, game=None, **fields):
        request = {name.rstrip("_"): value for name, value in fields.items()}
        request = {"op": op, "id": next(self._ids), **request}
        request |= {"game": id_of(game)} if game else {}
        self.traffic.append(request)
        self.wire.send(json.dumps(request))
        return request["id"]

    def answer(self, request_id):
        return self._next(lambda message: message.get("id", ...) == request_id)

    def ask(self, op, game=None, status=200, **fields):
        """The answer, or for another status its problem."""
        answer = self.answer(self.send(op, game, **fields))
        assert (200 if answer["ok"] else answer["problem"]["status"]) == status, answer
        return answer.get("problem", answer)

    def move(self, game, kind, status=200, **fields):
        return self.ask("move", game, status, move={"type": kind}, **fields)

    def pushed(self, *kinds):
        return self._next(lambda m: "kind" in m and (not kinds or m["kind"] in kinds))

    def all_pushed(self):
        """All that was pushed before the answer to a ping."""
        self.ask("ping")
        unread, self._unread = self._unread, []
        return unread

    def close(self):
        self._opened.close()

    def close_code(self):
        try:
            self._next(lambda _: False)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    def _next(self, wanted):
        for message in self._unread:
            if wanted(message):
                self._unread.remove(message)
                return message
        while True:
            self.traffic.append(message := json.loads(self.wire.recv(PATIENCE)))
            if wanted(message):
                return message
            self._unread.append(message)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
