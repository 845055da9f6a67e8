import hmac
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import islice
from urllib.parse import urlsplit

import pytest

from service.api.http.answer import WRITE_SECONDS
from tests.support.inprocess import Node
from tests.support.positions import ACE_AND_OUT, GOING_OUT, TWO_HANDS, finish_nertz


@pytest.fixture
def game(north, east):
    return north.started("nertz", east, position=ACE_AND_OUT)


def test_events_are_numbered_alike_for_every_audience(north, east, nobody):
    game = north.started("rummy", east, position=TWO_HANDS)
    moved = north.move(game, "draw", from_="main")
    own, public = north.events(game), nobody.events(game)
    assert [e["seq"] for e in own] == [e["seq"] for e in public] == list(range(1, moved["seq"] + 1))
    assert own[-1] == public[-1] | {"card": "7C"}
    assert public[-1]["card"] is None
    assert own[-1]["command"] == moved["command"]
    assert own[-1]["by"] == {"kind": "player", "seat": 0, "player": north.id}
    assert north.get(f"{game}/events", after=1, limit=2) == {
        "events": own[1:3],
        "next": 3,
        "reset": False,
    }


def test_a_long_poll_answers_with_the_next_event(north, nobody, game, second_node):
    seq = north.get(game)["seq"]
    assert nobody.get(f"{game}/events", after=seq, wait=0.05) == {
        "events": [],
        "next": seq,
        "reset": False,
    }
    with ThreadPoolExecutor() as pool:
        polled = pool.submit(nobody.at(second_node.url).get, f"{game}/events", after=seq, wait=50)
        north.move(game, "flip")
        assert [event["type"] for event in polled.result()["events"]] == ["flipped"]


def test_a_cursor_from_another_history_is_told_to_reset(north, game):
    seq = north.get(game)["seq"]
    reset = {"events": [], "next": seq, "reset": True}
    assert north.get(f"{game}/events", after=seq + 1, wait=50) == reset
    assert north.get(f"{game}/events", after=2, command="other") == reset
    for cursor in ({}, {"after": seq + 1}, {"after": 2, "command": "other"}):
        with north.stream(f"{game}/stream", **cursor) as stream:
            assert next(stream) == {
                "event": "reset",
                "id": seq,
                "data": {
                    "seq": seq,
                    "command": north.events(game)[-1]["command"],
                    "view": north.get(game),
                },
            }


def test_a_reconnect_with_no_newer_event_still_checks_the_history(north, game):
    with north.stream(f"{game}/stream", {"Last-Event-ID": "2"}, after=2, command="other") as stream:
        assert next(stream)["event"] == "reset"


def test_a_stream_resumes_with_no_gap_and_no_repeat(north, nobody, game, second_node):
    reader, seen = nobody.at(second_node.url), []
    with ThreadPoolExecutor() as pool:
        flips = pool.submit(
            lambda: [north.move(game, "flip") for _ in range(300)] + [finish_nertz(north, game)]
        )
        while not seen or seen[-1]["data"]["event"]["type"] != "game_finished":
            cursor = {"Last-Event-ID": str(seen[-1]["id"])} if seen else {}
            with reader.stream(f"{game}/spectate", cursor, after=0) as stream:
                seen += islice(stream, 37)
        flips.result()
    assert [message["data"]["event"] for message in seen] == nobody.events(game)


def test_a_stream_closes_after_the_last_event_and_a_reconnect_gets_204(north, game):
    with north.at(north.base).stream(f"{game}/stream") as stream:
        last = finish_nertz(north, game)["seq"]
        assert list(stream)[-1]["id"] == last
    assert (
        north.send("GET", f"{game}/stream", headers={"Last-Event-ID": str(last)}).status_code == 204
    )
    with north.stream(f"{game}/stream") as stream:
        assert [message["event"] for message in stream] == ["reset"]


def test_one_player_holds_several_streams_and_spectate_shows_none_of_their_secrets(
    north, east, nobody
):
    game = north.started("rummy", east, position=TWO_HANDS)
    seq = north.get(game)["seq"]
    ticket = north.post(f"{game}/tickets", status=201)["ticket"]
    with (
        north.at(north.base).stream(f"{game}/stream", after=seq) as first,
        nobody.stream(f"{game}/stream", after=seq, ticket=ticket) as second,
        north.at(north.base).stream(f"{game}/spectate", after=seq) as public,
    ):
        north.move(game, "draw", from_="main")
        assert [next(s)["data"]["event"]["card"] for s in (first, second, public)] == [
            "7C",
            "7C",
            None,
        ]


