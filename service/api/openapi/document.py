"""The whole document. `make openapi` writes it to openapi.yaml."""

from functools import cache
from http import HTTPStatus
from inspect import cleandoc
from typing import Any

import yaml

from service.api import problems
from service.api.openapi import examples, outputs
from service.api.openapi.inputs import Inputs
from service.api.openapi.naming import Json, ref
from service.api.routes.registry import ALL_ROUTES
from service.api.routing import Answer, Route
from service.app.access.idempotency import MOST_KEY_LENGTH

_INTRODUCTION = """\
Nertz and Contract Rummy, played through JSON. Every move is stored before it is acknowledged.

**Version 1 only grows.** Ignore fields, event types, error codes and legal moves that you do not
know. Defaults never change.

- Get a token from `POST /v1/players`, and send it as `Authorization: Bearer TOKEN`. With no token
  you are a spectator. `x-scope` is the least scope that a token needs, if `read` will not do.
- Times are RFC 3339 in UTC, with milliseconds. Every answer has the server's time in its
  `Server-Time` header, for counting down to a deadline.
- A pile runs from bottom to top. Cards are read as people type them (`10h`, `10♥`, `joker`) and
  written as `TH`, `JK`.
- A refused request changes nothing. After a 503 or a lost answer, send the request again with the
  same `Idempotency-Key`: it has its effect once.
- `/v1/socket` is a WebSocket for moves, streams and notices. `asyncapi.yaml` describes it.

**The examples play one game**, when sent from top to bottom at `/docs`. Paste the `token` of the
first answer into Authorize, and the `id` of the table that you make into each request about it.
"""

# /docs shows these last, in this order: each would fail or spoil the examples if it came sooner.
_LAST_SECTIONS = [
    {
        "name": "afterwards",
        "description": "Leaving ends the example game, as only a bot is left. Then its streams "
        "close, and it can be exported and played again. Close the rematch's lobby, by its `id`.",
        "operations": [
            *("leaveSeat", "streamGame", "spectateGame", "exportGame"),
            *("forkGame", "rematch", "closeGame"),
        ],
    },
    {
        "name": "with others",
        "description": "Bots approve an undo at once, so a vote takes a table where another person "
        "has asked for one. The rest take a lobby of yours, and another member of your club.",
        "operations": ["voteOnUndo", "invitePlayer", "endInvitation", "removeMember", "deleteClub"],
    },
    {
        "name": "without end",
        "description": "This page shows an answer once it is whole, so read this one with curl.",
        "operations": ["streamNotices"],
    },
    {
        "name": "at the very end",
        "description": "Each ends the token that you use, and takes the recovery `code` that you "
        "made above. Erasing is for a player who has left every live table.",
        "operations": ["recoverPlayer", "eraseMe"],
    },
]

_IN_PATH: Json = {
    "games/{id}": {"description": "The `id` in the game's view."},
    "tokens/{id}": {"description": "The `id` of one of your tokens, and not the token itself."},
    "players/{id}": {"description": "A player's `id`."},
    "clubs/{id}": {"description": "The club's `id`."},
    "members/{player}": {"description": "A member's `id`."},
    "invitations/{player}": {"description": "The `id` of the player who is invited."},
    "seats/{seat}": {"description": "A seat's number, from 0.", "example": 0},
    "chat/{message}": {"description": "The `id` of a message."},
    "undos/{undo}": {"description": "The `id` in the undo's record."},
}

_REFUSALS = {
    400: "The body is not JSON.",
    401: "A token is needed, or the token or ticket is wrong.",
    403: "This takes a seat, a code, the host's role or a wider scope, or the account is "
    "suspended.",
    404: "There is no such thing.",
    409: "The game refuses. `detail` says which rule stands in the way.",
    413: "The body is too large.",
    422: "A field or parameter is wrong, whatever the state of the game.",
    429: "A limit was reached. Wait for `Retry-After` seconds.",
    503: "The server cannot serve this now. Wait for `Retry-After` seconds.",
}


def _parameter(name: str, place: str, description: str, **schema: object) -> Json:
    return {
        "name": name,
        "in": place,
        "description": description,
        "schema": {"type": "string", **schema},
    }


_KEY = _parameter(
    "Idempotency-Key",
    "header",
    "For 24 hours after a success, the same key from the same player has no second effect and "
    "gets the same answer. With another route or body it is a 422.",
    maxLength=MOST_KEY_LENGTH,
)
_STREAM_PARAMETERS = [
    _parameter("ticket", "query", "A ticket or a broadcast key, in place of a token."),
    _parameter("Last-Event-ID", "header", "Resume after this `seq`.", pattern="^[0-9]{1,11}$"),
]
_IF_NONE_MATCH = _parameter("If-None-Match", "header", "The `ETag` of the view that you have.")


