import json
import signal
import socket
from itertools import islice
from urllib.parse import urlsplit

import pytest
from websockets.frames import Frame, Opcode

from service.api import body
from service.api.socket import wire
from tests.support import processes
from tests.support.client import Client, id_of
from tests.support.positions import ACE_AND_OUT, TWO_HANDS, finish_nertz
from tests.support.processes import eventually
from tests.support.sockets import Socket

FLIP = {"type": "flip"}


@pytest.fixture
def game(north, east):
    return north.started("nertz", east)


def test_a_follower_gets_what_the_stream_gives(north, east, nobody, second_node):
    game = north.started("rummy", east, position=TWO_HANDS)
    for reader in (north, east.at(second_node.url), nobody):
        with Socket(reader) as sock, reader.stream(f"{game}/stream", views=True, after=0) as stream:
            assert sock.greeting["player"] == reader.id
            sock.ask("follow", game, views=True, after=0)
            if reader is north:
                seq = sock.ask("move", game, move={"type": "draw", "from": "main"})["seq"]
                assert seq == north.get(game)["seq"]
            for message in islice(stream, seq):
                assert sock.pushed() == {"kind": "frame", "game": id_of(game), **message["data"]}


def test_one_socket_follows_many_games_until_it_is_told_to_stop(north, east, second_node):
    games = [north.started("nertz", east) for _ in range(3)]
    with Socket(north.at(second_node.url)) as sock:
        for game in games:
            sock.ask("follow", game)
            reset = sock.pushed()
            assert (reset["kind"], reset["view"]) == ("reset", north.get(game))
        sock.ask("unfollow", games[0])
        sock.ask("follow", games[1], after=reset["seq"])
        for game in games:
            east.move(game, "flip")
        assert {sock.pushed()["game"] for _ in "ab"} == set(map(id_of, games[1:]))
        assert sock.all_pushed() == []


def test_requests_sent_ahead_apply_in_order_at_each_game(north, east):
    games = [north.started("nertz", east) for _ in range(2)]
    first = north.get(games[0])["seq"]
    with Socket(north, hello=False) as sock:
        sock.send("hello", token=north.token)
        sent = [
            sock.send("move", game, move=FLIP | {"if_seq": first + n})
            for n in range(40)
            for game in games
        ]
        assert [sock.answer(each)["seq"] for each in sent] == sorted(
            2 * list(range(first + 1, first + 41))
        )


def test_a_key_has_one_effect_on_any_socket_and_over_rest(north, east, game, second_node):
    other_game = north.started("nertz", east)
    with Socket(north) as one, Socket(north.at(second_node.url)) as two, Socket(east) as rival:
        seq = one.move(game, "flip", key="k")["seq"]
        assert rival.move(game, "flip", key="k")["seq"] == seq + 1
        assert two.move(game, "flip", key="k")["seq"] == seq
        assert north.post(f"{game}/moves", FLIP, key="k")["seq"] == seq
        over_rest = north.post(f"{game}/moves", FLIP, key="r")["seq"]
        assert one.move(game, "flip", key="r")["seq"] == over_rest == north.get(game)["seq"]
        assert one.move(other_game, "flip", key="k")["seq"] == north.get(other_game)["seq"] == seq
        ace = {"type": "play", "card": "AS", "from": "nertz", "to": "foundation"}
        assert one.ask("move", game, 422, move=ace, key="k")["code"] == "idempotency_key_reused"
        one.move(game, "flip", key="s")
        assert north.post(f"{game}/moves", {"type": "stuck"}, 422, key="s")["field"]


def test_a_refusal_is_the_problem_that_rest_gives(north, south, nobody, game):
    for client, path, move in [
        (north, game, {"type": "flop"}),
        (north, game, FLIP | {"if_seq": 1}),
        (south, game, FLIP),
        (nobody, game, FLIP),
        (north, "/v1/games/gone", FLIP),
    ]:
        problem = client.send("POST", f"{path}/moves", move).json()
        with Socket(client) as sock:
            assert sock.ask("move", path, problem["status"], move=move) == problem


@pytest.mark.parametrize(
    ("sent", "echo", "status", "field"),
    [
        ("{", None, 400, None),
        ("[]", None, 422, "body"),
        ('{"op": "ping"}', None, 422, "id"),
        ('{"op": "ping", "id": true}', None, 422, "id"),
        ('{"op": "ping", "id": 1e999}', None, 422, "id"),
        ('{"op": "pong", "id": "\\ud800"}', "\ud800", 422, "op"),
        ('{"op": "hello", "id": 1.5}', 1.5, 400, None),
        ('{"op": "follow", "id": 0}', 0, 422, "game"),
        ('{"op": "follow", "id": 0, "game": ""}', 0, 422, "game"),
        ('{"op": "follow", "id": 0, "game": "g", "view": true}', 0, 422, "view"),
        ('{"op": "follow", "id": 0, "game": "g", "with": ["all"]}', 0, 422, "with"),
        ('{"op": "follow", "id": 0, "game": "g", "ticket": "t"}', 0, 401, None),
        ('{"op": "move", "id": 0, "game": "g", "move": "flip"}', 0, 422, "move"),
        ('{"op": "move", "id": 0, "game": "g", "move": {}, "key": ""}', 0, 422, "key"),
        ('{"op": "move", "id": 0, "game": "g", "move": {}, "kee": "k"}', 0, 422, "kee"),
    ],
)
def test_bad_input_gets_one_answer_and_the_socket_goes_on(north, sent, echo, status, field):
    with Socket(north) as sock:
        sock.wire.send(sent)
        problem = sock.answer(echo)["problem"]
        assert (problem["status"], problem.get("field")) == (status, field)
        assert sock.all_pushed() == []


