import json
import re
import socket
from urllib.parse import urlsplit

from service.store import keys
from tests.support import processes
from tests.support.client import Client
from tests.support.deployments import LOGIN, PASSWORD, Single
from tests.support.positions import ACE_AND_OUT, finish_nertz

FAILURE = """
import logging
from service.cli import logs
logs.configure("info")
card = "7" + "H"
try:
    try:
        {}[card]
    except KeyError as error:
        raise ValueError(card) from error
except ValueError:
    logging.exception("at %s", "redis://:" + "hidden@host/0?sentinel_password=" + "hidden")
"""


def test_lines_are_json_with_request_ids_and_hold_no_secret(tmp_path):
    with Single(tmp_path) as redis, processes.serve(*redis.flags, "--log-level", "debug") as server:
        north = Client(server.url).player()
        game = north.started("nertz", north.player("East"), position=ACE_AND_OUT)
        ticket = north.post(f"{game}/tickets", status=201)["ticket"]
        invite = north.get(game)["invite"]
        with Client(server.url).stream(f"{game}/stream", ticket=ticket) as stream:
            next(stream)
        north.get(f"/v1/games/{north.token}", 404)
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as raw:
            raw.sendall(f"GET /?ticket={ticket} HTTP/1.1\r\n{north.token}\r\n\r\n".encode())
            assert raw.recv(100).startswith(b"HTTP/1.1 400")
        north.move(game, "play", 409, card="QH", from_="nertz", to="foundation")
        finish_nertz(north, game)
        seed, game_id = north.get(f"{game}/audit")["seed"], game.rpartition("/")[2]
        redis.primary.client.execute_command("SELECT", 3)
        redis.primary.client.xadd(keys.log(game_id), {"h": "QH", "e": seed})
        north.send("GET", game, headers={"X-Request-Id": "mine"})

    ready, *lines = sorted(server.output, key=lambda line: line.startswith("{"))
    assert "is ready" in ready
    lines = [json.loads(line) for line in lines]
    assert all({"at", "level", "logger", "pid", "message"} <= line.keys() for line in lines)
    failure, request = [line for line in lines if line.get("request_id") == "mine"]
    assert f"game {game_id} is damaged" in failure["error"]
    assert (request["route"], request["status"], request["game"]) == (
        "/v1/games/{id}",
        500,
        game_id,
    )
    text = "".join(server.output)
    for secret in (north.token[-32:-22], ticket[-32:], invite, seed, PASSWORD, LOGIN):
        assert secret not in text
    assert not re.search(r"\b(QH|AS)\b", text)


def test_sound_request_logs_nothing_by_default(redis_server):
    with processes.api(redis_server.url) as api:
        Client(api.url).player().make_table("rummy")
    assert len(api.output) == 1


def test_traceback_keeps_its_frames_and_drops_what_the_errors_say():
    command = [processes.command_line()[0], "-c", FAILURE]
    with processes.Process(command=command) as process:
        line = json.loads(process.expect(r"\{.*")[0])
    assert re.fullmatch(r"(?s).*line 10.*ValueError\nfrom.*line 8.*KeyError", line["error"])
    assert line["message"] == "at redis://***@host/0?sentinel_password=***"
