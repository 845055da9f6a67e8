"""Every route against every role."""

import pytest

from service.api.routes.registry import ALL_ROUTES
from tests.support.client import Client
from tests.support.clubs import club_of
from tests.support.positions import GOING_OUT, go_out

ROLES = ("nobody", "stranger", "player", "other seat", "host", "ticket", "revoked")
ANYONE = (200, 200, 200, 200, 200, 200, 401)


def players(stranger, player=None, other_seat=None, host=None):
    """For a route that takes a token. One status stands for all four kinds of player."""
    return (401, stranger, player or stranger, other_seat or stranger, host or stranger, 401, 401)


# The host has no seat. `player` is at seat 0 and on turn, and `other seat` at seat 1.
ACCESS = {
    "create_player": ("lobby", {"name": "West"}, (201, 201, 201, 201, 201, 201, 401)),
    "get_me": ("lobby", None, players(200)),
    "rename_me": ("lobby", {"name": "West"}, players(200)),
    "get_sign_up": ("lobby", None, ANYONE),
    "create_recovery_code": ("lobby", None, players(201)),
    "recover_player": ("lobby", {"code": "wrong"}, (401,) * len(ROLES)),
    "erase_me": ("lobby", None, players(204, 409, 409, 409)),
    "list_my_games": ("lobby", None, players(200)),
    "create_token": ("lobby", None, players(201)),
    "list_tokens": ("lobby", None, players(200)),
    "revoke_token": ("lobby", None, players(404, 204)),
    "list_bots": ("lobby", None, ANYONE),
    "get_rules": ("lobby", None, ANYONE),
    "create_game": ("lobby", {"game": "nertz"}, players(201)),
    "list_games": ("lobby", None, ANYONE),
    "get_game": ("playing", None, ANYONE),
    "fork_game": ("finished", {"at": 5}, players(201)),
    "rematch": ("finished", None, players(403, 200, 200, 200)),
    "take_seat": ("playing", None, players(403, 200, 200, 409)),
    "leave_seat": ("lobby", None, players(403, 200, 403, 200)),
    "add_bot": ("empty", None, players(403, host=200)),
    "start_game": ("lobby", None, players(403, host=200)),
    "pause_game": ("playing", None, players(403, host=200)),
    "unpause_game": ("paused", None, players(403, host=200)),
    "replace_invite": ("lobby", None, players(403, host=200)),
    "claim_host": ("paused", None, players(403, 409, 409, 200)),
    "stay_host": ("playing", None, players(403, host=200)),
    "close_game": ("lobby", None, players(403, host=200)),
    "make_move": ("playing", {"type": "draw", "from": "main"}, players(403, 200, 409)),
    "request_undo": ("drawn", None, players(403, 201, 409)),
    "vote_on_undo": ("voting", {"approve": True}, players(403, 409, 200)),
    "list_undos": ("voting", None, ANYONE),
    "list_events": ("playing", None, ANYONE),
    "stream_game": ("finished", None, ANYONE),
    "spectate_game": ("finished", None, ANYONE),
    "create_ticket": ("playing", {"broadcast": True}, players(403, host=201)),
    "post_chat": ("playing", {"text": "Hello"}, players(403, 201, 201, 201)),
    "list_chat": ("playing", None, players(403, 200, 200, 200)),
    "delete_chat": ("playing", None, players(403, 204, 403, 204)),
    "get_presence": ("playing", None, ANYONE),
    "list_notices": ("lobby", None, players(200)),
    "stream_notices": ("lobby", None, players(200)),
    "create_notice_ticket": ("lobby", None, players(201)),
    "replay_game": ("playing", None, ANYONE),
    "audit_game": ("playing", None, ANYONE),
    "export_game": ("finished", None, ANYONE),
    "request_review": ("finished", None, players(403, 202, 202, 202)),
    "get_review": ("finished", None, (404, 404, 404, 404, 404, 404, 401)),
    "get_hint": ("playing", None, players(403, 200, 409)),
    "create_club": ("lobby", {"name": "Thursday"}, players(201)),
    "list_my_clubs": ("lobby", None, players(200)),
    "get_club": ("club", None, players(404, 200, 200, 200)),
    "update_club": ("club", {"name": "Friday"}, players(404, 403, 403, 200)),
    "join_club": ("club", {"invite": "wrong"}, players(403, 200, 200, 200)),
    "list_club_games": ("club", None, players(404, 200, 200, 200)),
    "remove_member": ("club", None, players(404, 204, 403, 204)),
    "delete_club": ("club", None, players(404, 403, 403, 204)),
    "invite_player": ("lobby", {"player": "a stranger"}, players(403)),
    "end_invitation": ("lobby", None, players(403, 200, 403, 200)),
    "get_player": ("lobby", None, ANYONE),
    "get_standings": ("club", None, players(404, 200, 200, 200)),
    "get_health": ("lobby", None, ANYONE),
    "get_readiness": ("lobby", None, ANYONE),
    "get_metrics": ("lobby", None, ANYONE),
}
ROUTES = [route for group in ALL_ROUTES for route in group.routes]


