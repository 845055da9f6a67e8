from concurrent.futures import ThreadPoolExecutor

import pytest

from service.app.access.idempotency import Attempt
from service.app.access.players import Caller
from service.app.log.batch import PendingCommand
from service.games.nertz.moves import CallNertz, Flip
from service.store import keys
from service.table.commands import Actor, Command
from service.table.decide import decide
from tests.support.client import id_of
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT, GOING_OUT, TWO_HANDS, go_out
from tests.support.sockets import Socket

FLIP = {"type": "flip"}
ACE = {"type": "play", "card": "AS", "from": "nertz", "to": "foundation"}


@pytest.fixture
def game(north, east):
    return north.started("nertz", east, position=ACE_AND_OUT)


def test_a_refusal_is_a_problem_document_and_changes_nothing(north, game):
    before = north.get(game)
    answer = north.send("POST", f"{game}/moves", {"type": "call_nertz"})
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.json() == {
        "type": "about:blank",
        "title": "Conflict",
        "status": 409,
        "code": "nertz_pile_not_empty",
        "detail": "Calling Nertz takes an empty Nertz pile; yours has one card.",
    }
    assert north.get(game) == before


def test_a_dry_run_judges_and_stores_nothing(north, game):
    before = north.get(game)
    assert north.post(f"{game}/moves", ACE, dry_run="true", key="k") == before
    north.post(f"{game}/moves", {"type": "call_nertz"}, 409, dry_run="true")
    assert north.post(f"{game}/moves", FLIP, key="k")["seq"] == before["seq"] + 1


def test_a_misspelt_dry_run_makes_no_move(north, game):
    assert north.post(f"{game}/moves", ACE, 422, dryrun="true")["field"] == "dryrun"


@pytest.mark.parametrize("query", ["dry_run", "dry_run=", "dry_run=1"])
def test_a_bare_flag_is_true(north, game, query):
    assert north.post(f"{game}/moves?{query}", ACE) == north.get(game)


def test_a_refusal_that_shares_a_batch_with_a_repeat_rests_on_the_true_head(
    north, east, redis_server
):
    game = north.started("nertz", east, position=ACE_AND_OUT).rpartition("/")[2]
    stale, caller = Node(redis_server.url).service, Caller(north.id, "North", "")
    stale.commands.submit(game, Attempt(caller, "key"), Flip())
    north.post(f"/v1/games/{game}/moves", ACE)
    call = Command("call", Actor("player", 0, north.id), CallNertz())
    waiting = PendingCommand(lambda table: decide(table, call, 0), None)
    stale.reader.histories.of(game).gathering.queue.append(waiting)

    stale.commands.submit(game, Attempt(caller, "key"), Flip())

    assert waiting.outcome.table.status == "finished"


def test_only_if_seq_makes_a_move_stale(north, east, game):
    seq = north.get(game)["seq"]
    east.move(game, "stuck")
    assert north.move(game, "flip", 409, if_seq=seq)["code"] == "stale_seq"
    north.move(game, "flip", if_seq=seq + 1)


def test_refusals_and_reads_rest_on_the_true_head_and_not_on_a_cache(north, game, second_node):
    elsewhere = north.at(second_node.url)
    elsewhere.get(game)
    north.post(f"{game}/moves", ACE)
    assert elsewhere.move(game, "call_nertz")["status"] == "finished"
    assert north.get(game)["status"] == "finished"


def test_wait_answers_when_the_game_waits_for_the_caller(north, east, second_node):
    game = north.started("rummy", east, position=TWO_HANDS)
    assert east.get(game, wait=0.05)["waiting_for"] == [0]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(east.at(second_node.url).get, game, wait=50)
        north.move(game, "draw", from_="main")
        north.move(game, "discard", card="7c")
        assert waiting.result()["waiting_for"] == [1]


def test_an_unchanged_view_is_not_sent_again(north, east, game):
    tag = north.send("GET", game).headers["ETag"]
    assert north.send("GET", game, headers={"If-None-Match": tag}).status_code == 304
    assert east.send("GET", game, headers={"If-None-Match": tag}).status_code == 200
    north.post(f"{game}/moves", FLIP)
    assert north.send("GET", game, headers={"If-None-Match": tag}).status_code == 200


def test_an_overdue_clock_fires_before_a_move_is_judged(redis_server):
    node = Node(redis_server.url)
    north, east = node.player("North"), node.player("East")
    body = {"game": "rummy", "position": TWO_HANDS, "options": {"turn_seconds": 10}}
    game = "/v1/games/" + node.post(north, "/v1/games", body)["id"]
    node.post(east, f"{game}/seats")
    node.post(north, f"{game}/start")
    node.now += 10_000
    late = node.ask(north, "POST", f"{game}/moves", {"type": "draw", "from": "main"})
    assert late.json["code"] == "not_your_turn"
    assert node.ask(north, "GET", game).json["board"]["turn"] == 1


