"""A client that openapi-python-client generates from the spec, against a real server."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import httpx
import pytest

from tests.support.client import id_of
from tests.support.positions import ACE_AND_OUT, finish_nertz

SPEC = Path(__file__).parents[2] / "openapi.yaml"
PACKAGE = "cardtable_client"


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    # The hooks only format the code.
    (folder / "config.yaml").write_text("post_hooks: []")
    done = subprocess.run(
        [
            *(sys.executable, "-m", "openapi_python_client", "generate", "--path", SPEC),
            *("--meta", "none", "--output-path", folder / PACKAGE, "--fail-on-warning"),
            *("--config", folder / "config.yaml"),
        ],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return import_module(f"{PACKAGE}.models")


def client_of(player, **httpx_args):
    kind = import_module(PACKAGE).AuthenticatedClient
    return kind(
        player.base,
        player.token,
        raise_on_unexpected_status=True,
        httpx_args={"trust_env": False, **httpx_args},
    )


def call(client, operation, *path, **arguments):
    module = import_module(f"{PACKAGE}.api.{operation}")
    return module.sync_detailed(*path, client=client, **arguments).parsed


@pytest.mark.parametrize(
    ("name", "options"),
    [("nertz", {"nertz_size": 3, "countdown_seconds": 0}), ("rummy", {"rounds": 1})],
)
def test_it_plays_a_whole_game_and_knows_every_event_and_move(models, north, name, options):
    new_game = getattr(models, f"New{name.title()}Game").from_dict
    with client_of(north) as client:
        game = call(
            client, "games.create_game", body=new_game({"game": name, "options": options})
        ).id
        for _ in range(2):
            call(client, "table.add_bot", game, body=models.BotRequest(delay_ms=10))
        call(client, "table.start_game", game)
        while (view := call(client, "games.get_game", game, wait=30)).status != "finished":
            assert models.UnknownMove not in map(type, view.legal_moves)
            for move in view.legal_moves[-1:]:
                answer = call(client, "play.make_move", game, body=move)
                assert isinstance(answer, models.MoveResult) or answer.status == 409

        events = []
        while page := call(client, "watching.list_events", game, after=len(events)).events:
            events += page
        assert models.UnknownEvent not in map(type, events)
        assert events[-1].totals == [seat.total for seat in view.seats]
        assert call(client, "history.replay_game", game).frames[0].event == events[0]
        assert call(client, "history.audit_game", game).ok
        assert isinstance(call(client, "history.export_game", game), models.Export)
        assert isinstance(call(client, "games.get_rules"), models.Rules)
        assert [each.id for each in call(client, "players.list_my_games").games] == [game]
        assert "cardtable_moves_total" in call(client, "operations.get_metrics")


@pytest.mark.parametrize("operation", ["stream_game", "spectate_game"])
def test_a_stream_route_gives_the_text_of_an_ended_game(models, north, east, operation):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    last = finish_nertz(north, game)["seq"]
    with client_of(north) as client:
        text = call(client, f"watching.{operation}", id_of(game), after=0, views=True)
        assert call(client, f"watching.{operation}", id_of(game), after=last) is None

    data = [line[6:] for line in text.splitlines() if line.startswith("data: ")]
    frames = [models.Frame.from_dict(json.loads(each)) for each in data]
    assert [frame.seq for frame in frames] == list(range(1, last + 1))
    assert isinstance(frames[-1].event, models.GameFinished)


def test_a_live_stream_is_read_through_its_httpx_client(models, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    with (
        client_of(north) as client,
        client.get_httpx_client().stream("GET", f"{game}/stream") as stream,
    ):
        data = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        assert models.Reset.from_dict(next(data)).view.status == "playing"
        north.move(game, "flip")
        assert isinstance(models.Frame.from_dict(next(data)).event, models.Flipped)


def test_it_reads_past_what_a_later_version_adds(models, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    view, page = north.get(game), north.get(f"{game}/events")
    move, event = {"type": "juggle", "balls": 3}, page["events"][-1] | {"type": "juggled"}
    later = {
        game: view | {"legal_moves": [move, {"type": "flip"}], "weather": "fine"},
        f"{game}/events": page | {"events": [event, page["events"][0] | {"weather": "fine"}]},
        f"{game}/moves": north.move(game, "call_nertz", 409) | {"code": "too_many_balls"},
    }

    def answer(request):
        body = later[request.url.path]
        return httpx.Response(409 if "code" in body else 200, json=body)

    with client_of(north, transport=httpx.MockTransport(answer)) as client:
        moves = call(client, "games.get_game", id_of(game)).legal_moves
        events = call(client, "watching.list_events", id_of(game)).events
        refusal = call(client, "play.make_move", id_of(game), body=moves[0])

    assert list(map(type, moves)) == [models.UnknownMove, models.NertzFlip]
    assert list(map(type, events)) == [models.UnknownEvent, models.TableOpened]
    assert moves[0].to_dict() == move
    assert (events[0].type_, events[0].seq) == ("juggled", event["seq"])
    assert refusal.code == "too_many_balls"
