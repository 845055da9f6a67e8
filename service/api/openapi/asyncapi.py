"""The socket's messages. `make openapi` writes them to asyncapi.yaml."""

from functools import cache
from inspect import cleandoc

from service.api.openapi.document import dump
from service.api.openapi.inputs import Inputs
from service.api.openapi.naming import REF, Json, pascal_case
from service.api.schemas.socket import MOST_ID_LENGTH, REQUESTS

_INTRODUCTION = """\
One WebSocket of JSON text messages, for any number of games. A request has an `op` and an `id` of
your own, and gets exactly one answer with that `id`. What the server pushes has a `kind` and no
`id`. Ignore fields and kinds that you do not know. Views, events, moves and problems are those of
`openapi.yaml`, which lies beside this file.
"""

_TEXT, _WHOLE = {"type": "string"}, {"type": "integer"}
_TIME = {**_TEXT, "format": "date-time", "description": "The server's time."}
_ID = {"type": ["number", "string"], "maxLength": MOST_ID_LENGTH}


def _rest(name: str) -> Json:
    return {"$ref": f"./openapi.yaml{REF.format(name=name)}"}


_ANSWERS: dict[str, Json] = {
    "hello": {"player": {"type": ["string", "null"]}, "at": _TIME},
    "move": {"seq": {**_WHOLE, "description": "That of the move's last event."}},
    "notices": {"next": {**_TEXT, "description": "The cursor at which reading starts."}},
    "ping": {"at": _TIME},
}

# The summary, the fields that are always there, and those that may be.
_PUSHES: dict[str, tuple[str, Json, Json]] = {
    "frame": (
        "An event and, with `views`, the view just after it.",
        {"game": _TEXT, "seq": _WHOLE, "event": _rest("Event")},
        {"view": _rest("View")},
    ),
    "reset": (
        "Forget what you had of this game, and start from this view.",
        {"game": _TEXT, "seq": _WHOLE, "command": _TEXT, "view": _rest("View")},
        {},
    ),
    "end": (
        "Nothing more follows: the game is over or gone, or the ticket has ended.",
        {"game": _TEXT},
        {},
    ),
    "chat": ("Someone said something.", {"game": _TEXT, "message": _rest("ChatMessage")}, {}),
    "chat_deleted": ("The message with this id is gone.", {"game": _TEXT, "message": _TEXT}, {}),
    "presence": (
        "Who follows the table. Only its players and host get `online`.",
        {"game": _TEXT, "spectators": _WHOLE},
        {"online": {"type": "array", "items": _TEXT}},
    ),
    "rematch": ("The id of the table that follows.", {"game": _TEXT, "rematch": _TEXT}, {}),
    "notice": ("Something concerns you, at any game.", {"notice": _rest("Notice")}, {}),
}


def document() -> Json:
    messages: Json = {}
    operations: Json = {}
    for op in REQUESTS:
        name = pascal_case(op)
        messages[name] = _request(op)
        fields = {"id": _ID, "ok": {"const": True}, **_ANSWERS.get(op, {})}
        messages[f"{name}Answer"] = _message(f"The answer to `{op}`.", fields, {})
        operations[op] = _operation("receive", name) | {"reply": _on(f"{name}Answer", "Refused")}
    messages["Refused"] = _message(
        "The request failed. `id` is null if it had none that could be read.",
        {"id": {"type": ["number", "string", "null"]}, "ok": {"const": False}}
        | {"problem": _rest("ProblemDocument")},
        {"retry_after": {**_WHOLE, "description": "Seconds to wait, after a 429 or a 503."}},
    )
    for kind, (summary, always, maybe) in _PUSHES.items():
        name = f"{pascal_case(kind)}Push"
        messages[name] = _message(summary, {"kind": {"const": kind}, **always}, maybe)
        operations[f"push{pascal_case(kind)}"] = _operation("send", name)
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "cardtable's socket", "version": "1", "description": _INTRODUCTION},
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8000", "protocol": "ws"}},
        "channels": {"socket": {"address": "/v1/socket", "messages": messages}},
        "operations": operations,
    }


@cache
def as_yaml() -> str:
    return dump(document())


def _request(op: str) -> Json:
    schema = Inputs().alone(REQUESTS[op])
    fields = schema["properties"] | ({"move": _rest("Move")} if op == "move" else {})
    always = {name: fields.pop(name) for name in schema.get("required", ())}
    summary = cleandoc(REQUESTS[op].__doc__ or "")
    message = _message(summary, {"op": {"const": op}, "id": _ID, **always}, fields)
    message["payload"]["schema"]["additionalProperties"] = False
    return message


def _message(summary: str, always: Json, maybe: Json) -> Json:
    schema = {"type": "object", "properties": always | maybe, "required": list(always)}
    payload = {"schemaFormat": "application/schema+yaml;version=draft-07", "schema": schema}
    matched = {"correlationId": {"location": "$message.payload#/id"}} if "id" in always else {}
    return {"summary": summary, **matched, "payload": payload}


def _operation(action: str, message: str) -> Json:
    """The action is the server's."""
    return {"action": action, **_on(message)}


def _on(*messages: str) -> Json:
    channel = "#/channels/socket"
    named = [{"$ref": f"{channel}/messages/{name}"} for name in messages]
    return {"channel": {"$ref": channel}, "messages": named}


if __name__ == "__main__":
    print(as_yaml(), end="")