def test_deleting_every_cache_changes_no_answer(north, east, redis_server):
    game = north.started("rummy", east, position=GOING_OUT)
    go_out(north, game)
    paths = [game, "/v1/players/me/games"] + [f"{game}/{p}" for p in ("events", "replay", "undos")]
    before = [north.get(path) for path in paths]
    redis_server.client.delete(*redis_server.client.scan_iter(f"*summary:{game.split('/')[-1]}"))
    fresh = Node(redis_server.url)
    assert [fresh.ask({"token": north.token}, "GET", path).json for path in paths] == before


class TestIdempotencyKeys:
    def test_a_repeat_gets_the_first_answer_on_any_node(self, north, game, second_node):
        first = north.post(f"{game}/moves", ACE, key="k")
        north.post(f"{game}/moves", FLIP)
        assert north.post(f"{game}/moves", ACE, key="k") == first
        assert (
            north.at(second_node.url).post(f"{game}/moves", dict(reversed(ACE.items())), key="k")
            == first
        )
        assert north.get(game)["seq"] == first["seq"] + 1

    def test_simultaneous_repeats_have_one_effect(self, north, game, second_node):
        callers = [north.at(url) for url in (north.base, second_node.url) * 4]
        with ThreadPoolExecutor(8) as pool:
            moves = pool.map(lambda c: c.post(f"{game}/moves", FLIP, key="k")["command"], callers)
            assert len(set(moves)) == 1
            made = pool.map(lambda c: c.post("/v1/games", {"game": "rummy"}, 201, key="g"), callers)
            assert len({view["id"] for view in made}) == 1
        assert len(north.get("/v1/players/me/games")["games"]) == 2

    def test_a_burst_of_keyed_unkeyed_and_refused_moves_gives_each_its_own_answer(
        self, north, game
    ):
        before = north.get(game)["seq"]
        kinds = [(FLIP, 200, None), (FLIP, 200, "a"), ({"type": "call_nertz"}, 409, "b")] * 20

        def send(kind):
            return north.at(north.base).post(f"{game}/moves", *kind).get("command")

        with ThreadPoolExecutor(30) as pool:
            commands = list(pool.map(send, kinds))
        stored = [event["command"] for event in north.events(game)[before:]]
        assert sorted(stored) == sorted([*commands[::3], *set(commands[1::3])])
        assert len(stored) == 21

    def test_another_route_or_body_is_refused(self, north, east, game):
        other = north.started("nertz", east, position=ACE_AND_OUT)
        north.post(f"{game}/moves", FLIP, key="k")
        for path, body in ((f"{game}/moves", ACE), (f"{other}/moves", FLIP), (f"{game}/pause", {})):
            assert north.post(path, body, 422, key="k")["code"] == "idempotency_key_reused"

    def test_a_refusal_leaves_the_key_unused(self, north, game):
        north.post(f"{game}/moves", {"type": "call_nertz"}, 409, key="k")
        north.post(f"{game}/moves", {"type": "jump"}, 422, key="k")
        assert north.post(f"{game}/moves", FLIP, key="k")["board"]["layouts"][0]["waste_count"] == 3

    def test_a_key_belongs_to_its_player(self, north, east, game):
        north.post(f"{game}/moves", {"type": "stuck"}, key="k")
        assert east.post(f"{game}/moves", {"type": "stuck"}, key="k")["you"] == 1

    def test_a_success_that_did_nothing_is_remembered_too(self, north, game):
        north.post(f"{game}/pause")
        north.post(f"{game}/pause", key="k")
        north.delete(f"{game}/pause")
        north.post(f"{game}/pause", key="k")
        assert not north.get(game)["paused"]

    def test_routes_that_issue_tokens_ignore_it(self, north):
        made = [north.post("/v1/players/me/tokens", status=201, key="k") for _ in range(2)]
        assert made[0]["token"] != made[1]["token"]


def test_moves_that_share_a_round_trip_fail_apart(north, east, redis_server):
    games = [north.started("nertz", east) for _ in range(4)]
    broken = keys.log(id_of(games[0]))
    first = north.get(games[1])["seq"]
    redis_server.client.rename(broken, f"{broken}:aside")
    redis_server.client.set(broken, "no stream")
    with Socket(north) as sock:
        for _ in range(5):
            sent = [sock.send("move", game, move={"type": "flip"}) for game in games]
            assert [sock.answer(each)["ok"] for each in sent] == [False, True, True, True]
    redis_server.client.rename(f"{broken}:aside", broken)
    assert [north.get(game)["seq"] for game in games] == [first, *[first + 5] * 3]