@pytest.fixture(scope="module")
def cast(server):
    return new_cast(Client(server.url))


def new_cast(nobody):
    cast = {role: nobody.player(role) for role in ("stranger", "player", "other seat", "host")}
    made = cast["player"].post("/v1/players/me/tokens", status=201)
    cast["player"].delete(f"/v1/players/me/tokens/{made['id']}", 204)
    return cast | {
        "nobody": nobody,
        "ticket": nobody,
        "revoked": Client(nobody.base, made["token"]),
    }


def staged(cast, stage):
    host, player = cast["host"], cast["player"]
    if stage == "club":
        for old in host.get("/v1/players/me/clubs")["clubs"]:
            host.delete(f"/v1/clubs/{old['id']}", 204)
        return club_of(host, player, cast["other seat"])
    options = {"rounds": 1, "broadcast_seconds": 30, "hints": True}
    game = host.make_table("rummy", options, sit=False, position=GOING_OUT)
    player.post(f"{game}/seats")
    if stage == "empty":
        return game
    cast["other seat"].post(f"{game}/seats")
    if stage != "lobby":
        host.post(f"{game}/start")
    if stage == "paused":
        host.post(f"{game}/pause")
    if stage in ("drawn", "voting"):
        player.move(game, "draw", from_="main")
    if stage == "voting":
        player.post(f"{game}/undos", status=201)
    if stage == "finished":
        go_out(player, game)
    return game


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.handler.__name__)
def test_each_role_gets_what_it_is_due(cast, route):
    stage, body, expected = ACCESS[route.handler.__name__]
    found = []
    if route.handler.__name__ in ("create_recovery_code", "erase_me"):
        cast = new_cast(cast["nobody"])
    for role in ROLES:
        game, player = staged(cast, stage), cast["player"]
        before = player.get(game)
        subject, params = before["id"], {}
        if route.handler.__name__ == "revoke_token":
            subject = player.post("/v1/players/me/tokens", status=201)["id"]
        if route.handler.__name__ == "get_player":
            subject = player.id
        if route.handler.__name__ == "get_standings":
            params["game"] = "rummy"
        if role == "ticket":
            issuer = "/v1/players/me" if stage == "club" else game
            params["ticket"] = player.post(f"{issuer}/tickets", status=201)["ticket"]
        said = None
        if "message" in route.parameters:
            said = player.post(f"{game}/chat", {"text": "Hello"}, 201)["id"]
        path = route.path.format(
            id=subject, message=said, seat=0, undo=before.get("seq"), player=player.id
        )
        with cast[role].send(route.method, path, body, params=params, stream=True) as answer:
            found.append(answer.status_code)
        if not answer.ok:
            assert player.get(game) == before
    assert dict(zip(ROLES, found, strict=True)) == dict(zip(ROLES, expected, strict=True))


def test_a_ticket_is_no_token(north):
    ticket = north.post(f"{north.make_table('nertz')}/tickets", status=201)["ticket"]
    assert Client(north.base, ticket).get("/v1/players/me", 401)["code"] == "bad_token"


def test_any_origin_may_call_with_the_headers_that_clients_need(nobody):
    asking = {"Origin": "http://app.example", "Access-Control-Request-Method": "POST"}
    allowed = nobody.send("OPTIONS", "/v1/games/any/moves", headers=asking).headers
    for header in ("Authorization", "Idempotency-Key", "Last-Event-ID", "If-None-Match"):
        assert header in allowed["Access-Control-Allow-Headers"]
    refused = nobody.send("GET", "/v1/players/me", headers=asking).headers
    assert refused["Access-Control-Allow-Origin"] == allowed["Access-Control-Allow-Origin"] == "*"
    for header in ("ETag", "Retry-After", "Server-Time"):
        assert header in refused["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" not in refused


@pytest.mark.parametrize("credentials", ["Basic dXNlcjpwYXNz", "basic", 'Digest username="u"'])
def test_a_proxys_credentials_count_as_no_token(nobody, north, east, credentials):
    game = north.started("rummy", east)
    guest = Client(nobody.base)
    guest.http.headers["Authorization"] = credentials

    assert guest.get(game) == nobody.get(game)
    assert guest.post("/v1/players", {"name": "West"}, 201)["name"] == "West"
    refusal = guest.get("/v1/players/me", 401)
    assert refusal["code"] == "token_needed"
    assert "credentials are ignored" in refusal["detail"]
    ticket = north.post(f"{game}/tickets", status=201)["ticket"]
    with guest.stream(f"{game}/stream", ticket=ticket) as messages:
        assert next(messages)["data"]["view"]["you"] == 0


@pytest.mark.parametrize("form", ["{}", "Token {}", "Bearer: {}"])
@pytest.mark.parametrize("path", ["/v1/players/me", "/v1/games"])
def test_a_token_in_another_form_is_told_the_right_one(north, form, path):
    answer = north.send("GET", path, headers={"Authorization": form.format(north.token)})
    assert (answer.status_code, answer.json()["code"]) == (401, "bad_token")
    assert "Bearer TOKEN" in answer.json()["detail"]
