"""One audience of one game, in every way that it can be read."""

import gzip
import json
import re

import msgspec

from service.api.routes.registry import ALL_ROUTES
from service.app.admin.directory import GameFilter
from service.app.admin.journal import Operator
from tests.proof.twins import RECIPES, SEATS
from tests.support.inprocess import Node

ROUTES = {route.handler.__name__: route for group in ALL_ROUTES for route in group.routes}


class Witness:
    """Plays one game, and writes down all that one audience is told."""

    def __init__(self, redis, audience, **account):
        """`account` is added to the sign-up of the audience's own seat."""
        redis.client.flushall()
        self.node = Node(redis.url)
        self.node._http.environ_base["HTTP_ACCEPT_ENCODING"] = "gzip"
        self.players = [
            self.node.player(f"Seat {n}", **(account if n == audience else {}))
            for n in range(SEATS)
        ]
        self.audience = audience
        self.me = self.players[audience] if isinstance(audience, int) else self.node.player("West")
        self.told, self.covered, self.id, self.club = [], set(), None, None

    def ask(self, name, body=None, who=None, path=None, **params):
        route, player = ROUTES[name], who or self.me
        path = route.path.format_map({"id": self.id, "seat": 0, "undo": 0} | (path or {}))
        answer = self.node.ask(player, route.method, path, body, **params)
        text = (gzip.decompress(answer.data) if answer.content_encoding else answer.data).decode()
        if player is self.me:
            self.covered.add(name)
            self.told.append((name, (answer.status_code, answer.content_encoding), text))
        return json.loads(text or "{}")

    def play(self, game, position, script, options):
        club = self.ask("create_club", {"name": "Twins"}, self.players[0])
        self.club = club["id"]
        for player in (*self.players, self.me):
            self.node.now += 1
            self.ask("join_club", {"invite": club["invite"]}, player, {"id": self.club})
        options = options | {"hints": True}
        body = {"game": game, "options": options, "position": position, "club": self.club}
        self.id = self.ask("create_game", body, self.players[0])["id"]
        for player in self.players[1:]:
            self.ask("take_seat", {}, player)
        self.ask("start_game", {}, self.players[0])
        for seat, route, body in script:
            self.node.now += 100
            name = {"moves": "make_move", "undos": "request_undo"}.get(route, "vote_on_undo")
            undo = {"undo": route.split("/")[1]} if name == "vote_on_undo" else None
            assert "code" not in self.ask(name, body, self.players[seat], undo)
            self.ask("get_hint")
            self.ask("get_game")

    def narrow_to(self, scope):
        """From here on it has a token of this scope, and what it was told before is forgotten."""
        made = self.node.post(self.me, "/v1/players/me/tokens", {"scope": scope})
        self.me, self.told = self.me | {"token": made["token"]}, []

    def read_everything(self, game):
        head = self.ask("get_game")["seq"]
        for seq in range(1, head + 1):
            self.ask("get_game", at=seq)
            self.ask("fork_game", {"at": seq})
        for seat in ("", *range(SEATS)):
            self.ask("replay_game", seat=seat, text="true")
        self.ask("list_events", text="true")
        for name in (
            "list_events",
            "list_undos",
            "audit_game",
            "export_game",
            "list_games",
            "list_my_games",
            "request_review",
            "get_review",
            "get_hint",
        ):
            self.ask(name)
        for move in RECIPES[game].guesses:
            self.ask("make_move", move, dry_run="true")
        self._read_as_operator()
        self._talk()
        self._read_club()
        self._read_notices()
        self.ask("list_bots")
        self.ask("get_player", path={"id": self.players[1]["id"]})
        self.ask("get_standings", path={"id": self.club}, game=game)
        self._read_streams(head)
        for name in ("rematch", "take_seat", "add_bot", "start_game", "pause_game", "unpause_game"):
            self.ask(name, {})
        for name in ("claim_host", "stay_host", "replace_invite", "close_game"):
            self.ask(name, {})
        self.ask("list_my_games", left="true")
        self.ask("list_my_games", live="true")
        self.ask("vote_on_undo", {"approve": True})
        self.ask("request_undo", {"to_seq": SEATS + 3})
        self.ask("create_game", {"game": game, "position": {}})
        self.ask("leave_seat", path={"seat": self.audience if self.me in self.players else 0})

    def own_review(self):
        """The review's verdict on this audience's seat, once the game has been closed."""
        self.node.service.admin.games.close(self.id, Operator("twins"))
        self.ask("request_review")
        self.node.make_reviews()
        review = self.ask("get_review")
        own = [each for each in review["remarks"] if each["seat"] == self.audience]
        return review["seats"][self.audience], [each | {"player": None} for each in own]

    def _read_as_operator(self):
        directory = self.node.service.admin.directory
        shown = (directory.show(self.id), directory.find(GameFilter(club=self.club), 5))
        self.told.append(("admin", 200, msgspec.json.encode(shown).decode()))

    def _talk(self):
        said = self.ask("post_chat", {"text": "Good luck"}, self.players[0])
        self.ask("post_chat", {"text": "Thanks"})
        self.ask("delete_chat", path={"message": said["id"]})
        self.ask("list_chat")
        self.ask("get_presence")

    def _read_club(self):
        for name in ("list_my_clubs", "get_club", "list_club_games"):
            self.ask(name, path={"id": self.club})
        self.ask("invite_player", {"player": self.players[1]["id"]})
        self.ask("end_invitation", path={"player": self.me["id"]})

    def _read_notices(self):
        self.node.carry_out_what_is_owed()
        notices = self.ask("list_notices")["notices"]
        assert bool(notices) == isinstance(self.audience, int)
        ticket = self.ask("create_notice_ticket", {})["ticket"]
        self.covered.add("stream_notices")
        last = notices[-1]["id"] if notices else f"0-{self.node.now}"
        data = self.node.streamed(None, ROUTES["stream_notices"].path, last.encode(), ticket=ticket)
        self.told.append(("stream_notices", 200, data.decode()))

    def _read_streams(self, head):
        passes = [("stream_game", self.ask("create_ticket", {})["ticket"]), ("spectate_game", None)]
        if self.audience == "broadcast":
            key = self.ask("create_ticket", {"broadcast": True}, self.players[0])["ticket"]
            passes.append(("spectate_game", key))
            head = self.end_vote()["seq"]
            self.node.now += 30_000
        for name, ticket in passes:
            self.covered.add(name)
            path, params = (
                ROUTES[name].path.format(id=self.id),
                {"ticket": ticket} if ticket else {},
            )
            for cursor in ({}, {"after": 0, "views": "true", "text": "true"}):
                data = self.node.streamed(None, path, head, **params, **cursor)
                self.told.append((name, 200, data.decode()))
            beside = {"after": head, "with": "chat,presence,rematch"}
            data = self.node.streamed(None, path, b"event: presence", **params, **beside)
            self.told.append((name, 200, data[data.index(b"event: presence") :].decode()))

    def end_vote(self):
        """A broadcast's delay counts only time in which the game runs. Returns the view after."""
        if (view := self.ask("get_game"))["undo"]:
            voter = self.players[view["waiting_for"][0]]
            self.ask("vote_on_undo", {"approve": False}, voter, {"undo": view["undo"]["id"]})
        return self.ask("get_game")

    def testimony(self):
        """With each random id replaced by the order in which it first came."""
        ids = {self.id: "game", self.club: "club"}
        ids |= {p["id"]: f"p{n}" for n, p in enumerate([*self.players, self.me])}
        named = re.compile(r'"(?:command|invite|seed_hash|ticket)":"([^"]+)"')
        for _, _, text in self.told:
            for value in named.findall(text) + re.findall(r"\b\d{13}-\d+\b", text):
                ids.setdefault(value, f"id{len(ids)}")
        anywhere = re.compile("|".join(map(re.escape, sorted(ids, key=len, reverse=True))))
        return [(n, s, anywhere.sub(lambda found: ids[found[0]], t)) for n, s, t in self.told]