def test_a_ticket_opens_one_game_only(north, east, nobody, game):
    ticket = north.post(f"{north.make_table('nertz')}/tickets", status=201)["ticket"]
    assert nobody.get(f"{game}/stream", 401, ticket=ticket)["code"] == "bad_ticket"
    assert north.post(f"{game}/tickets", {"broadcast": True}, 409)["code"] == "no_broadcast"


def test_a_reader_that_stalls_is_dropped_while_others_get_frames_and_heartbeats(nobody):
    players = [nobody.player(f"Seat {n}") for n in range(12)]
    game = players[0].started("nertz", *players[1:])
    address = urlsplit(nobody.base)
    with (
        socket.socket() as stalled,
        nobody.send("GET", f"{game}/spectate?after=0", stream=True) as brisk,
    ):
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect((address.hostname, address.port))
        stalled.sendall(f"GET {game}/spectate?views=true HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        last = [players[0].move(game, "flip") for _ in range(300)][-1]["seq"]
        received = b""
        for chunk in brisk.iter_content(None):
            received += chunk
            if b": heartbeat" in received.partition(b"id: %d\n" % last)[2]:
                break
        time.sleep(WRITE_SECONDS / 5)
        stalled.settimeout(30)
        backlog = b"".join(iter(lambda: stalled.recv(65536), b""))
    assert received.count(b"\ndata: ") == last
    assert b"id: %d\n" % last not in backlog


class TestBroadcast:
    @pytest.fixture
    def table(self, redis_server):
        node = Node(redis_server.url)
        north, east = node.player("North"), node.player("East")
        options = {"broadcast_seconds": 30, "rounds": 1, "turn_seconds": None}
        body = {"game": "rummy", "position": GOING_OUT, "options": options}
        game = "/v1/games/" + node.post(north, "/v1/games", body)["id"]
        node.post(east, f"{game}/seats")
        dealt = node.post(north, f"{game}/start")["seq"]
        key = node.post(north, f"{game}/tickets", {"broadcast": True})["ticket"]
        return node, north, game, key, dealt

    def test_hands_lie_face_up_and_the_server_holds_each_event_back(self, table):
        node, north, game, key, dealt = table
        node.now += 20_000
        node.post(north, f"{game}/moves", {"type": "draw", "from": "main"})
        node.now += 29_999
        for cursor in ({"after": 0, "views": "true"}, {}, {"after": 99}):
            shown = node.streamed(None, f"{game}/spectate", dealt, ticket=key, **cursor)
            assert b'["KD","QD"]' in shown
            assert not any(card in shown for card in (b'"7C"', b'"3C"', b'"2C"'))
        node.now += 1
        assert b'"7C"' in node.streamed(
            None, f"{game}/spectate", dealt + 1, ticket=key, after=dealt
        )

    def test_the_delay_ends_with_the_game(self, table):
        node, north, game, key, _ = table
        with ThreadPoolExecutor() as pool:
            watching = pool.submit(
                lambda: node.ask(None, "GET", f"{game}/spectate", ticket=key, after=0).data
            )
            node.post(north, f"{game}/moves", {"type": "draw", "from": "main"})
            node.post(north, f"{game}/moves", {"type": "lay_off", "card": "5C", "meld": 0})
            node.post(north, f"{game}/moves", {"type": "discard", "card": "7C"})
            assert b"game_finished" in watching.result(30)

    def test_a_key_is_not_the_hosts_ticket(self, table):
        node, _, game, key, _ = table
        assert node.ask(None, "GET", f"{game}/stream", ticket=key).json["code"] == "wrong_ticket"
        forged = key.replace("broadcast", "player")
        assert node.ask(None, "GET", f"{game}/stream", ticket=forged).json["code"] == "bad_ticket"

    def test_a_token_is_not_enough_to_sign_a_key(self, table):
        node, north, game, _, _ = table
        holder = north["token"].rpartition(".")[0]
        signed = f"{game.rpartition('/')[2]}:broadcast".encode()
        for secret in (north["token"], sha256(north["token"].encode()).hexdigest()):
            guess = hmac.new(secret.encode(), signed, sha256).hexdigest()[:32]
            forged = f"{holder}.broadcast-{guess}"
            assert node.ask(None, "GET", f"{game}/spectate", ticket=forged).status_code == 401

    def test_a_key_and_its_streams_end_when_its_maker_stops_being_host(self, table):
        node, north, game, key, _ = table
        watching = node.ask(None, "GET", f"{game}/spectate", ticket=key, after=0)
        node.ask(north, "DELETE", f"{game}/seats/0")
        node.now += 60_000
        assert b"data:" not in watching.data
        assert node.ask(None, "GET", f"{game}/spectate", ticket=key).json["code"] == "bad_ticket"
