import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.examples.gateway import Gateway
from tests.support.positions import ACE_AND_OUT, BLOCKED, GOING_OUT, finish_nertz, go_out
from tests.support.processes import eventually

EXAMPLES = Path(__file__).parents[2] / "examples"


@contextmanager
def example(name, *args):
    command = [sys.executable, EXAMPLES / name, *args]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def losing_one_answer(base):
    """A proxy that lets the first move through, and hangs up in place of its answer."""
    target, lost = urlsplit(base), []

    def relay(client):
        with (
            client,
            socket.create_connection((target.hostname, target.port)) as upstream,
            suppress(OSError),
        ):
            doomed = threading.Event()
            threading.Thread(target=answer, args=(upstream, client, doomed), daemon=True).start()
            while data := client.recv(65536):
                if b"/moves " in data and not lost:
                    lost.append(data)
                    doomed.set()
                upstream.sendall(data)

    def answer(upstream, client, doomed):
        with suppress(OSError):
            while (data := upstream.recv(65536)) and not doomed.is_set():
                client.sendall(data)
            client.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}", lost


@pytest.mark.parametrize(
    ("name", "options"), [("nertz", {"nertz_size": 3}), ("rummy", {"rounds": 2})]
)
def test_the_bot_plays_a_whole_game_and_survives_a_lost_answer(north, name, options):
    game = north.make_table(name, options | {"open": False}, sit=False)
    lobby = north.post(f"{game}/bots", {"delay_ms": 0 if name == "rummy" else 50})
    with (
        losing_one_answer(north.base) as (proxy, lost),
        example("bot.py", proxy, lobby["id"], lobby["invite"]) as bot,
    ):
        north.get(f"{game}/events", after=lobby["seq"], wait=50)
        north.post(f"{game}/start")
        assert bot.communicate(timeout=100)[0].startswith("finished")
    assert lost
    assert any(e["by"]["kind"] == "player" and e["by"]["seat"] == 1 for e in north.events(game))


def test_the_spectator_prints_every_event_and_stops_at_the_end(north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    with example("spectator.py", north.base, game.rpartition("/")[2]) as spectator:
        first = spectator.stdout.readline()
        last = finish_nertz(north, game)["seq"]
        lines = [first, *spectator.stdout]
        assert spectator.wait(30) == 0
    assert [int(line.split()[0]) for line in lines] == list(range(1, last + 1))
    assert lines[-1].split(maxsplit=1)[1] == "North wins with a total of 1.\n"


def test_the_bot_waits_out_a_proxys_errors_and_half_an_answer(north):
    game = north.make_table("rummy", {"rounds": 1}, sit=False)
    lobby = north.post(f"{game}/bots", {"delay_ms": 0})
    with (
        Gateway(north.base, "/moves", [502, 503, "cut"]) as gateway,
        example("bot.py", gateway.url, lobby["id"], lobby["invite"]) as bot,
    ):
        north.get(f"{game}/events", after=lobby["seq"], wait=50)
        north.post(f"{game}/start")
        assert bot.communicate(timeout=100)[0].startswith("finished")
    assert gateway.faults == []


def test_the_spectator_resumes_after_a_proxys_errors(north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    with (
        Gateway(north.base, "/spectate") as gateway,
        example("spectator.py", gateway.url, game.rpartition("/")[2]) as spectator,
    ):
        first = spectator.stdout.readline()
        gateway.restart(502, 503)
        last = finish_nertz(north, game)["seq"]
        lines = [first, *spectator.stdout]
        assert spectator.wait(30) == 0
    assert [int(line.split()[0]) for line in lines] == list(range(1, last + 1))
    assert gateway.faults == []


def test_one_program_plays_all_of_an_accounts_games_and_joins_a_rematch(north, east):
    def against_a_bot(name, position, options):
        return east.started(name, bots=1, position=position, options=options)

    ace = {"layouts": [{"nertz": ["AS"]}, BLOCKED]}
    games = [against_a_bot("nertz", ace, {"target_score": None})]
    with example("all_games.py", east.base, east.token) as player:
        assert player.stdout.readline() == "following\n"
        games.append(against_a_bot("rummy", GOING_OUT, {"rounds": 1}))
        games.append(north.started("rummy", east, position=GOING_OUT, options={"rounds": 1}))
        go_out(north, games[2])
        assert {"/v1/games/" + player.stdout.readline().split()[1] for _ in games} == set(games)
        lobby = north.post(f"{games[2]}/rematch")
        eventually(lambda: east.get(f"/v1/games/{lobby['id']}")["you"] == 1)
