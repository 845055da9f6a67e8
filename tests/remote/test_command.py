"""What `cardtable bot` says when it cannot play, and its parts that no game reaches quickly."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.remote.in_process import client_of
from tests.remote.running import FUNCTION, Bot, environment
from tests.support.client import Client as Player
from tests.support.positions import ACE_AND_OUT
from tests.support.processes import cardtable
from workers.remote import client, duties, function_process
from workers.remote.client import Client, Refused, base_url
from workers.remote.function_process import Fault, FunctionProcess
from workers.remote.seat import Seat


def test_a_start_that_fails_names_the_cause(server, north, tmp_path):
    def refusal(status, *flags, function=FUNCTION):
        options = {"env": environment(tmp_path), "cwd": tmp_path}
        done = cardtable("bot", function, "--url", server.url, *flags, **options)
        assert done.returncode == status
        return done.stderr

    assert "there is no module absent" in refusal(2, function="absent:choose")
    assert not list(tmp_path.rglob("*.token"))
    assert "no cardtable API at" in refusal(1, "--url", f"{server.url}/games")
    (tmp_path / "mine").write_text(north.token)
    assert "is a person's" in refusal(1, "--token-file", "mine")
    with Bot(server.url, tmp_path, "--plays", "rummy", "--token-file", "bot") as bot:
        assert "runs already" in refusal(1, "--token-file", "bot")
        Player(server.url, (tmp_path / "bot").read_text().strip()).delete("/v1/players/me", 204)
        bot.expect("Error: This token .* The token is the one in bot. Remove that file")


@pytest.mark.parametrize(
    "text", ["", "cards.example", "ftp://a", "http://", "http://a:x", "http://u:p@a", "http://a?b"]
)
def test_an_address_is_a_servers_and_no_more(text):
    assert base_url("HTTP://Cards.Example:81/Root/") == "http://cards.example:81/Root"
    with pytest.raises(ValueError):
        base_url(text)


def test_the_client_waits_as_it_is_told_and_follows_no_redirect(monkeypatch):
    """Once the server has answered, a proxy's own answer means that the server is away."""
    answers = [(301, ""), (429, "7"), (503, "1"), (200, ""), (404, ""), (302, ""), (200, "")]
    asked, slept, said = [], [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append((self.path, self.headers["Idempotency-Key"]))
            status, wait = answers.pop(0)
            self.send_response(status)
            self.send_header("Retry-After", wait)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(b"{}")

    monkeypatch.setattr(client, "time", type("Clock", (), {"sleep": slept.append}))
    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        caller = Client(f"http://127.0.0.1:{mock.server_port}/cards", said.append)
        with pytest.raises(Refused, match="answered 301"):
            caller.ask("POST", "/v1/games")
        assert caller.ask("POST", "/v1/games") == caller.ask("POST", "/v1/games") == {}
        mock.shutdown()
    assert [int(seconds) for seconds in slept] == [7, 1, 0, 0]
    assert asked[1] == asked[2] == asked[3] != asked[4] == asked[6]
    assert said[-2].endswith("answered 404 Not Found. Trying again.")
    assert {path for path, _ in asked} == {"/cards/v1/games"}


def test_a_function_that_never_answers_is_ended(tmp_path, monkeypatch):
    (tmp_path / "endless.py").write_text("def choose(view):\n    __import__('time').sleep(120)\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(function_process, "MOST_SECONDS", 0.05)
    monkeypatch.setattr(function_process.child, "GRACE_SECONDS", 0)
    function = FunctionProcess("endless:choose")
    with pytest.raises(Fault, match="endless:choose gave no move within"):
        function.ask({}, [])
    assert not function.alive


def test_a_pause_that_came_and_went_is_no_fault_of_the_function(north, account, function):
    game, said = north.started("nertz", account, position=ACE_AND_OUT), []

    def choose(_view):
        north.post(f"{game}/pause")
        return {"type": "stuck"}

    def spend(_host, command):
        if command:
            north.delete(f"{game}/pause")
        return 0

    function.choose, caller = choose, client_of(account)
    seat = Seat(caller, FUNCTION, account.id, account.get(game), say=said.append, spend=spend)
    seat._act()
    caller.close()
    assert [each["type"] for each in north.events(game)[-2:]] == ["paused", "unpaused"]
    assert not said


def test_it_ends_no_pause_that_protects_a_person(nobody, north):
    bot = nobody.player("Counter", plays=["nertz"])
    game = north.started("nertz", bot)
    view = bot.get(game)
    assert duties.pace_seconds(view) == 1.7
    assert duties.duty(view | {"paused": True, "pause_reason": "idle_round"}, bot.id) is None