def document() -> Json:
    inputs = Inputs()
    paths: Json = {}
    for group in ALL_ROUTES:
        for route in group.routes:
            operation = {"tags": [group.tag], **_operation(route, inputs)}
            paths.setdefault(route.path, {})[route.method.lower()] = operation
    answers = [a.schema for g in ALL_ROUTES for r in g.routes for a in r.answers.values()]
    received = inputs.schemas()
    kinds = dict.fromkeys(kind for kind in answers if isinstance(kind, type))
    sent = outputs.schemas(kinds, received.keys())
    if clash := sent.keys() & received.keys():
        raise ValueError(f"two schemas share a name: {clash}")
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "cardtable",
            "version": "1",
            "description": _INTRODUCTION,
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        "tags": [{"name": group.tag, "description": group.description} for group in ALL_ROUTES],
        "x-last-sections": _LAST_SECTIONS,
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {_refusal_name(status): _refusal(status) for status in _REFUSALS},
            "examples": {name: {"value": value} for name, value in examples.answers().items()},
            "schemas": dict(sorted((sent | received).items())),
        },
    }


@cache
def as_yaml() -> str:
    return dump(document())


def dump(content: Json) -> str:
    text = yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
    return f"# Generated from the code by `make openapi`.\n{text}"


def _operation(route: Route, inputs: Inputs) -> Json:
    summary, _, description = cleandoc(route.handler.__doc__ or "").partition("\n\n")
    first, *rest = route.handler.__name__.split("_")
    operation: Json = {"operationId": first + "".join(map(str.title, rest)), "summary": summary}
    if description:
        operation["description"] = description
    if route.least_scope != "read":
        operation["x-scope"] = route.least_scope
    operation["security"] = [{"token": []}] + ([] if route.access == "player" else [{}])
    if parameters := _parameters(route, inputs):
        operation["parameters"] = parameters
    if route.body:
        schema = ref(route.body) if isinstance(route.body, str) else inputs.body(route.body)
        needed = isinstance(route.body, str) or any(f.required for f in route.body.fields.values())
        content = {"schema": schema, "example": route.example or {}}
        operation["requestBody"] = {"required": needed, "content": {"application/json": content}}
    statuses = {401, 403, 422, 429, 503, *route.refusals}
    statuses |= {400, 413} if route.body else set()
    statuses |= {404} if route.parameters else set()
    operation["responses"] = {
        **{str(status): _answer(answer) for status, answer in route.answers.items()},
        **{
            str(s): {"$ref": f"#/components/responses/{_refusal_name(s)}"} for s in sorted(statuses)
        },
    }
    return operation


def _parameters(route: Route, inputs: Inputs) -> list[Json]:
    parameters = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer", "minimum": 0} if kind is int else {"type": "string"},
            **_about_path_parameter(route, name),
        }
        for name, kind in route.parameters.items()
    ]
    parameters += inputs.parameters(route.query) if route.query else []
    parameters += _STREAM_PARAMETERS if route.access == "ticket" else []
    parameters += [_IF_NONE_MATCH] if 304 in route.answers else []
    return parameters + ([_KEY] if route.keyed else [])


def _about_path_parameter(route: Route, name: str) -> Json:
    collection = route.path.partition(f"/{{{name}}}")[0].rpartition("/")[2]
    about: Json = _IN_PATH.get(f"{collection}/{{{name}}}", {})
    return about


def _answer(answer: Answer) -> Json:
    if answer.schema is None:
        return {"description": answer.description}
    name = answer.schema if isinstance(answer.schema, str) else answer.schema.__name__
    content: Json = {"schema": _body(name, answer.media_type)}
    if name in examples.answers():
        content["examples"] = {name: {"$ref": f"#/components/examples/{name}"}}
    csv = {"text/csv": {"schema": {"type": "string"}}} if answer.also_csv else {}
    return {"description": answer.description, "content": {answer.media_type: content, **csv}}


def _body(name: str, media_type: str) -> Json:
    text = {"type": "string"}
    if name == "Text":
        return text
    if not media_type.startswith("text/"):
        return ref(name)
    # OpenAPI 3.1 has no word for the items of a stream, and tools read its schema in both ways.
    return {
        "description": f"The whole body as text or, to a tool that splits it, each `{name}`.",
        "anyOf": [ref(name), *([ref("BesideMessage")] if name == "Message" else []), text],
    }


def _refusal_name(status: int) -> str:
    # Python 3.13 renamed these two phrases, and the spec must not depend on the version.
    phrase = {413: "Content Too Large", 422: "Unprocessable Content"}.get(status)
    return (phrase or HTTPStatus(status).phrase).replace(" ", "")


def _refusal(status: int) -> Json:
    content: Json = {"schema": ref("ProblemDocument")}
    if status == 409:
        content["examples"] = {"Refusal": {"$ref": "#/components/examples/ProblemDocument"}}
    response: Json = {"description": _REFUSALS[status], "content": {problems.MEDIA_TYPE: content}}
    if status in (429, 503):
        response["headers"] = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}
    return response


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)

if __name__ == "__main__":
    print(as_yaml(), end="")
