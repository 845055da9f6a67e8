"""What is compressed and what is not, as the bytes are on the wire."""

import gzip
import json
import zlib

import pytest

from service.api.compression import LEAST_BYTES, MOST_PADDING, Compressed
from tests.support.client import Client


def wire(client, path, accept="gzip", method="GET", body=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers["Accept-Encoding"] = accept
    with client.send(method, path, body, headers=headers, stream=True) as answer:
        answer.data = answer.raw.read(decode_content=False)
    return answer


@pytest.fixture(scope="module")
def finished(server):
    """Long enough for its export to be sent in several pieces."""
    north = Client(server.url).player("Zoë")
    options = {"rounds": 4, "break_seconds": 0}
    game = north.started("rummy", bots=4, sit=False, options=options, entropy="sälz")
    assert north.until_ended(game)["seq"] > 200
    return game


FILES = ["/static/main.js", "/static/ui/base.css", "/docs/swagger-ui-bundle.js", "/openapi.yaml"]


@pytest.mark.parametrize("path", [*FILES, "/v1/rules", "{}", "{}/replay", "{}/events", "{}/export"])
def test_a_large_answer_is_the_same_bytes_compressed(nobody, finished, path):
    plain, packed = (wire(nobody, path.format(finished), each) for each in ("identity", "gzip"))

    assert "Content-Encoding" not in plain.headers
    assert packed.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.data) == plain.data
    assert len(packed.data) < len(plain.data) / (10 if "replay" in path else 1.5)
    assert plain.headers["Vary"] == packed.headers["Vary"] == "Accept-Encoding"
    assert plain.headers["Content-Type"] == packed.headers["Content-Type"]
    length = None if "export" in path else str(len(packed.data))
    assert packed.headers.get("Content-Length") == length


@pytest.mark.parametrize("path", [*FILES, "{}"])
def test_each_encoding_has_its_etag_and_is_revalidated_by_it(nobody, finished, path):
    path = path.format(finished)
    strong, weak = (wire(nobody, path, each).headers["ETag"] for each in ("identity", "gzip"))
    assert weak == f"W/{strong}"
    for tag in strong, weak:
        again = wire(nobody, path, If_None_Match=tag)
        assert (again.status_code, again.data, again.headers["ETag"]) == (304, b"", tag)
        assert again.headers["Vary"] == "Accept-Encoding"
    assert wire(nobody, path, If_None_Match='W/"other"').status_code == 200


@pytest.mark.parametrize(
    ("accept", "encoding"),
    [
        ("gzip, deflate, br, zstd", "gzip"),
        ("GZIP", "gzip"),
        ("*", "gzip"),
        ("br;q=1.0, gzip;q=0.5", "gzip"),
        ("gzip;q=0", None),
        ("*, gzip;q=0", None),
        ("identity, gzip;q=0.1", None),
        ("br", None),
        ("gzip;q=much", None),
        ("", None),
    ],
)
def test_the_clients_preference_is_followed(nobody, accept, encoding):
    assert wire(nobody, "/v1/rules", accept).headers.get("Content-Encoding") == encoding


def test_small_answers_errors_and_ranges_go_as_they_are(nobody):
    assert json.loads(wire(nobody, "/healthz").data) == {"status": "ok"}
    assert json.loads(wire(nobody, "/v1/nothing").data)["status"] == 404
    css = wire(nobody, "/static/ui/base.css", "identity").data
    part = wire(nobody, "/static/ui/base.css", Range="bytes=10-2009")
    assert (part.status_code, part.data) == (206, css[10:2010])


@pytest.mark.parametrize("route", ["stream", "spectate"])
def test_an_event_stream_is_never_compressed(nobody, finished, route):
    answer = wire(nobody, f"{finished}/{route}?after=0")
    assert "Content-Encoding" not in answer.headers
    assert answer.data.startswith(b"retry:")


def test_a_move_and_a_players_view_are_never_compressed(north, east, south):
    game = north.started("nertz", east, south)
    moved = wire(north, f"{game}/moves", method="POST", body={"type": "flip"})
    for answer in moved, wire(north, game):
        assert len(answer.data) > LEAST_BYTES
        assert "invite" in json.loads(answer.data)


def test_a_players_compressed_answer_has_a_size_that_varies_by_chance(north, east):
    replay = f"{north.started('rummy', east)}/replay"
    answers = [wire(north, replay).data for _ in range(12)]
    sizes = sorted(set(map(len, answers)))
    assert len(set(map(gzip.decompress, answers))) == 1
    assert len(sizes) > 3
    assert sizes[-1] - sizes[0] <= MOST_PADDING + 1


class Body:
    """A streamed answer that fails after its first piece."""

    closed = False

    def __iter__(self):
        yield bytes(range(256)) * 100
        raise ConnectionError

    def close(self):
        self.closed = True


def test_a_streamed_answer_that_fails_is_closed_and_never_looks_whole():
    body, sent = Body(), []

    def app(_environ, start_response):
        start_response("200 OK", [("Content-Type", "application/json")])
        return body

    environ = {"REQUEST_METHOD": "GET", "PATH_INFO": "/v1/any", "HTTP_ACCEPT_ENCODING": "gzip"}
    pieces = Compressed(app)(environ, lambda *_: None)
    with pytest.raises(ConnectionError):
        sent.extend(pieces)
    pieces.close()

    unpacker = zlib.decompressobj(wbits=31)
    unpacker.decompress(b"".join(sent))
    assert (bool(sent), unpacker.eof, body.closed) == (True, False, True)
