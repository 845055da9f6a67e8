"""A client of the REST API, with `requests` alone."""

import json
from contextlib import contextmanager

import requests

from tests.support.processes import PATIENCE

NO_CLOCKS = {
    "nertz": {"countdown_seconds": 0, "stuck_seconds": None, "break_seconds": 600},
    "rummy": {"turn_seconds": None, "buy_seconds": 600, "break_seconds": 600},
}


def id_of(path):
    return path.rpartition("/")[2]


class Client:
    """A spectator, or with a token a player. `get`, `post` and the like check the status."""

    def __init__(self, base, token=None):
        self.base = base
        self.token = token
        self.id = None
        self.http = requests.Session()
        self.http.trust_env = False
        if token:
            self.http.headers["Authorization"] = f"Bearer {token}"

    def player(self, name="North", **body):
        """A new player at the same server."""
        made = Client(self.base).post("/v1/players", {"name": name, **body}, status=201)
        player = Client(self.base, made["token"])
        player.id = made["id"]
        return player

    def at(self, base):
        """The same caller at another node, or over another connection."""
        other = Client(base, self.token)
        other.id = self.id
        return other

    def send(self, method, path, body=None, **options):
        options.setdefault("timeout", PATIENCE)
        return self.http.request(method, self.base + path, json=body, **options)

    def _checked(self, method, path, body, status, options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def get(self, path, status=200, /, **params):
        return self._checked("GET", path, None, status, {"params": params})

    def post(self, path, body=None, status=200, key=None, **params):
        headers = {"Idempotency-Key": key} if key else {}
        return self._checked("POST", path, body, status, {"params": params, "headers": headers})

    def patch(self, path, body, status=200):
        return self._checked("PATCH", path, body, status, {})

    def delete(self, path, status=200, body=None, **params):
        return self._checked("DELETE", path, body, status, {"params": params})

    def move(self, game, kind, status=200, **fields):
        fields = {name.rstrip("_"): value for name, value in fields.items()}
        return self.post(f"{game}/moves", {"type": kind, **fields}, status)

    def events(self, game):
        events = []
        while page := self.get(f"{game}/events", after=len(events))["events"]:
            events += page
        return events

    def replay(self, game, **params):
        frames = []
        while page := self.get(f"{game}/replay", after=len(frames), **params)["frames"]:
            frames += page
        return frames

    @contextmanager
    def stream(self, path, headers=None, **params):
        """Yields an iterator of messages, each `{"event", "id", "data"}`."""
        with self.send("GET", path, params=params, headers=headers, stream=True) as response:
            assert response.status_code == 200, response.text
            yield messages(response)

    def make_table(self, game, options=None, **body):
        """The path of a new lobby with `NO_CLOCKS`, unless the options set some."""
        body = {"game": game, "options": NO_CLOCKS.get(game, {}) | (options or {}), **body}
        return "/v1/games/" + self.post("/v1/games", body, status=201)["id"]

    def started(self, game, *others, bots=0, delay_ms=0, options=None, **body):
        path = self.make_table(game, options, **body)
        for other in others:
            other.post(f"{path}/seats", {"invite": self.get(path)["invite"]})
        for _ in range(bots):
            self.post(f"{path}/bots", {"delay_ms": delay_ms})
        self.post(f"{path}/start")
        return path

    def until_ended(self, game):
        view = self.get(game, wait=PATIENCE - 5)
        assert view["status"] == "finished", view
        return view


def messages(response):
    fields, rest = {}, b""
    for chunk in response.iter_content(None):
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            if line:
                name, _, value = line.decode().partition(": ")
                fields[name] = value
                continue
            if "data" in fields:
                kind, data = fields.get("event", "message"), json.loads(fields["data"])
                id_ = int(fields["id"]) if fields.get("id", "").isdigit() else fields.get("id")
                yield {"event": kind, "id": id_, "data": data}
            fields = {}
