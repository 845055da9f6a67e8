"""Renaming, recovery, suspension, erasing and the rule on sign-up."""

import re

import pytest

from service.app.access.sign_up import SignUpPolicy
from service.games.errors import Missing
from service.store import keys
from service.store.database import Unavailable
from tests.api.test_scopes import TOKENS, narrowed
from tests.support import processes
from tests.support.client import Client
from tests.support.inprocess import Node
from tests.support.sockets import Socket

ME = "/v1/players/me"
RECOVERY = f"{ME}/recovery"


@pytest.fixture
def accounts(redis_server):
    return Node(redis_server.url).service.accounts


def code_of(player):
    return player.post(RECOVERY, status=201)["code"]


def traces(redis_server, player_id):
    redis = redis_server.client
    authors = [m for p in keys.PARTITIONS for m in redis.zrange(keys.chat_authors(p), 0, -1)]
    return redis.keys(f"*{player_id}*") + [m for m in authors if player_id.encode() in m]


def test_a_new_name_holds_at_every_node_and_logs_keep_the_old_one(north, second_node):
    elsewhere, before = north.at(second_node.url), north.make_table("nertz")
    elsewhere.get(ME)
    assert north.patch(ME, {"name": " 北 "})["name"] == "北"
    assert north.patch(ME, {"name": " "}, 422)["field"] == "name"
    processes.eventually(lambda: elsewhere.get(ME)["name"] == "北")
    games = (before, elsewhere.make_table("nertz"))
    assert [north.get(g)["seats"][0]["players"][0]["name"] for g in games] == ["North", "北"]


def test_a_code_is_stored_hashed_and_makes_the_account_permanent(north, redis_server):
    code, redis = code_of(north), redis_server.client
    assert re.fullmatch(f"{north.id}(-[0-9a-z]{{5}}){{4}}", code)
    assert north.get(ME)["recovery_created_at"]
    assert code.replace("-", "")[-20:] not in str(redis.hgetall(keys.account(north.id)))
    assert [redis.pttl(key(north.id)) for key in (keys.player, keys.account)] == [-1, -1]


def test_a_recovery_ends_every_other_token_and_the_code_still_holds(nobody, north):
    code, reader = code_of(north), narrowed(north, "read")
    sloppy = code.upper().replace("-", " \N{EN DASH}\n").replace("0", "O").replace("1", "l")
    with Socket(reader) as socket:
        found = nobody.post("/v1/recoveries", {"code": sloppy, "label": "New phone"}, 201)
        assert socket.close_code() == 1008
    assert (found["id"], found["name"]) == (north.id, "North")
    assert [old.get(ME, 401)["code"] for old in (north, reader)] == ["bad_token"] * 2
    [token] = Client(nobody.base, found["token"]).get(TOKENS)["tokens"]
    assert (token["label"], token["scope"]) == ("New phone", "full")
    nobody.post("/v1/recoveries", {"code": code.replace("-", "")}, 201)


def test_replacing_a_code_takes_it_but_a_lost_answer_can_be_had_again(nobody, north):
    old = north.post(RECOVERY, status=201, key="first")["code"]
    assert north.post(RECOVERY, status=201, key="first")["code"] == old
    narrowed(north, "full").post(RECOVERY, status=403, key="first")
    assert north.post(RECOVERY, status=403)["code"] == "recovery_code_needed"
    assert north.post(RECOVERY, {"code": old[:-1]}, 403)["code"] == "wrong_recovery_code"
    new = north.post(RECOVERY, {"code": old}, 201)["code"]
    north.post(RECOVERY, status=403, key="first")
    for wrong in (old, "", north.id, "é" * 33):
        assert nobody.post("/v1/recoveries", {"code": wrong}, 401)["code"] == "wrong_recovery_code"
    nobody.post("/v1/recoveries", {"code": new}, 201)


def test_wrong_codes_stop_their_address_and_not_the_owner(redis_server, north):
    node, code = Node(redis_server.url, limited=True), code_of(north)

    def recover(address, tried):
        node._http.environ_base["REMOTE_ADDR"] = address
        return node.ask(None, "POST", "/v1/recoveries", {"code": tried}).status_code

    guesses = [recover("127.0.0.2", f"{north.id}{n:020}") for n in range(25)]
    assert guesses[:20] == [401] * 20
    assert guesses[-1] == recover("127.0.0.2", code) == 429
    assert recover("127.0.0.1", code) == 201


