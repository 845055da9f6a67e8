"""openapi.yaml is current and valid, and what the server really sends is in it."""

import dataclasses
import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator, ValidationError
from msgspec import Struct
from openapi_spec_validator import validate

from service.api.openapi import outputs
from service.api.openapi.document import as_yaml
from service.api.openapi.naming import pascal_case
from service.api.routes.registry import ALL_ROUTES
from service.app import errors
from service.app.log import chain
from service.app.streaming.frames import Rendering
from service.games.game import BoardEvent, BoardView
from service.games.registry import GAMES
from service.table import commands
from service.table.audience import Audience
from service.table.commands import AskUndo, Leave, Pause, Unpause, Vote
from tests.support.driver import Driver

TEXT = (Path(__file__).parents[2] / "openapi.yaml").read_text()
SPEC = yaml.load(TEXT, yaml.CSafeLoader)
COMPONENTS = SPEC["components"]
OPERATIONS = [operation for path in SPEC["paths"].values() for operation in path.values()]
ANSWERS = [
    answer.schema
    for group in ALL_ROUTES
    for route in group.routes
    for answer in route.answers.values()
    if isinstance(answer.schema, type)
]


def check(schema, value):
    schema = {"$ref": f"#/components/schemas/{schema}"} if isinstance(schema, str) else schema
    Draft202012Validator(schema | {"components": COMPONENTS}).validate(value)


def check_exactly(name, value):
    """Also that the spec names every field that is sent."""
    check(name, value)
    assert value.keys() <= COMPONENTS["schemas"][name]["properties"].keys()


def test_the_file_is_not_stale(nobody):
    assert as_yaml() == TEXT, "run `make openapi`"
    assert nobody.send("GET", "/openapi.yaml").content.decode() == TEXT


def test_it_is_valid_openapi_with_an_id_for_every_operation():
    validate(SPEC)
    ids = {operation["operationId"] for operation in OPERATIONS}
    assert len(ids) == sum(len(group.routes) for group in ALL_ROUTES)


def test_a_new_game_that_reuses_names_changes_no_other_schema(monkeypatch):
    class HandView(Struct):
        size: int

    class Seat(Struct):
        hand: HandView

    class Board(BoardView, frozen=True, tag="old_maid"):
        seats: tuple[Seat, ...]

    class Drew(BoardEvent, frozen=True):
        hand: HandView

    before = outputs.schemas(ANSWERS, ())
    game = dataclasses.replace(
        GAMES["rummy"], name="old_maid", board_view=Board, events={Drew: Drew}
    )
    monkeypatch.setitem(GAMES, game.name, game)
    after = outputs.schemas(ANSWERS, {"OldMaidSeat"})

    changed = {name for name in before if after[name] != before[name]}
    assert changed - {"UnknownEvent"} == {"Board", "Event"}
    added = {f"OldMaid{name}" for name in ("HandView", "SeatView", "Board", "Drew", "Event")}
    assert after.keys() - before.keys() == added
    assert after["OldMaidDrew"]["properties"]["hand"]["$ref"].endswith("/OldMaidHandView")


def test_every_example_fits_its_schema():
    for name, example in COMPONENTS["examples"].items():
        check(name, example["value"])
    for body in (
        operation["requestBody"] for operation in OPERATIONS if "requestBody" in operation
    ):
        check(
            body["content"]["application/json"]["schema"],
            body["content"]["application/json"]["example"],
        )


def test_every_error_code_is_listed():
    kinds = [
        errors.ErrorCode,
        commands.TableError,
        *(game.refusals for game in GAMES.values()),
    ]
    listed = COMPONENTS["schemas"]["ErrorCode"]["anyOf"][0]["enum"]
    assert {code.value for kind in kinds for code in kind} == set(listed)


@pytest.mark.parametrize("game", GAMES)
def test_every_event_view_and_legal_move_of_a_game_fits_the_spec(game):
    table = Driver(game).start(humans=2, bots=1)
    for _ in range(30):
        # A short round could be over by then, and an undo needs one that is running.
        kept = len(table.steps)
        if table.play(1).table.status != "playing":
            del table.steps[kept:]
            break
    table.do(0, Pause())
    table.do(0, Unpause())
    undo = table.table.seq + 1
    table.do(0, AskUndo(table.table.current.first_seq))
    table.do(1, Vote(undo, approve=True))
    table.do(1, Leave(1))
    table.play()
    events = {
        tag: reference.rpartition("/")[2]
        for family in ("Table", pascal_case(game))
        for tag, reference in COMPONENTS["schemas"][f"{family}Event"]["discriminator"][
            "mapping"
        ].items()
    }
    one_of_each = {type(link.record.event): link for link in chain.extend(None, table.steps)[0]}
    assert len(one_of_each) > 10
    assert one_of_each.keys() & GAMES[game].events.keys()
    for link in one_of_each.values():
        for audience in (Audience(), Audience("p0"), Audience("p0", reach="all")):
            event = json.loads(Rendering(link).event(audience, text=audience.reach == "all"))
            check("Event", event)
            check_exactly(events[event["type"]], event)
            view = json.loads(Rendering(link).view(audience))
            check_exactly("View", view)
            for move in view["legal_moves"]:
                check(f"{pascal_case(game)}Move", move)


@pytest.mark.parametrize(("union", "known"), [("Event", "played"), ("Move", "play")])
def test_an_unknown_type_fits_and_a_malformed_known_one_does_not(union, known):
    by = {"kind": "clock", "seat": None, "player": None}
    shared = {"seq": 1, "at": "2026-03-01T18:04:11.520Z", "command": "c", "by": by, "more": False}
    check(union, shared | {"type": "juggle", "balls": 3})
    for malformed in (shared | {"type": known}, shared):
        with pytest.raises(ValidationError):
            check(union, malformed)


def test_the_released_names_are_kept():
    released = json.loads(Path(__file__).with_name("released_names.json").read_text())
    routes = {
        operation["operationId"]: f"{method.upper()} {path}"
        for path, methods in SPEC["paths"].items()
        for method, operation in methods.items()
    }
    assert released["operations"].items() <= routes.items()
    assert set(released["schemas"]) <= COMPONENTS["schemas"].keys()
