import pytest

from tests.support.client import Client
from tests.support.positions import ACE_AND_OUT


def test_a_token_is_stored_hashed(north, redis_server):
    (key,) = redis_server.client.scan_iter(f"*player:{north.id}")
    secret = north.token.rpartition(".")[2].encode()
    assert secret not in b"".join(redis_server.client.hgetall(key).values())
    assert north.get("/v1/players/me") == {
        "id": north.id,
        "name": "North",
        "recovery_created_at": None,
        "account": "person",
        "plays": [],
    }


def test_a_player_expires_until_they_sit(north, east, redis_server):
    (key,) = redis_server.client.scan_iter(f"*player:{east.id}")
    assert redis_server.client.ttl(key) > 0
    east.post(f"{north.make_table('rummy')}/seats")
    assert redis_server.client.ttl(key) == -1


@pytest.mark.parametrize("name", ["北", "Север", "شمال", "उत्तर", "<b>&\"'", "🂡 North", "N" * 40])
def test_names_in_any_script_come_back_as_they_were_sent(nobody, name):
    player = nobody.player(name)
    assert player.get(player.make_table("nertz"))["seats"][0]["players"][0]["name"] == name


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b", "a\nb", "a\0", "\u202ea", "\ud800", "N" * 41, 7]
)
def test_a_name_is_one_short_visible_line(nobody, name):
    assert nobody.post("/v1/players", {"name": name}, 422)["field"] == "name"


def test_a_second_token_is_the_same_player_until_it_is_revoked(north, second_node):
    made = north.post("/v1/players/me/tokens", status=201)
    phone = Client(second_node.url, made["token"])
    assert phone.get("/v1/players/me")["id"] == north.id
    listed = north.get("/v1/players/me/tokens")["tokens"]
    assert {(token["id"] == made["id"], token["current"]) for token in listed} == {
        (True, False),
        (False, True),
    }
    assert all("token" not in token for token in listed)

    north.delete(f"/v1/players/me/tokens/{made['id']}", 204)

    assert phone.get("/v1/players/me", 401)["code"] == "bad_token"
    assert north.delete(f"/v1/players/me/tokens/{made['id']}", 404)["code"] == "no_such_token"


def test_revoking_a_token_ends_its_streams_and_no_others(north, east, second_node):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    made = north.post("/v1/players/me/tokens", status=201)
    phone = Client(second_node.url, made["token"])
    ticket = phone.post(f"{game}/tickets", status=201)["ticket"]
    with (
        phone.stream(f"{game}/stream") as by_token,
        Client(north.base).stream(f"{game}/stream", ticket=ticket) as by_ticket,
        north.at(north.base).stream(f"{game}/stream") as kept,
    ):
        assert [next(s)["event"] for s in (by_token, by_ticket, kept)] == ["reset"] * 3
        north.delete(f"/v1/players/me/tokens/{made['id']}", 204)
        assert list(by_token) == list(by_ticket) == []
        north.move(game, "flip")
        assert next(kept)["data"]["event"]["type"] == "flipped"
