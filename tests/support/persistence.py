"""Clients that carry on through faults, as docs/durability.md says a client should."""

import random
import time
import uuid
from collections import Counter

import requests

from tests.support.client import messages
from tests.support.processes import PATIENCE

SHORT_GAMES = {
    "nertz": {
        "target_score": None,
        "break_seconds": 1,
        "nertz_size": 5,
        "countdown_seconds": 0,
        "stuck_seconds": 1,
    },
    "rummy": {"rounds": 1, "turn_seconds": None, "buy_seconds": 1},
}
_PAUSE = 0.05


class Persistent:
    """Sends a request again, with the same key and to any node, until it gets a real answer."""

    def __init__(self, urls, token=None, **account):
        self._urls = urls
        self._http = requests.Session()
        self._http.trust_env = False
        self.acknowledged = []
        self.retries = 0
        self.notices = []
        self.invited_to = set()
        if token is None:
            made = self.send("POST", "/v1/players", {"name": "North", **account}).json()
            self.id, token = made["id"], made["token"]
        self.token = token
        self._http.headers["Authorization"] = f"Bearer {token}"

    def send(self, method, path, body=None, headers=None, **options):
        headers = {"Idempotency-Key": uuid.uuid4().hex, **(headers or {})}
        give_up = time.monotonic() + 2 * PATIENCE
        while time.monotonic() < give_up:
            url = random.choice(self._urls) + path
            try:
                response = self._http.request(
                    method, url, json=body, headers=headers, timeout=PATIENCE, **options
                )
                if response.status_code != 503:
                    return response
            except requests.RequestException:
                pass
            self.retries += 1
            time.sleep(_PAUSE)
        raise AssertionError(f"{method} {path} never got an answer")

    def ask(self, method, path, body=None, **params):
        response = self.send(method, path, body, params=params)
        assert response.ok, response.text
        return response.json()

    def start(self, game, others=(), bots=2, delay_ms=0, **more):
        body = {"game": game, "options": SHORT_GAMES[game] | {"open": False}, **more}
        path = "/v1/games/" + self.ask("POST", "/v1/games", body)["id"]
        invite = self.ask("POST", f"{path}/invite")["invite"]
        for other in others:
            other.ask("POST", f"{path}/seats", {"invite": invite})
            other.ask("POST", f"{path}/host")
            self.ask("DELETE", f"{path}/host")
        for _ in range(bots):
            self.ask("POST", f"{path}/bots", {"delay_ms": delay_ms})
        self.ask("POST", f"{path}/start")
        self.talk(path)
        return path

    def talk(self, game):
        """A second try at deleting finds nothing. `check_game` finds what is left, once each."""
        said = [self.ask("POST", f"{game}/chat", {"text": text}) for text in ("One", "Oops", "Two")]
        assert self.send("DELETE", f"{game}/chat/{said[1]['id']}").status_code in (204, 404)

    def open_and_close(self):
        """A second try at closing is refused, and the lobby is closed once."""
        path = "/v1/games/" + self.ask("POST", "/v1/games", {"game": "nertz"})["id"]
        assert self.send("DELETE", path).status_code in (200, 409)
        assert [event.get("closed") for event in self.events(path)] == [None, None, True]

    def meet_in_a_club(self, other):
        """A club's whole life. A second try at a removal or a deletion finds nothing."""
        before = self.ask("GET", "/v1/players/me/clubs")["clubs"]
        made = self.ask("POST", "/v1/clubs", {"name": "Storm"})
        club = f"/v1/clubs/{made['id']}"
        self.ask("PATCH", club, {"options": {"nertz": {"nertz_size": 5}}})
        joined = other.ask("POST", f"{club}/members", {"invite": made["invite"]})
        assert other.ask("GET", "/v1/players/me/clubs")["clubs"][-1] == joined
        view = self.ask("POST", "/v1/games", {"game": "nertz", "club": made["id"]})
        game = f"/v1/games/{view['id']}"
        self.ask("POST", f"{game}/invitations", {"player": other.id})
        other.invited_to.add(view["id"])
        other.ask("DELETE", f"{game}/invitations/{other.id}")
        assert other.ask("POST", f"{game}/seats")["seq"] == view["seq"] + 3
        assert self.send("DELETE", game).status_code in (200, 409)
        [listed] = other.ask("GET", f"{club}/games")["games"]
        assert (listed["id"], listed["options"]["nertz_size"]) == (view["id"], 5)
        self.ask("PATCH", club, {"owner": other.id})
        assert other.send("DELETE", f"{club}/members/{self.id}").status_code in (204, 404)
        assert self.ask("GET", "/v1/players/me/clubs")["clubs"] == before
        assert other.send("DELETE", club).status_code in (204, 404)
        assert other.send("GET", club).status_code == 404

    def live_and_leave(self):
        """Another account, from its sign-up to its erasure. Returns its id."""
        old, me = Persistent(self._urls), "/v1/players/me"
        old.ask("PATCH", me, {"name": "West"})
        reader = Persistent(self._urls, old.ask("POST", f"{me}/tokens", {"scope": "read"})["token"])
        code = old.ask("POST", f"{me}/recovery", old.ask("POST", f"{me}/recovery"))
        new = Persistent(self._urls, self.ask("POST", "/v1/recoveries", code)["token"])
        assert new.ask("GET", me)["name"] == "West"
        assert len(new.ask("GET", f"{me}/tokens")["tokens"]) == 1
        assert reader.send("GET", f"{me}/tokens").status_code in (401, 403)
        lobby = "/v1/games/" + new.ask("POST", "/v1/games", {"game": "nertz"})["id"]
        new.ask("POST", f"{lobby}/chat", {"text": "Goodbye"})
        assert new.send("DELETE", lobby).status_code in (200, 409)
        assert new.send("DELETE", me, code).status_code in (204, 401)
        assert self.send("POST", "/v1/recoveries", code).status_code == 401
        return old.id

    def invite_a_bot(self):
        """A bot account, from its sign-up to its erasure. Returns its id."""
        bot = Persistent(self._urls, plays=["nertz"])
        body = {"game": "nertz", "options": {"open": False}}
        lobby = "/v1/games/" + self.ask("POST", "/v1/games", body)["id"]
        self.ask("POST", f"{lobby}/invitations", {"player": bot.id})
        bot.read_notices()
        bot.ask("POST", f"{lobby}/seats")
        assert self.send("DELETE", f"{lobby}/seats/0").status_code in (200, 409)
        told = [(event["type"], event.get("account")) for event in self.events(lobby)[2:]]
        assert told == [
            ("player_invited", None),
            ("player_seated", "bot"),
            ("seat_left", None),
            ("game_abandoned", None),
        ]
        assert bot.send("DELETE", "/v1/players/me").status_code in (204, 401)
        return bot.id

    def swap_and_go_out(self):
        """A prepared round under house rules, in which the joker is taken exactly once."""
        run = {"owner": 0, "kind": "run", "cards": ["5C", "JK", "7C", "8C"]}
        position = {"hands": [["6C"], ["KD"]], "main": ["9C"], "melds": [run]}
        options = {"preset": "classic", "rounds": 1, "turn_seconds": None}
        body = {"game": "rummy", "options": options, "position": position}
        path = "/v1/games/" + self.ask("POST", "/v1/games", body)["id"]
        self.ask("POST", f"{path}/bots")
        self.ask("POST", f"{path}/start")
        for move in (
            {"type": "draw", "from": "main"},
            {"type": "swap", "card": "6C", "meld": 0},
            {"type": "lay_off", "card": "9C", "meld": 0},
            {"type": "lay_off", "card": "JK", "meld": 0, "end": "low"},
        ):
            view = self.ask("POST", f"{path}/moves", move)
        assert view["status"] == "finished"
        assert [event["type"] for event in self.events(path)].count("swapped") == 1

    def move(self, game, move):
        """The view after it, with its `command`, or None if the game refused."""
        response = self.send("POST", f"{game}/moves", move)
        assert response.status_code in (200, 409), response.text
        return response.json() if response.ok else None

    def play(self, game, moves=None, pause=0.0):
        """To the game's end, or for so many moves. Fails if the game stands still."""
        view, changed_at = self.ask("GET", game), time.monotonic()
        while view["status"] != "finished" and moves != 0:
            seq = view["seq"]
            if move := _choice(view["legal_moves"]):
                stored = self.move(game, move)
                view = stored or self.ask("GET", game)
                if stored:
                    self.acknowledged.append((game, view["command"]))
                    moves = moves and moves - 1
                time.sleep(pause)
            else:
                self.ask("GET", f"{game}/events", after=seq, wait=2, limit=1)
                view = self.ask("GET", game)
            changed_at = changed_at if view["seq"] == seq else time.monotonic()
            assert time.monotonic() - changed_at < 2 * PATIENCE, f"{game} has stalled"
        return view

    def follow(self, game):
        """Every message of the stream, across as many connections as it takes."""
        seen = []
        while True:
            headers = {"Last-Event-ID": str(seen[-1]["id"] if seen else 0)}
            with self.send("GET", f"{game}/stream", headers=headers, stream=True) as response:
                if response.status_code == 204:
                    return seen
                assert response.status_code == 200, response.text
                try:
                    for message in messages(response):
                        seen += [message]
                except requests.RequestException:
                    self.retries += 1
            time.sleep(_PAUSE)

    def read_notices(self):
        """Those that have come since the last call."""
        while True:
            after = self.notices[-1]["id"] if self.notices else None
            if not (page := self.ask("GET", "/v1/players/me/notices", after=after)["notices"]):
                return
            self.notices += page

    def games_played(self):
        record = self.ask("GET", f"/v1/players/{self.id}")["record"]
        return {game: each["played"] for game, each in record.items()}

    def events(self, game):
        events = []
        while page := self.ask("GET", f"{game}/events", after=len(events))["events"]:
            events += page
        return events


