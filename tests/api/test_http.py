"""HTTP as clients other than `requests` speak it, and as it breaks."""

import json
import socket
from contextlib import contextmanager
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from tests.support.processes import PATIENCE

NAME = b'{"name": "North"}'
SIGN_UP = b"POST /v1/players HTTP/1.1\r\nHost: x\r\n"
SIZED = b"Content-Length: %d\r\n\r\n%b" % (len(NAME), NAME)
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\n\r\n" % (len(NAME), NAME)
H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


@contextmanager
def connected(server):
    address = urlsplit(server.url)
    with socket.create_connection((address.hostname, address.port), PATIENCE) as raw:
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield raw


def answer(raw):
    response = HTTPResponse(raw)
    response.begin()
    return response.status, json.loads(response.read())


def everything(raw):
    return b"".join(iter(lambda: raw.recv(65536), b""))


@pytest.mark.parametrize("route", ["seats", "bots", "start"])
@pytest.mark.parametrize(
    "framing",
    [b"Content-Length: 20\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n"],
    ids=["length", "chunks"],
)
def test_a_body_that_is_cut_short_does_nothing(server, north, east, route, framing):
    game = north.make_table("rummy")
    before = north.post(f"{game}/bots")["seq"]
    token = (east if route == "seats" else north).token
    with connected(server) as raw:
        raw.sendall(f"POST {game}/{route} HTTP/1.1\r\nAuthorization: Bearer {token}\r\n".encode())
        raw.sendall(framing)
        raw.shutdown(socket.SHUT_WR)
        status, problem = answer(raw)
    assert (status, "ended before it was whole" in problem["detail"]) == (400, True)
    assert north.get(game)["seq"] == before


@pytest.mark.parametrize("body", [SIZED, CHUNKED], ids=["length", "chunks"])
@pytest.mark.parametrize("offer", [b"", H2C], ids=["plain", "offers HTTP/2"])
@pytest.mark.parametrize("step", [1, 1000], ids=["byte by byte", "at once"])
def test_a_request_is_read_however_it_arrives(server, body, offer, step):
    data = SIGN_UP + offer + body
    with connected(server) as raw:
        for _ in range(2):
            for start in range(0, len(data), step):
                raw.sendall(data[start : start + step])
            status, player = answer(raw)
            assert (status, player["name"]) == (201, "North")


def test_requests_that_are_sent_ahead_are_answered_in_order_after_a_half_close(server):
    with connected(server) as raw:
        raw.sendall(HEALTH + SIGN_UP + SIZED + b"HEAD /nope HTTP/1.1\r\n\r\n" + HEALTH)
        raw.shutdown(socket.SHUT_WR)
        parts = everything(raw).split(b"HTTP/1.1 ")[1:]
    assert [part[:3] for part in parts] == [b"200", b"201", b"404", b"200"]
    assert parts[2].endswith(b"\r\n\r\n")


def test_a_client_that_waits_for_leave_to_send_its_body_gets_it(server):
    with connected(server) as raw:
        raw.sendall(SIGN_UP + b"Expect: 100-continue\r\n" + SIZED.removesuffix(NAME))
        assert raw.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        raw.sendall(NAME)
        assert answer(raw)[0] == 201


def test_an_http_1_0_proxy_gets_a_stream_with_no_chunks(server, north):
    game = north.make_table("rummy")
    north.delete(f"{game}/seats/0")
    with connected(server) as raw:
        raw.sendall(f"GET {server.url}{game}/spectate?after=0 HTTP/1.0\r\n\r\n".encode())
        head, _, body = everything(raw).partition(b"\r\n\r\n")
    assert b"Connection: close" in head
    assert body.startswith(b"retry: 1000")
    assert b"game_abandoned" in body
    assert b"\r" not in body


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"\x16\x03\x01\x02\x00", 400, "not HTTP"),
        (b"GET /" + b"a" * 5000 + b" HTTP/1.1\r\n\r\n", 400, "4096"),
        (b"GET / HTTP/1.1\r\nA: " + b"a" * 9000 + b"\r\n\r\n", 431, "8192"),
        (b"GET / HTTP/1.1\r\nA: " + b"a" * 100_000, 431, "8192"),
        (b"GET / HTTP/1.1\r\n" + b"A: a\r\n" * 101 + b"\r\n", 431, "100 headers"),
        (SIGN_UP + b"Content-Length: 3\r\n" + CHUNKED, 400, "not HTTP"),
        (SIGN_UP + b"Content-Length: 3\r\n" + SIZED, 400, "not HTTP"),
        (SIGN_UP + H2C + b"Content-Length: 3\r\n" + CHUNKED, 400, "not HTTP"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_is_no_request_gets_its_cause_and_ends_the_connection(server, data, status, cause):
    with connected(server) as raw:
        raw.sendall(data)
        got, problem = answer(raw)
        assert (got, problem["code"]) == (status, "bad_request")
        assert cause in problem["detail"]
        assert everything(raw) == b""


def test_an_underscore_does_not_pass_for_a_hyphen(nobody):
    answered = nobody.send("GET", "/healthz", headers={"X_Request_Id": "mine"})
    assert answered.headers["X-Request-Id"] != "mine"


@pytest.mark.parametrize(
    "headers",
    [b"Host: a..b\r\n", b"Host: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"],
    ids=["odd host", "websocket"],
)
def test_a_route_depends_on_the_path_and_the_method_alone(server, headers):
    with connected(server) as raw:
        raw.sendall(b"GET /healthz HTTP/1.1\r\n%b\r\n" % headers)
        assert answer(raw)[0] == 200
