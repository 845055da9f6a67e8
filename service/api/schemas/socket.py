"""The requests of the socket. Each has its `op` and `id` besides."""

from collections.abc import Mapping
from math import inf
from typing import Any

from marshmallow import Schema, fields, validate

from service.api.schemas.derived import MOST_SEQ
from service.api.schemas.fields import Flag, Whole, between
from service.api.schemas.loading import Strict, load
from service.api.schemas.queries import StreamQuery
from service.app.access.idempotency import MOST_KEY_LENGTH
from service.app.vocabulary import Invalid, is_id

MOST_ID_LENGTH = 255
_MOST_GAME_ID_LENGTH = 64
_STREAM_QUERY = StreamQuery()


def _about(description: str) -> dict[str, Any]:
    return {"load_default": None, "metadata": {"description": description}}


class Hello(Strict):
    """Say who you are. It comes first, and once."""

    token = fields.String(**_about("With none, you are a spectator."))


class Ping(Strict):
    """Ask for the server's time, or whether the connection is alive."""


class Unfollow(Strict):
    """Stop following a game. Nothing of it is pushed after the answer."""

    game = fields.String(
        required=True,
        validate=validate.Regexp(
            rf"^[!-~]{{1,{_MOST_GAME_ID_LENGTH}}}$", error="Must be the id of a game."
        ),
    )


class Follow(Unfollow):
    """Follow a game, as on `/stream`. It replaces an earlier `follow` of that game."""

    after = Whole(validate=between(0, MOST_SEQ), **_about("Resume after this `seq`."))
    command = fields.String(**_about("The `command` of the last event that you have."))
    views = Flag(**_about("Add the view to each frame."))
    text = Flag(**_about("Add a sentence to each event."))
    beside = fields.List(
        fields.String(), data_key="with", **_about("Any of `chat`, `presence` and `rematch`.")
    )
    ticket = fields.String(**_about("Read with this ticket, or this broadcast key."))


class MakeMove(Unfollow):
    """Make a move. The answer comes once it is stored."""

    move = fields.Dict(required=True)
    key = fields.String(
        validate=validate.Length(1, MOST_KEY_LENGTH),
        **_about("The same key from you at this game has one effect, on any socket and over REST."),
    )


class FollowNotices(Strict):
    """Follow your notices, as on `/v1/players/me/stream`. It replaces an earlier `notices`."""

    after = fields.String(**_about("The `id` of the last notice that you have, or `now`."))


REQUESTS: Mapping[str, Schema] = {
    "hello": Hello(),
    "follow": Follow(),
    "unfollow": Unfollow(),
    "move": MakeMove(),
    "notices": FollowNotices(),
    "ping": Ping(),
}
_MOVE_FIELDS = frozenset(REQUESTS["move"].fields)


def take_id(request: dict[str, Any]) -> int | float | str:
    given = request.pop("id", None)
    known = type(given) in (int, float, str) and given not in (inf, -inf)
    if not known or len(str(given)) > MOST_ID_LENGTH:
        raise Invalid("id", f"Must be a number, or a text of at most {MOST_ID_LENGTH} characters.")
    return given  # type: ignore[no-any-return]


def take_op(request: dict[str, Any]) -> str:
    op = request.pop("op", None)
    if not isinstance(op, str) or op not in REQUESTS:
        raise Invalid("op", f"Must be one of: {', '.join(REQUESTS)}.")
    return op


def read(op: str, request: dict[str, Any]) -> Mapping[str, Any]:
    """Raises `Invalid`. A move that is plainly right skips its schema, which saves a twentieth."""
    if op == "move" and request.keys() <= _MOVE_FIELDS and type(request.get("move")) is dict:
        game, key = request.get("game"), request.setdefault("key", None)
        keyed = type(key) is str and 0 < len(key) <= MOST_KEY_LENGTH
        if type(game) is str and is_id(game) and (keyed or key is None):
            return request
    loaded: Mapping[str, Any] = load(REQUESTS[op], request)
    return loaded


def stream_query(follow: Mapping[str, Any]) -> Mapping[str, Any]:
    """A loaded `Follow` as the query of `/stream`, whose defaults and checks it shares."""
    given = {**follow, "with": ",".join(follow["beside"] or ()) or None}
    names = ("after", "command", "views", "text", "with")
    query: Mapping[str, Any] = load(
        _STREAM_QUERY, {name: given[name] for name in names if given[name] is not None}
    )
    return query