def _choice(moves):
    """Good enough to end a game: score where it can, and say when it has nothing better."""
    for wanted in ("go_down", "lay_off", "call_nertz", "stuck", "ready"):
        if found := [move for move in moves if move["type"] == wanted]:
            return found[0]
    scoring = [move for move in moves if move.get("to", "").startswith("foundation")]
    return random.choice(scoring or moves) if moves else None


def check_game(game, players, seen):
    """`seen` is what a reader with the first player's token got from `follow`."""
    events = players[0].events(game)
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert events[-1]["type"] == "game_finished"
    assert [message["data"].get("event") for message in seen] == events
    assert players[0].ask("GET", f"{game}/audit")["ok"]
    chat = players[0].ask("GET", f"{game}/chat")["messages"]
    assert [message["text"] for message in chat] == ["One", "Two"]
    started = next(event["seq"] for event in events if event["type"] == "game_started")
    counts = Counter(event["type"] for event in events)
    assert (counts["invite_replaced"], counts["host_changed"]) == (1, 0)
    assert counts["host_claimed"] == counts["host_claim_ended"] == counts["player_seated"] - 1
    for player in players:
        stored = [
            event["command"]
            for event in events
            if event["by"]["player"] == player.id
            and event["by"]["kind"] == "player"
            and event["command"] != events[started - 1]["command"]
            and event["seq"] > started
            and not event["more"]
        ]
        assert stored == [command for path, command in player.acknowledged if path == game]
    return len(events)
