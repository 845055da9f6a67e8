"""Two games that differ only in hidden cards and seeds give an audience the same bytes."""

import dataclasses
import gzip
import json
import re

import pytest

from service.api.routes.registry import ALL_ROUTES
from service.games.cards import DECK
from service.games.game import Sight
from service.games.registry import GAMES
from service.games.rummy import view as rummy_view
from service.table import opening
from tests.proof.twins import RECIPES, SEATS, any_rules, twins
from tests.support import processes
from tests.support.inprocess import Node

READS_NO_GAME = {
    *("create_player", "get_me", "create_token", "list_tokens", "revoke_token"),
    *("get_rules", "get_health", "get_readiness", "get_metrics"),
}
ROUTES = {route.handler.__name__: route for group in ALL_ROUTES for route in group.routes}


@pytest.fixture(scope="module")
def quiet_redis(tmp_path_factory):
    """No worker runs on it, so nothing happens but what a test does."""
    with processes.RedisServer(tmp_path_factory.mktemp("secrets"), "--appendonly", "no") as server:
        yield server


class Witness:
    """Plays one game, and writes down all that one audience is told."""

    def __init__(self, redis, audience):
        redis.client.flushall()
        self.node = Node(redis.url)
        self.node._http.environ_base["HTTP_ACCEPT_ENCODING"] = "gzip"
        self.players = [self.node.player(f"Seat {n}") for n in range(SEATS)]
        self.audience = audience
        self.me = self.players[audience] if isinstance(audience, int) else self.node.player("West")
        self.told, self.covered, self.id = [], set(), None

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
        body = {"game": game, "options": options, "position": position}
        self.id = self.ask("create_game", body, self.players[0])["id"]
        for player in self.players[1:]:
            self.ask("take_seat", {}, player)
        self.ask("start_game", {}, self.players[0])
        for seat, route, body in script:
            self.node.now += 100
            name = {"moves": "make_move", "undos": "request_undo"}.get(route, "vote_on_undo")
            undo = {"undo": route.split("/")[1]} if name == "vote_on_undo" else None
            assert "code" not in self.ask(name, body, self.players[seat], undo)
            self.ask("get_game")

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
        ):
            self.ask(name)
        for move in RECIPES[game].guesses:
            self.ask("make_move", move, dry_run="true")
        self._talk()
        self._read_notices()
        self._read_streams(head)
        for name in ("rematch", "take_seat", "add_bot", "start_game", "pause_game", "unpause_game"):
            self.ask(name, {})
        for name in ("claim_host", "stay_host", "replace_invite", "close_game"):
            self.ask(name, {})
        self.ask("list_my_games", left="true")
        self.ask("vote_on_undo", {"approve": True})
        self.ask("request_undo", {"to_seq": SEATS + 3})
        self.ask("create_game", {"game": game, "position": {}})
        self.ask("leave_seat", path={"seat": self.audience if self.me in self.players else 0})

    def _talk(self):
        said = self.ask("post_chat", {"text": "Good luck"}, self.players[0])
        self.ask("post_chat", {"text": "Thanks"})
        self.ask("delete_chat", path={"message": said["id"]})
        self.ask("list_chat")
        self.ask("get_presence")

    def _read_notices(self):
        self.node.carry_out_what_is_owed()
        notices = self.ask("list_notices")["notices"]
        assert bool(notices) == (self.me in self.players)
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
            # The delay counts only time in which the game runs.
            if (view := self.ask("get_game"))["undo"]:
                voter = self.players[view["waiting_for"][0]]
                self.ask("vote_on_undo", {"approve": False}, voter, {"undo": view["undo"]["id"]})
                head = self.ask("get_game")["seq"]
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

    def testimony(self):
        """With each random id replaced by the order in which it first came."""
        ids = {self.id: "game"} | {p["id"]: f"p{n}" for n, p in enumerate([*self.players, self.me])}
        named = re.compile(r'"(?:command|invite|seed_hash|ticket)":"([^"]+)"')
        for _, _, text in self.told:
            for value in named.findall(text) + re.findall(r"\b\d{13}-\d+\b", text):
                ids.setdefault(value, f"id{len(ids)}")
        anywhere = re.compile("|".join(map(re.escape, sorted(ids, key=len, reverse=True))))
        return [(n, s, anywhere.sub(lambda found: ids[found[0]], t)) for n, s, t in self.told]


def statements(redis, game, audience, positions, script, options=None):
    found = []
    for position in positions:
        witness = Witness(redis, audience)
        witness.play(game, position, script, options or RECIPES[game].options)
        witness.read_everything(game)
        assert witness.covered == ROUTES.keys() - READS_NO_GAME, "a route is not covered"
        found.append(witness.testimony())
    return found


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("audience", [0, 1, "public", "broadcast"])
@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_change_nothing_that_an_audience_is_told(quiet_redis, game, audience, seed):
    options = any_rules(game, f"{audience}{seed}") if seed else None
    *positions, script = twins(game, audience, f"{audience}{seed}", options)
    first, second = statements(quiet_redis, game, audience, positions, script, options)
    for one, other in zip(first, second, strict=True):
        assert one == other


def test_a_swap_tells_only_of_the_card_that_is_laid(quiet_redis):
    options = RECIPES["rummy"].options | {"preset": "liverpool"}
    *positions, script = twins("rummy", "public", "swap", options)
    first, second = statements(quiet_redis, "rummy", "public", positions, script, options)
    assert "swapped" in str(first)
    assert first == second


def test_a_broadcast_of_the_hosts_own_hand_tells_no_more_than_the_host_knows(quiet_redis):
    *positions, script = twins("rummy", 0, "own")
    options = RECIPES["rummy"].options | {"broadcast_hands": "own", "shuffle": "by_round"}
    first, second = statements(quiet_redis, "rummy", "broadcast", positions, script, options)
    assert first == second


@pytest.mark.parametrize("audience", [1, "public"])
def test_a_reshuffle_tells_nothing_of_the_seed(quiet_redis, audience):
    position = {
        "hands": [["9S"], ["KD"], ["KH"]],
        "discards": list(DECK[13:24]),
        "buys_left": [0] * 3,
    }
    script = [(0, "moves", {"type": "draw", "from": "main"})]
    first, second = statements(quiet_redis, "rummy", audience, [position] * 2, script)
    assert "reshuffled" in str(first)
    assert first == second


@pytest.mark.parametrize(
    "leak",
    [
        {"show": lambda rules, event, _: rummy_view.show(rules, event, Sight(reach="hands"))},
        {"view": lambda board, sight, over: rummy_view.view(board, Sight(sight.seat, "all"), over)},
        {
            "exposed": lambda board, _: tuple(
                tuple(set(hand) & set(board.main)) for hand in board.hands
            )
        },
    ],
    ids=["in events", "in views", "in a count"],
)
def test_this_test_notices_a_leak(quiet_redis, monkeypatch, leak):
    monkeypatch.setitem(
        opening.VERSIONS,
        ("rummy", GAMES["rummy"].rules_version),
        dataclasses.replace(GAMES["rummy"], **leak),
    )
    *positions, script = twins("rummy", "public", "leak")
    first, second = statements(quiet_redis, "rummy", "public", positions, script)
    assert first != second
