"""What passes between a page and the server: watching its moves, and meddling with its socket."""

import json
from contextlib import contextmanager

from tests.support.processes import eventually


def soon(page, probe):
    """Playwright handles a page's events only while it is being called."""
    return eventually(lambda: page.wait_for_timeout(20) or probe())


class Moves:
    """A page's moves on either transport. `made` has the transport and the move of each success."""

    def __init__(self, page):
        self.sent, self.made, self._page = [], [], page
        page.on("websocket", self._watch)
        page.on("request", lambda r: r.url.endswith("/moves") and self.sent.append(_body(r)))
        page.on("response", self._answered)

    @contextmanager
    def making(self, **fields):
        """Waits, at its end, until the server has accepted another move with these fields."""
        before = len(self.made)
        yield
        soon(self._page, lambda: any(fields.items() <= m.items() for _, m in self.made[before:]))

    @property
    def transports(self):
        return {transport for transport, _ in self.made}

    def _answered(self, response):
        if response.url.endswith("/moves") and response.ok:
            self.made.append(("http", _body(response.request)))

    def _watch(self, socket):
        moves = {}

        def sent(text):
            if (request := json.loads(text))["op"] == "move":
                moves[request["id"]] = request["move"]
                self.sent.append(request["move"])

        def received(text):
            if (answer := json.loads(text)).get("ok") and answer["id"] in moves:
                self.made.append(("socket", moves[answer["id"]]))

        socket.on("framesent", sent)
        socket.on("framereceived", received)


def _body(request):
    return request.post_data_json


def without_sockets(page):
    """Give it to `visit` as `prepare`, and the page falls back on HTTP."""
    page.context.route_web_socket("**/v1/socket", lambda socket: socket.close())


class Wire:
    """Stands in a page's socket. Give it to `visit` as `prepare`.

    A message's sort is a request's `op`, a push's `kind`, or `answer` for the answer to a move.
    """

    def __init__(self):
        self.requests, self.pushes = [], []
        self._holding, self._held, self._unanswered = set(), [], set()

    def __call__(self, page):
        self._page = page
        page.route_web_socket("**/v1/socket", self._connect)

    def hold(self, *sorts):
        self._holding = set(sorts)

    def held(self, sort, count=1):
        """Waits until so many are held back."""
        soon(self._page, lambda: sum(each == sort for each, _, _ in self._held) >= count)

    def release(self, sort, count=1):
        self.held(sort, count)
        for each in [each for each in self._held if each[0] == sort][:count]:
            self._held.remove(each)
            each[2].send(each[1])

    def refuse(self, **problem):
        """Answers a move that is held back, in the server's place."""
        self.held("move")
        request = json.loads(self._held.pop()[1])
        self._client.send(json.dumps({"id": request["id"], "ok": False, "problem": problem}))

    def cut(self):
        """What is held back is lost."""
        self._holding, self._held = set(), []
        self._client.close()

    def asked(self, op):
        return [request for request in self.requests if request["op"] == op]

    def wait_until_following(self):
        soon(self._page, lambda: any(push["kind"] == "presence" for push in self.pushes))

    def wait_until_answered(self):
        soon(self._page, lambda: not self._unanswered)

    def _connect(self, client):
        self._client, server, moves = client, client.connect_to_server(), set()
        unanswered = self._unanswered = set()

        def up(text):
            self.requests.append(request := json.loads(text))
            unanswered.add(request["id"])
            if request["op"] == "move":
                moves.add(request["id"])
            self._pass(request["op"], text, server)

        def down(text):
            if "kind" in (message := json.loads(text)):
                self.pushes.append(message)
            unanswered.discard(message.get("id"))
            self._pass(
                "answer" if message.get("id") in moves else message.get("kind"), text, client
            )

        client.on_message(up)
        server.on_message(down)

    def _pass(self, sort, text, to):
        if sort in self._holding:
            self._held.append((sort, text, to))
        else:
            to.send(text)
