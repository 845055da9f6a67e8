"""The table of roles in docs/fairness.md, cell by cell, and what a broadcast shows."""

import json
import re
from pathlib import Path

import pytest

from service.app.access.gate import Visitor
from service.app.streaming.streams import Wants
from service.app.streaming.watches import Watch
from service.store import keys
from tests.support.inprocess import Node
from tests.support.processes import RedisServer

PAGE = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text()
HEADER, _, *ROWS = (
    [cell.strip() for cell in line.strip("|").split("|")]
    for line in re.search(r"## Roles\n.*?\n(\|.*?)\n\n", PAGE, re.DOTALL)[1].splitlines()
)
ROLES = HEADER[1:]


@pytest.fixture(scope="module")
def quiet_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("roles"), "--appendonly", "no") as running:
        yield running


class Scene:
    """The host, a player and a rival play Rummy. A fourth has left, and the code has been replaced
    since. The host is on turn, and has drawn.
    """

    def __init__(self, redis, role="Host", **options):
        self.node = node = Node(redis.url)
        self.people = {name: node.player(name) for name in (*ROLES, "Rival")}
        self.role, self.me, self.host = role, self.people[role], self.people["Host"]
        options = {"turn_seconds": None, "buys": 0} | options
        self.id = node.post(self.host, "/v1/games", {"game": "rummy", "options": options})["id"]
        self.game = f"/v1/games/{self.id}"
        for name in ("Player", "Rival", "Former player"):
            self.post(name, "seats")
        old_code = self.post("Host", "start")["invite"]
        node.ask(self.people["Former player"], "DELETE", f"{self.game}/seats/3")
        self.code = self.post("Host", "invite")["invite"]
        self.known_code = self.code if role == "Holder of the code" else old_code
        self.post("Host", "moves", {"type": "draw", "from": "main"})

    def post(self, name, route, body=None):
        return self.node.post(self.people[name], f"{self.game}/{route}", body)

    def can(self, method, route, body=None):
        answer = self.node.ask(self.me, method, f"{self.game}/{route}", body)
        assert answer.status_code in (200, 201, 403), answer.text
        return answer.status_code != 403

    def key(self):
        return self.post("Host", "tickets", {"broadcast": True})["ticket"]

    def everything(self):
        """All the text that the role can get."""
        head = self.node.ask(None, "GET", self.game).json["seq"]
        routes = ["", "/events", "/replay", "/undos", "/audit", "/export"]
        told = [self.node.ask(self.me, "GET", self.game + route).text for route in routes]
        told += [self.node.ask(self.me, "GET", self.game, at=n + 1).text for n in range(head)]
        told.append(self.node.ask(self.me, "GET", "/v1/players/me/games", left="true").text)
        streams = [(self.me, "stream", {})]
        if self.role == "Holder of a key" or self.can("POST", "tickets", {"broadcast": True}):
            streams.append((None, "spectate", {"ticket": self.key()}))
        self.node.now += 30_000
        for who, route, ticket in streams:
            path = f"{self.game}/{route}"
            told.append(
                self.node.streamed(who, path, head, after=0, views="true", **ticket).decode()
            )
        return "".join(told)

    def sees_hand(self, seat):
        hand = self.node.service.reader.head(self.id).table.current.board.hands[seat]
        return json.dumps(hand, separators=(",", ":")) in self.everything()


def broadcasting(make):
    return make(broadcast_seconds=30)


def own_hand(make):
    scene = make(broadcast_seconds=30, broadcast_hands="own")
    seat = {"Host": 0, "Player": 1, "Former player": 3}.get(scene.role)
    return seat is not None and scene.sees_hand(seat)


def rivals_hand(make, hands):
    scene = make(broadcast_seconds=30, broadcast_hands=hands)
    return scene.sees_hand(2)


def sees_code(make):
    scene = broadcasting(make)
    return scene.role == "Holder of the code" or scene.code in scene.everything()


def sits_down(make):
    scene = make()
    view = scene.node.ask(
        scene.me, "POST", f"{scene.game}/seats", {"invite": scene.known_code}
    ).json
    return view.get("you") == 3


def removes(make):
    scene = make()
    move = scene.node.ask(scene.host, "GET", scene.game).json["legal_moves"][-1]
    scene.post("Host", "moves", move)
    move = scene.post("Player", "moves", {"type": "draw", "from": "main"})["legal_moves"][-1]
    scene.post("Player", "moves", move)
    scene.node.now += 60_000
    return scene.can("DELETE", "seats/2")


