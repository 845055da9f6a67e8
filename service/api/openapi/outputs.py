"""The schemas of what the server sends, from the types that it encodes."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from msgspec.json import schema_components

from service.api import problems
from service.api.openapi.naming import REF, Json, ref, tagged, title_of
from service.app import errors
from service.app.frames import Envelope
from service.games.game import Event
from service.games.registry import GAMES
from service.table import commands, show

_NULL = {"type": "null"}
_SEQ = {"type": "integer"}


def error_codes() -> dict[str, list[str]]:
    groups: dict[str, Iterable[StrEnum]] = {
        "Requests": [*problems.Why, *errors.Why],
        "The table": commands.Why,
        **{game.title: game.refusals for game in GAMES.values()},
    }
    return {title: [code.value for code in codes] for title, codes in groups.items()}


def schemas(answers: Iterable[type]) -> Json:
    families = {"Table": list(show.SHOWN.values())}
    families |= {title_of(game): list(game.events.values()) for game in GAMES.values()}
    events = [kind for family in families.values() for kind in family]
    boards = [game.board_view for game in GAMES.values()]
    kinds = [*events, *boards, *answers, Envelope, problems.ProblemDocument]
    refs, found = schema_components(kinds, ref_template=REF)
    names = {kind: each["$ref"].rpartition("/")[2] for kind, each in zip(kinds, refs, strict=True)}

    envelope = found.pop("Envelope")
    for title, family in families.items():
        members = {_tag(kind): _event(found, names[kind], kind, envelope) for kind in family}
        found[f"{title}Event"] = tagged("type", members)
    found["Event"] = {
        "description": envelope["description"] + " Ignore types that you do not know.",
        "anyOf": [ref(f"{title}Event") for title in families],
    }
    found["Board"] = tagged("game", {g.name: names[g.board_view] for g in GAMES.values()})
    _fill_in(found)
    tidied: Json = _tidied(found | _assembled())
    return tidied


def _tag(kind: type[Event]) -> str:
    return str(kind.__struct_config__.tag)


def _event(found: Json, name: str, kind: type[Event], envelope: Json) -> str:
    """Give an event the envelope's fields, and the name of its `type`."""
    schema = found.pop(name)
    schema["properties"] = envelope["properties"] | schema["properties"]
    schema["required"] = envelope["required"] + schema["required"]
    wanted = _tag(kind).title().replace("_", "")
    name = f"{_folder(kind)}{wanted}" if wanted in found else wanted
    found[name] = schema
    return name


def _folder(kind: type) -> str:
    return kind.__module__.split(".")[2].title()


def _fill_in(found: Json) -> None:
    """Where the code has a base class or bytes that are encoded already, name the union."""
    del found["BoardView"], found["Move"]
    view = found["View"]["properties"]
    view["board"] = {"anyOf": [ref("Board"), _NULL]}
    view["legal_moves"]["items"] = ref("Move")
    found["EventPage"]["properties"]["events"]["items"] = ref("Event")
    found["ReplayFrame"]["properties"] |= {"event": ref("Event"), "view": ref("View")}
    found["Option"]["required"] = list(found["Option"]["properties"])
    found["ProblemDocument"]["properties"]["code"] = ref("ErrorCode")


def _assembled() -> Json:
    """The shapes that are spliced together from encoded pieces, and so have no type."""
    codes = error_codes()
    listed = "\n".join(f"- {title}: `{'`, `'.join(group)}`" for title, group in codes.items())
    return {
        "ErrorCode": {
            "description": f"Later versions add codes, so expect others than these.\n\n{listed}",
            "anyOf": [
                {"type": "string", "enum": sorted({c for group in codes.values() for c in group})},
                {"type": "string"},
            ],
        },
        "MoveResult": {
            "description": "The view after a move, with its `command`. A dry run has none.",
            "allOf": [
                ref("View"),
                {"type": "object", "properties": {"command": {"type": "string"}}},
            ],
        },
        "Frame": {
            "type": "object",
            "description": "An event and, with `views=true`, the view just after it.",
            "properties": {"seq": _SEQ, "event": ref("Event"), "view": ref("View")},
            "required": ["seq", "event"],
        },
        "Reset": {
            "type": "object",
            "description": "Forget what you had, and start from this view. "
            "`command` is that of event `seq`.",
            "properties": {"seq": _SEQ, "command": {"type": "string"}, "view": ref("View")},
            "required": ["seq", "command", "view"],
        },
        "Message": {
            "type": "object",
            "description": "One message of a stream. `id` is the `seq`. `data` is a `Reset` if "
            "`event` is `reset`, and otherwise a `Frame`.",
            "properties": {
                "id": {"type": "string"},
                "event": {"type": "string"},
                "data": {
                    "type": "string",
                    "contentMediaType": "application/json",
                    "contentSchema": {"anyOf": [ref("Frame"), ref("Reset")]},
                },
            },
            "required": ["id", "data"],
        },
    }


def _tidied(value: Any) -> Any:
    """Without msgspec's titles, which repeat the names, and with a type for every tag."""
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {k: _tidied(v) for k, v in value.items() if not (k == "title" and isinstance(v, str))}
    if "enum" in kept and all(isinstance(item, str) for item in kept["enum"]):
        return {"type": "string", **kept}
    return kept
