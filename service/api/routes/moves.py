"""Moves, and taking them back."""

from functools import lru_cache

from flask import Response
from msgspec import Struct

from service.api import body
from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.bodies import UndoRequest, VoteRequest
from service.api.schemas.derived import read_move
from service.api.schemas.queries import MoveQuery
from service.app.frames import encode, merged
from service.app.playing import at_seq
from service.games.game import AnyGame, Move
from service.table import undoing
from service.table.commands import AskUndo, Vote
from service.table.undo_view import UndoView, undo_view

routes = Routes("play", "Moves, and taking them back.")

_SHORT_MOVE = 128


@lru_cache(maxsize=4096)
def _read_known(game: AnyGame, data: bytes) -> tuple[Move, int | None]:
    """Players send the same few hundred bodies again and again."""
    return read_move(game, body.parse(data))


class UndoList(Struct):
    """Every undo request of a game, oldest first."""

    undos: list[UndoView]


@routes(
    "POST",
    "/v1/games/{id}/moves",
    access="player",
    body="Move",
    query=MoveQuery(),
    example={"type": "play", "card": "7S", "from": "nertz", "to": "work:2"},
    answers={200: Answer("Your view after the move, which is now stored.", "MoveResult")},
    refusals=(403, 409),
)
def make_move(call: Call) -> Response:
    """Make a move

    Any entry of your view's `legal_moves` can be posted as it is. Other seats' moves never make
    a move stale, unless it carries `if_seq`.
    """
    service, game_id = call.service, call.game_id
    game = service.ledger.known_head(game_id).table.game
    short = len(call.data) <= _SHORT_MOVE
    move, if_seq = _read_known(game, call.data) if short else read_move(game, call.body)
    if call.query["dry_run"]:
        link = service.playing.try_out(game_id, call.player.id, move, at_seq(if_seq))
        return reply(service.frames.of(link).view(call.audience))
    link = service.playing.submit(game_id, call.attempt, move, at_seq(if_seq))
    command = encode({"command": link.record.command})
    return reply(merged(service.frames.of(link).view(call.audience), command))


@routes(
    "POST",
    "/v1/games/{id}/undos",
    access="player",
    body=UndoRequest(),
    example={"reason": "I dropped the wrong card"},
    answers={201: Answer("The undo record.", UndoView)},
    refusals=(403, 409),
    cost=5,
)
def request_undo(call: Call) -> Response:
    """Ask for an undo

    While the request is open, moves are refused and clocks stop. Bots approve at once, so
    against bots alone the record comes back `applied`.
    """
    ask = AskUndo(call.body["to_seq"], call.body["reason"] or None)
    table = call.service.playing.submit(call.game_id, call.attempt, ask).table
    return reply(undo_view(table, table.undos[-1]), 201)


@routes(
    "POST",
    "/v1/games/{id}/undos/{undo}/votes",
    access="player",
    body=VoteRequest(),
    example={"approve": True},
    answers={200: Answer("The undo record.", UndoView)},
    refusals=(403, 409),
)
def vote_on_undo(call: Call) -> Response:
    """Vote on an undo

    One vote against rejects it.
    """
    vote = Vote(call.path["undo"], call.body["approve"])
    table = call.service.playing.submit(call.game_id, call.attempt, vote).table
    return reply(undo_view(table, undoing.find(table, vote.undo)))


@routes("GET", "/v1/games/{id}/undos", answers={200: Answer("The undo audit.", UndoList)})
def list_undos(call: Call) -> Response:
    """The undo audit

    Who asked, why and when, who voted how, which events were reverted, and who saw cards that
    are hidden again.
    """
    table = call.service.ledger.head(call.game_id).table
    return reply(UndoList([undo_view(table, undo) for undo in table.undos]))