def votes(make):
    scene = make()
    undo = scene.post("Host", "undos")["id"]
    if scene.role == "Host":
        scene.post("Player", f"undos/{undo}/votes", {"approve": False})
        undo = scene.post("Player", "undos", {"to_seq": undo - 2})["id"]
    return scene.can("POST", f"undos/{undo}/votes", {"approve": False})


def claims(make):
    scene = make()
    return scene.node.ask(scene.me, "POST", f"{scene.game}/host").json.get("host_claim") is not None


PROBES = {
    "Sees the hand of their own seat": own_hand,
    "Sees the others' hands, late, with `broadcast_hands: all`": lambda m: rivals_hand(m, "all"),
    "Sees the others' hands with `broadcast_hands: own`": lambda m: rivals_hand(m, "own"),
    "Knows the invite code": sees_code,
    "Can take a bot's seat, when `latecomers` allows": sits_down,
    "Can pause the game": lambda make: make().can("POST", "pause"),
    "Can remove a player who keeps the table waiting": removes,
    "Can replace the invite code": lambda make: make().can("POST", "invite"),
    "Can make a broadcast key": lambda m: broadcasting(m).can(
        "POST", "tickets", {"broadcast": True}
    ),
    "Can ask for an undo, which stops the game": lambda m: m().can("POST", "undos", {"to_seq": 10}),
    "Can refuse an undo": votes,
    "Can claim the host's role": claims,
}


def test_every_row_is_tried():
    assert [row[0] for row in ROWS] == list(PROBES)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_each_role_can_do_what_the_page_says_and_no_more(quiet_redis, row):
    found = [PROBES[row[0]](lambda r=role, **o: Scene(quiet_redis, r, **o)) for role in ROLES]
    assert found == [cell.startswith("yes") for cell in row[1:]]


def broadcast_now(scene, key):
    """The view that a broadcast opens with, if it has begun."""
    service = scene.node.service
    held = service.tickets.redeem(key, scene.id)
    stream = service.streams.spectate(scene.id, Visitor("", held.caller, True), None, Wants(True))
    batch = next(stream.batches)
    stream.close()
    return json.loads(batch[0].data)["view"] if batch else None


def pause(scene):
    scene.post("Host", "pause")
    yield
    scene.node.ask(scene.host, "DELETE", f"{scene.game}/pause")


def vote(scene):
    undo = scene.post("Host", "undos")["id"]
    yield
    for name in ("Player", "Rival"):
        scene.post(name, f"undos/{undo}/votes", {"approve": True})


def outage(scene):
    outages = scene.node.service.outages
    outages.role = "api"
    outages.beat()
    yield
    outages.beat()
    scene.node.service.commands.fire_clocks(scene.id)
    outages.role = None
    scene.node.service.store.database.call("0", "DEL", keys.heartbeats("0"), keys.outages("0"))
    outages._pulses.clear()


@pytest.mark.parametrize("stop", [pause, vote, outage])
def test_a_broadcasts_delay_counts_only_time_in_which_the_game_ran(quiet_redis, monkeypatch, stop):
    # With a heartbeat always due, a stream that has nothing to show says so at once.
    monkeypatch.setattr(Watch, "beats", property(lambda _: object(), lambda *_: None), False)
    scene = Scene(quiet_redis, broadcast_seconds=30, undo_seconds=3600)
    key, stopping = scene.key(), stop(scene)
    scene.node.now += 10_000
    next(stopping)
    scene.node.now += 600_000
    assert broadcast_now(scene, key) is None
    next(stopping, None)
    scene.node.now += 19_999
    assert broadcast_now(scene, key) is None
    scene.node.now += 1
    assert all(hand["cards"] for hand in broadcast_now(scene, key)["board"]["hands"])


def test_a_broadcast_of_ones_own_hand_gives_none_of_ones_rights(quiet_redis):
    scene = Scene(quiet_redis, broadcast_seconds=30, broadcast_hands="own")
    scene.node.now += 30_000
    view = broadcast_now(scene, scene.key())
    assert [bool(hand["cards"]) for hand in view["board"]["hands"]] == [True, False, False, False]
    assert (view["you"], view["legal_moves"], "invite" in view) == (None, [], False)
    assert not view["host_sees_hands"]