def test_a_suspension_shuts_every_door_until_it_is_lifted(nobody, north, accounts, redis_server):
    game, code, player = north.make_table("nertz"), code_of(north), narrowed(north, "play")
    ticket = north.post(f"{game}/tickets", status=201)["ticket"]
    with Socket(north) as socket, north.stream(f"{game}/stream") as messages:
        next(messages)
        accounts.suspend(north.id)
        assert socket.close_code() == 1008
        assert list(messages) == []
    with Socket(north, hello=False) as socket:
        refusals = [socket.ask("hello", status=403, token=north.token)]
    refusals += north.get(ME, 403), player.get(game, 403)
    refusals += [nobody.get(f"{game}/stream", 403, ticket=ticket)]
    refusals += [nobody.post("/v1/recoveries", {"code": code}, 403)]
    assert {each["code"] for each in refusals} == {"account_suspended"}
    assert redis_server.client.hkeys(keys.player(north.id)) == [b"name"], "release 1.0 lets it in"
    assert accounts.describe(north.id).suspended_at

    accounts.unsuspend(north.id)
    processes.eventually(lambda: north.send("GET", ME).ok)
    assert player.get(TOKENS, 403)["code"] == "scope_too_narrow"


def test_erasing_takes_the_code_and_no_live_table_and_leaves_only_the_logs(
    nobody, north, east, redis_server
):
    game, code = east.make_table("nertz"), {"code": code_of(north)}
    north.post(f"{game}/seats")
    north.post(f"{game}/chat", {"text": "Forget this"}, 201)
    assert north.delete(ME, 403)["code"] == "recovery_code_needed"
    assert north.delete(ME, 409, code)["code"] == "at_live_table"
    north.delete(f"{game}/seats/1")
    with Socket(north) as socket, north.stream(f"{ME}/stream") as notices:
        north.delete(ME, 204, code)
        assert socket.close_code() == 1008
        assert list(notices) == []
    north.get(ME, 401)
    nobody.post("/v1/recoveries", code, 401)
    assert east.get(f"{game}/chat")["messages"] == []
    assert "North" in [event.get("name") for event in east.events(game)]
    assert traces(redis_server, north.id) == []


def test_a_clubs_owner_cannot_leave_it_behind_but_the_operator_can_erase_them(
    north, east, accounts, redis_server
):
    made = north.post("/v1/clubs", {"name": "Tuesdays"}, 201)
    club = f"/v1/clubs/{made['id']}"
    assert east.send("POST", f"{club}/members", {"invite": made["invite"]}).ok
    assert north.delete(ME, 409)["code"] == "owns_club"
    accounts.erase(north.id)
    assert east.get(club)["owner"] == east.id
    assert traces(redis_server, north.id) == []


def test_a_worker_finishes_an_erasure_that_was_cut_short(north, redis_server):
    game, node = north.make_table("nertz"), Node(redis_server.url)
    north.post(f"{game}/chat", {"text": "Forget this"}, 201)
    north.delete(game)

    def fail(_player):
        raise Unavailable("cut short")

    node.now, node.service.erasure._sweeps = 1, [fail]
    assert node.ask({"token": north.token}, "DELETE", ME).status_code == 503
    processes.eventually(lambda: not traces(redis_server, north.id))


@pytest.mark.parametrize("act", ["describe", "suspend", "unsuspend", "issue_recovery", "erase"])
def test_the_operator_is_told_of_an_unknown_player(accounts, redis_server, act):
    for player_id in ("", "nobody", unknown := keys.new_player_id()):
        with pytest.raises(Missing):
            getattr(accounts, act)(player_id)
    assert traces(redis_server, unknown) == []


def test_when_sign_up_is_closed_the_operator_makes_accounts_and_codes_work(redis_server):
    node = Node(redis_server.url, sign_up=SignUpPolicy("closed"))
    assert node.player("North")["code"] == "sign_up_closed"
    made = node.service.accounts.create("North")
    assert node.post(None, "/v1/recoveries", {"code": made.code})["id"] == made.id
    code = node.service.accounts.issue_recovery(made.id)
    assert node.ask(None, "POST", "/v1/recoveries", {"code": made.code}).status_code == 401
    assert node.post(None, "/v1/recoveries", {"code": code})["name"] == "North"


def test_a_sign_up_code_is_told_only_to_players_and_guessing_it_is_limited(redis_server):
    node = Node(redis_server.url, limited=True, sign_up=SignUpPolicy("code", "Blue Heron"))

    def sign_up(code):
        return node.ask(None, "POST", "/v1/players", {"name": "North", "code": code}).json

    assert sign_up(None)["code"] == "sign_up_code_needed"
    north = sign_up("blue-heron")
    player = node.post(north, TOKENS, {"scope": "play"})
    told = [node.ask(who, "GET", "/v1/sign-up").json for who in (None, player, north)]
    assert told == [{"mode": "code"}, {"mode": "code"}, {"mode": "code", "code": "Blue Heron"}]
    guesses = [sign_up(f"guess {n}")["code"] for n in range(25)]
    assert (guesses[0], guesses[-1]) == ("wrong_sign_up_code", "rate_limited")
