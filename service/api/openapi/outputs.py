"""The schemas of what the server sends, from the types that it encodes."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import Any

from msgspec.json import schema_components

from service.api import problems
from service.api.openapi.naming import (
    REF,
    Json,
    open_union,
    pascal_case,
    ref,
    sent_name,
    tagged,
    title_of,
    unknown,
)
from service.app import errors
from service.app.streaming.frames import Envelope
from service.app.vocabulary import GAMES, SHOWN, AnyGame, Event, TableError

_NULL = {"type": "null"}
_SEQ = {"type": "integer"}


def error_codes() -> dict[str, list[str]]:
    groups: dict[str, Iterable[StrEnum]] = {
        "Requests": errors.ErrorCode,
        "The table": TableError,
        **{game.title: game.refusals for game in GAMES.values()},
    }
    return {title: [code.value for code in codes] for title, codes in groups.items()}


def schemas(answers: Iterable[type], received: Collection[str]) -> Json:
    """`received` holds the names that the schemas of requests have taken."""
    envelope = schema_components([Envelope], ref_template=REF)[1]["Envelope"]
    kinds = [*answers, Envelope, problems.ProblemDocument]
    found, events = _described(SHOWN.values(), kinds, envelope)
    del found["Envelope"]
    found = _renamed(found, {name: pascal_case(tag) for tag, name in events.items()})
    found["TableEvent"] = tagged("type", {tag: pascal_case(tag) for tag in events})
    families = ["Table", *map(title_of, GAMES.values())]
    found["Event"] = {
        "description": envelope["description"] + " Ignore types that you do not know.",
        **open_union((f"{title}Event" for title in families), "UnknownEvent"),
    }
    _fill_in(found)
    found |= _assembled()
    boards = {}
    for game in GAMES.values():
        own, boards[game.name] = _of_game(game, envelope, {*found, *received})
        found |= own
    found["Board"] = tagged("game", boards)
    tags = (tag for title in families for tag in found[f"{title}Event"]["discriminator"]["mapping"])
    found["UnknownEvent"] = unknown("An event", tags, envelope)
    tidied: Json = _tidied(found)
    return tidied


def _of_game(game: AnyGame, envelope: Json, taken: set[str]) -> tuple[Json, str]:
    """A game's schemas, and the name of its board's. Each game is described apart, because
    msgspec renames both of two classes that share a name.
    """
    found, events = _described(game.events.values(), [game.board_view], envelope)
    union = f"{title_of(game)}Event"
    wanted = {name: name for name in found} | {n: pascal_case(tag) for tag, n in events.items()}
    taken, names = {*taken, union, "Board"}, {}
    for old, bare in wanted.items():
        names[old] = sent_name(game, bare)
        # A struct may be both received and sent, and the two schemas differ.
        while names[old] in taken:
            names[old] += "View"
        taken.add(names[old])
    members = {tag: names[name] for tag, name in events.items()}
    board = names[game.board_view.__name__]
    return _renamed(found, names) | {union: tagged("type", members)}, board


def _described(
    events: Iterable[type[Event]], others: Iterable[type], envelope: Json
) -> tuple[Json, dict[str, str]]:
    """The schemas, with the envelope's fields in each event, and the events' names by `type`."""
    kinds = list(events)
    refs, found = schema_components([*kinds, *others], ref_template=REF)
    names = {
        str(kind.__struct_config__.tag): each["$ref"].rpartition("/")[2]
        for kind, each in zip(kinds, refs, strict=False)
    }
    for name in names.values():
        found[name]["properties"] = envelope["properties"] | found[name]["properties"]
        found[name]["required"] = envelope["required"] + found[name]["required"]
    return found, names


def _renamed(found: Json, names: Mapping[str, str]) -> Json:
    targets = {REF.format(name=old): REF.format(name=new) for old, new in names.items()}

    def repointed(value: Any) -> Any:
        if isinstance(value, list):
            return [repointed(item) for item in value]
        if isinstance(value, dict):
            return {key: repointed(item) for key, item in value.items()}
        return targets.get(value, value) if isinstance(value, str) else value

    return {names.get(name, name): repointed(schema) for name, schema in found.items()}


def _fill_in(found: Json) -> None:
    """Where the code has a base class or bytes that are encoded already, name the union."""
    del found["BoardView"], found["Move"]
    view = found["View"]["properties"]
    view["board"] = {"anyOf": [ref("Board"), _NULL]}
    view["legal_moves"]["items"] = ref("Move")
    found["EventPage"]["properties"]["events"]["items"] = ref("Event")
    found["ReplayFrame"]["properties"] |= {"event": ref("Event"), "view": ref("View")}
    found["Hint"]["properties"]["move"] = found["Remark"]["properties"]["better"] = ref("Move")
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
        "NoticeMessage": {
            "type": "object",
            "description": "One message of a player's stream. `id` is that of its notice.",
            "properties": {
                "id": {"type": "string"},
                "data": {
                    "type": "string",
                    "contentMediaType": "application/json",
                    "contentSchema": ref("Notice"),
                },
            },
            "required": ["id"],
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
        "BesideMessage": {
            "type": "object",
            "description": "A message that `with` asked for. It has no `id`. By its `event`, "
            "`data` is: for `chat` a `ChatMessage`, for `chat_deleted` the id of one as `message`, "
            "for `presence` a `Presence`, and for `rematch` the new game's id as `rematch`.",
            "properties": {
                "event": {"type": "string"},
                "data": {"type": "string", "contentMediaType": "application/json"},
            },
            "required": ["event", "data"],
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
