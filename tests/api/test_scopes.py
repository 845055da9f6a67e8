"""What a token of each scope may do, at every route and on the socket."""

import pytest

from service.api.routing import Route
from service.api.socket.operations import OPERATIONS, READING
from service.store import keys
from tests.api.test_access import ROUTES
from tests.support.client import Client
from tests.support.sockets import Socket

TOKENS = "/v1/players/me/tokens"
# Said here again, and not taken from the routes, so that a wider scope needs two changes.
OWN_READS = {"get_me", "list_my_games", "list_notices", "stream_notices"}
CHANGES_NOTHING_OF_THE_CALLERS = {
    *("create_ticket", "create_notice_ticket", "create_player", "recover_player"),
}


def narrowed(player, scope):
    other = Client(player.base, player.post(TOKENS, {"scope": scope}, 201)["token"])
    other.id = player.id
    return other


def least_scope(route):
    if route.handler.__name__ in OWN_READS | CHANGES_NOTHING_OF_THE_CALLERS:
        return "read"
    if route.path.startswith(("/v1/players/me", "/v1/clubs")):
        return "full"
    return "read" if route.method == "GET" else "play"


def test_every_route_refuses_the_scopes_that_are_too_narrow_and_no_other(nobody):
    scopes, found, expected = ("read", "play", "full"), {}, {}
    for scope in scopes:
        caller, found[scope] = narrowed(nobody.player(), scope), set()
        for route in ROUTES:
            path = route.path.format_map(dict.fromkeys(route.parameters, 0))
            with caller.send(route.method, path, {"no": "such field"}, stream=True) as answer:
                if answer.status_code == 403 and answer.json()["code"] == "scope_too_narrow":
                    found[scope].add(route.handler.__name__)
        wider = scopes[scopes.index(scope) + 1 :]
        expected[scope] = {r.handler.__name__ for r in ROUTES if least_scope(r) in wider}
    assert found == expected


@pytest.mark.parametrize(
    ("method", "path", "access", "scope"),
    [
        ("POST", "/v1/games/{id}/new", "player", "play"),
        ("POST", "/v1/new", "anyone", "full"),
        ("GET", "/v1/players/me/new", "player", "full"),
    ],
)
def test_a_route_that_names_no_scope_is_closed(method, path, access, scope):
    route = Route(method=method, path=path, handler=print, answers={}, access=access)
    assert route.least_scope == scope


def test_tokens_are_listed_with_their_labels_and_scopes(nobody):
    first = nobody.post("/v1/players", {"name": "North", "label": "Phone"}, 201)
    north = Client(nobody.base, first["token"])
    made = north.post(TOKENS, {"label": " <Wall> display ", "scope": "read"}, 201)
    north.post(TOKENS, None, 201)
    assert north.post(TOKENS, {"scope": "admin"}, 422)["field"] == "scope"
    assert {(t["label"], t["scope"], t["current"]) for t in north.get(TOKENS)["tokens"]} == {
        ("Phone", "full", True),
        ("<Wall> display", "read", False),
        (None, "full", False),
    }
    north.delete(f"{TOKENS}/{made['id']}", 204)
    assert Client(nobody.base, made["token"]).get("/v1/players/me", 401)["code"] == "bad_token"


def test_read_sees_the_hand_but_neither_the_invite_nor_a_broadcast_key(north, east):
    game = north.started("rummy", east, options={"broadcast_seconds": 30})
    reader, player = narrowed(north, "read"), narrowed(north, "play")
    whole = north.get(game)
    assert player.get(game) == whole
    invite = whole.pop("invite")
    assert reader.get(game) == whole
    assert reader.post(f"{game}/tickets", {"broadcast": True}, 403)["code"] == "scope_too_narrow"
    player.post(f"{game}/tickets", {"broadcast": True}, 201)
    for holder, seen in ((reader, None), (player, invite)):
        ticket = holder.post(f"{game}/tickets", status=201)["ticket"]
        with Client(north.base).stream(f"{game}/stream", ticket=ticket) as messages:
            assert next(messages)["data"]["view"].get("invite") == seen


def test_on_the_socket_read_follows_and_play_moves(north, east):
    game = north.started("rummy", east)
    move = north.get(game)["legal_moves"][0]
    with Socket(narrowed(north, "read")) as socket:
        for op in OPERATIONS.keys() - READING:
            assert socket.ask(op, game, 403, move=move)["code"] == "scope_too_narrow"
        socket.ask("follow", game, views=True)
        socket.ask("notices")
        with Socket(narrowed(north, "play")) as playing:
            playing.ask("move", game, move=move)
        for kind in ("reset", "frame"):
            view = socket.pushed(kind)["view"]
            assert (view["you"], view.get("invite")) == (0, None)


def test_the_hash_that_release_1_reads_holds_only_the_name_and_full_tokens(north, redis_server):
    """It takes any other field for a full token."""
    narrowed(north, "read")
    north.post("/v1/players/me/recovery", status=201)
    full = [north.token, north.post(TOKENS, {"label": "Tablet"}, 201)["token"]]
    fields = {name.decode() for name in redis_server.client.hkeys(keys.player(north.id))}
    assert fields == {"name", *(f"token:{token.split('.')[1]}" for token in full)}


def test_scoped_tokens_last_as_long_as_their_player(north, redis_server):
    reader, redis = narrowed(north, "read"), redis_server.client
    assert 0 < redis.pttl(keys.account(north.id)) <= redis.pttl(keys.player(north.id)) + 1000
    redis.persist(keys.player(north.id))  # As release 1.0 does for a player who sits down.
    reader.get("/v1/players/me")
    assert redis.pttl(keys.account(north.id)) == -1
