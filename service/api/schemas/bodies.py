"""The bodies of requests, other than moves. For an optional field, null is the same as absent."""

from typing import Any, get_args

from marshmallow import fields, validate

from service.api.schemas.derived import MOST_SEQ, schema_of
from service.api.schemas.fields import Flag, InviteCode, Name, Text, Whole, between
from service.api.schemas.loading import Strict, load
from service.app.streaming.chat import MOST_CHAT_LENGTH
from service.app.vocabulary import GAMES, Level, Plan

MOST_SEATS = 12
MOST_DELAY_MS = 600_000


def optional(description: str, default: object = None) -> dict[str, Any]:
    return {"load_default": default, "allow_none": True, "metadata": {"description": description}}


def _seat(description: str) -> Whole:
    return Whole(validate=between(0, MOST_SEATS - 1), **optional(description))


def _entropy() -> Text:
    return Text(200, **optional("Any text. It is mixed into every later shuffle."))


class NoBody(Strict):
    """Nothing is needed: send `{}`, or no body at all."""


class NewGame(Strict):
    """A new table. Its `options` and `position` are those of its `game`."""

    game = fields.String(required=True, validate=validate.OneOf(GAMES))
    options = fields.Dict(**optional("What differs from the defaults of `GET /v1/rules`."))
    max_seats = Whole(
        validate=between(1, MOST_SEATS), **optional("By default, as many as the game allows.")
    )
    sit = Flag(**optional("Whether the host takes seat 0.", default=True))
    entropy = _entropy()
    position = fields.Dict(**optional("Replaces the first round's deal."))
    club = Text(64, **optional("The id of a club of yours, whose options are then the defaults."))


def plan_of(new_game: dict[str, Any]) -> Plan:
    game, position = GAMES[new_game["game"]], new_game["position"]
    if position is not None:
        position = load(schema_of(game.position_type), position, "position")
    options = new_game["options"] or {}
    return Plan(game, options, new_game["max_seats"], position, new_game["entropy"] or None)


class SeatRequest(Strict):
    """Where to sit."""

    seat = _seat("A free seat, a partner's or a bot's. By default, the next free place.")
    invite = InviteCode(64, **optional("Needed at a closed table, and in a running game."))
    entropy = _entropy()


class InviteRequest(Strict):
    """Nothing is needed."""

    remove = Text(64, **optional("A player's id. They are removed first, in the same command."))


class BotRequest(Strict):
    """Which bot to seat."""

    level = fields.String(
        validate=validate.OneOf(get_args(Level)), **optional("Its judgement.", default="normal")
    )
    delay_ms = Whole(
        validate=between(0, MOST_DELAY_MS),
        **optional("Its mean pause, 0 for none. By default, a human pace for its level."),
    )
    seat = _seat("A free seat or a partner's. By default, the next free place.")


class TicketRequest(Strict):
    """Which ticket is wanted."""

    broadcast = Flag(**optional("For the host: a broadcast key.", default=False))


class UndoRequest(Strict):
    """How far to go back, and why."""

    to_seq = Whole(
        validate=between(0, MOST_SEQ),
        **optional("Go back to just after this event. By default, to before your last move."),
    )
    reason = Text(200, **optional("Shown to everyone, and kept in the audit."))


class VoteRequest(Strict):
    """A vote on an undo."""

    approve = Flag(required=True)


class ForkRequest(Strict):
    """The moment to play again from."""

    at = Whole(required=True, validate=between(1, MOST_SEQ))
    seat = _seat("The seat to take. By default, the one that you had then, or seat 0.")
    entropy = _entropy()


class ChatRequest(Strict):
    """What to say: one line."""

    text = Name(MOST_CHAT_LENGTH, shortest=1, required=True)


class RematchRequest(Strict):
    """Nothing is needed."""

    entropy = _entropy()
