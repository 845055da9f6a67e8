"""Notices through the API, carried by a real worker."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Client, messages
from tests.support.positions import GOING_OUT, TWO_HANDS, go_out

NOTICES, STREAM = "/v1/players/me/notices", "/v1/players/me/stream"


def until(player, kind, **params):
    found = []
    while kind not in [notice["type"] for notice in found]:
        page = player.get(NOTICES, wait=30, **params)
        assert page["notices"], f"no {kind} came after {found}"
        found, params = found + page["notices"], {"after": page["next"]}
    return found


def ended(host, *others):
    options = {"rounds": 1, "open": False}
    game = host.started("rummy", *others, position=GOING_OUT, options=options)
    go_out(host, game)
    return game


def test_a_stream_on_another_node_tells_of_a_turn_with_its_deadline(north, east, second_node):
    ticket = east.post("/v1/players/me/tickets", status=201)["ticket"]
    with Client(second_node.url).stream(STREAM, ticket=ticket, after="now") as stream:
        game = north.started("rummy", east, position=TWO_HANDS, options={"turn_seconds": 600})
        north.move(game, "draw", from_="main")
        view = north.move(game, "discard", card="9S")
        started, turn = next(stream), next(stream)
    assert started["data"]["type"] == "game_started"
    assert turn["data"] == {
        "id": turn["id"],
        "at": north.events(game)[-1]["at"],
        "type": "your_turn",
        "game": view["id"],
        "seq": view["seq"],
        "deadline": view["deadline"],
    }
    assert east.get(NOTICES) == {"notices": [started["data"], turn["data"]], "next": turn["id"]}
    with east.stream(STREAM, {"Last-Event-ID": started["id"]}, after="now") as stream:
        assert next(stream) == turn


def test_now_skips_what_is_past_and_a_long_poll_gets_what_follows(north, east):
    empty = east.get(NOTICES, after="now")
    ended(north, east)
    past = until(east, "game_ended", after=empty["next"])
    assert [notice["type"] for notice in past] == ["game_started", "game_ended"]
    now = east.get(NOTICES, after="now")
    assert now == {"notices": [], "next": past[-1]["id"]}
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(east.at(east.base).get, NOTICES, after=now["next"], wait=30)
        game = north.started("nertz", east)
        assert game.endswith(waiting.result()["notices"][0]["game"])


def test_a_rematch_lets_its_players_sit_with_no_code_until_the_code_is_replaced(north, east, south):
    lobby = "/v1/games/" + north.post(f"{ended(north, east)}/rematch")["id"]
    [called] = [notice for notice in until(east, "rematch") if notice["type"] == "rematch"]
    assert lobby.endswith(called["game"])
    assert "rematch" not in [notice["type"] for notice in north.get(NOTICES)["notices"]]
    assert south.post(f"{lobby}/seats", status=403)["code"] == "invite_needed"
    for _ in range(2):
        assert east.post(f"{lobby}/seats")["you"] == 1
        east.delete(f"{lobby}/seats/1")
    north.post(f"{lobby}/invite")
    assert east.post(f"{lobby}/seats", status=403)["code"] == "invite_needed"


def test_a_rematch_that_has_started_takes_the_code(north, east):
    lobby = "/v1/games/" + north.post(f"{ended(north, east)}/rematch")["id"]
    north.post(f"{lobby}/bots")
    north.post(f"{lobby}/start")
    assert east.post(f"{lobby}/seats", status=403)["code"] == "invite_needed"


def test_revoking_a_token_ends_its_stream_its_poll_and_its_ticket(north, nobody, second_node):
    made = north.post("/v1/players/me/tokens", status=201)
    phone = Client(second_node.url, made["token"])
    ticket = phone.post("/v1/players/me/tickets", status=201)["ticket"]
    with phone.send("GET", STREAM, stream=True) as response, ThreadPoolExecutor() as pool:
        waiting = pool.submit(phone.at(phone.base).get, NOTICES, 401, wait=30)
        north.delete(f"/v1/players/me/tokens/{made['id']}", 204)
        assert list(messages(response)) == []
        assert waiting.result()["code"] == "bad_token"
    assert nobody.get(STREAM, 401, ticket=ticket)["code"] == "bad_ticket"


def test_a_ticket_for_notices_opens_no_game(north, nobody):
    ticket = north.post("/v1/players/me/tickets", status=201)["ticket"]
    game = north.make_table("nertz")
    assert nobody.get(f"{game}/stream", 401, ticket=ticket)["code"] == "bad_ticket"


@pytest.mark.parametrize("cursor", ["7", "soon", "1-2-3", "9" * 30 + "-0", "1-2\n"])
def test_what_is_no_cursor_is_refused_by_name(north, cursor):
    for path in (NOTICES, STREAM):
        assert "after" in north.get(path, 422, after=cursor)["detail"]