def test_hello_comes_first_and_needs_a_true_token(north, nobody, game):
    with Socket(nobody, hello=False) as sock:
        assert "hello comes first" in sock.ask("follow", game, 400)["detail"]
        assert sock.ask("hello", status=401, token=north.token + "x")["code"] == "bad_token"
        sock.move(game, "flip", 400)
    assert "WebSocket" in nobody.get("/v1/socket", 400)["detail"]


def test_a_message_may_come_in_fragments_but_not_too_large_or_binary(nobody):
    with Socket(nobody) as sock:
        sock.wire.send(['{"op": "pi', 'ng", "id"', ': "split"}'])
        assert sock.answer("split")["ok"]
        sock.wire.send([" " * body.MOST_BYTES, "{}"])
        assert sock.close_code() == 1009
    with Socket(nobody) as sock:
        sock.wire.send(b"{}")
        assert sock.close_code() == 1003


def test_the_end_of_a_game_is_told(north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT, options={"target_score": 1})
    with Socket(east) as sock:
        sock.ask("follow", game)
        finish_nertz(north, game)
        assert sock.pushed("end") == {"kind": "end", "game": id_of(game)}
        last = sock.all_pushed()[-1]
        assert last["event"]["type"] == "game_finished"
        sock.ask("follow", game, after=last["seq"])
        assert sock.pushed()["kind"] == "end"


@pytest.mark.parametrize("follows", [False, True])
def test_a_socket_closes_when_its_token_is_revoked(north, nobody, game, second_node, follows):
    spare = north.post("/v1/players/me/tokens", status=201)
    phone = Client(second_node.url, spare["token"])
    ticket = phone.post(f"{game}/tickets", status=201)["ticket"]
    with Socket(phone) as lost, Socket(north) as kept, Socket(nobody) as by_ticket:
        by_ticket.ask("follow", game, ticket=ticket)
        assert by_ticket.pushed()["view"] == north.get(game)
        if follows:
            lost.ask("follow", game)
        north.delete(f"/v1/players/me/tokens/{spare['id']}", 204)
        assert lost.close_code() == 1008
        assert by_ticket.pushed()["kind"] == "end"
        kept.move(game, "flip")


def test_those_who_stall_are_dropped_and_delay_nobody(north, game):
    address = urlsplit(north.base)
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.connect((address.hostname, address.port))
    with line, Socket(north) as mover, Socket(north, hello=False) as silent:
        line.sendall(
            b"GET /v1/socket HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: Y2FyZHRhYmxlLXRlc3RzIQ==\r\n\r\n"
        )
        assert line.recv(4096).startswith(b"HTTP/1.1 101")
        follow = {"op": "follow", "id": 2, "game": id_of(game), "views": True}
        for request in ({"op": "hello", "id": 1}, follow):
            data = json.dumps(request).encode()
            line.sendall(bytes([0x81, 0x80 | len(data), 0, 0, 0, 0]) + data)
        mover.ask("follow", game)
        last = [mover.send("move", game, move=FLIP) for _ in range(600)][-1]
        seq = mover.answer(last)["seq"]
        while mover.pushed()["seq"] < seq:
            pass

        def is_dropped():
            try:
                line.send(bytes([0x8A, 0x80, 0, 0, 0, 0]))
            except OSError:
                return True

        eventually(is_dropped)
        assert silent.close_code() == 1008


def test_notices_resume_from_their_cursor(north, east, nobody, second_node):
    with Socket(east.at(second_node.url)) as sock, Socket(nobody) as spectator:
        spectator.ask("notices", status=401)
        assert sock.ask("notices", status=422, after="soon")["field"] == "after"
        cursor = sock.ask("notices", after="now")["next"]
        north.started("nertz", east)
        told = [sock.pushed()["notice"] for _ in "ab"]
        assert told == east.get("/v1/players/me/notices", after=cursor)["notices"]
        sock.ask("notices", after=told[0]["id"])
        assert sock.pushed() == {"kind": "notice", "notice": told[1]}
        sock.ask("notices", status=422, after="soon")
        again = north.started("nertz", east)
        assert sock.pushed()["notice"]["game"] == id_of(again)


def test_a_server_that_stops_says_so_and_ends_no_game(north, game, redis_server):
    with processes.api(redis_server.url) as node, Socket(north.at(node.url)) as sock:
        sock.ask("follow", game, after=north.get(game)["seq"])
        node.stop(signal.SIGTERM)
        assert sock.close_code() == 1001
        assert not any("kind" in message for message in sock.traffic)


@pytest.mark.parametrize("length", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_text_frame_is_what_the_library_would_send(length):
    text = b"x" * length
    assert wire.text_header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)
