"""Moves, and taking them back."""

from functools import partial

from flask import Response
from msgspec import Struct

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.bodies import UndoRequest, VoteRequest
from service.api.schemas.derived import read_sent_move
from service.api.schemas.queries import MoveQuery
from service.app.vocabulary import UndoView

routes = Routes("play", "Moves, and taking them back.")


class UndoList(Struct):
    """Every undo request of a game, oldest first."""

    undos: list[UndoView]


@routes(
    "POST",
    "/v1/games/{id}/moves",
    access="player",
    body="Move",
    query=MoveQuery(),
    example={"type": "draw", "from": "discard"},
    answers={200: Answer("Your view after the move, which is now stored.", "MoveResult")},
    refusals=(403, 409),
)
def make_move(call: Call) -> Response:
    """Make a move

    Any entry of your view's `legal_moves` can be posted as it is. Other seats' moves never make
    a move stale, unless it carries `if_seq`.
    """
    dry_run = call.query["dry_run"]
    link = call.service.moves.make(
        call.game_id, call.attempt, partial(read_sent_move, call.body), dry_run=dry_run
    )
    rendering, audience = call.service.frames.of(link), call.visitor.audience
    return reply(rendering.view(audience) if dry_run else rendering.move_result(audience))


@routes(
    "POST",
    "/v1/games/{id}/undos",
    access="player",
    body=UndoRequest(),
    example={"reason": "I took the wrong card"},
    answers={201: Answer("The undo record.", UndoView)},
    refusals=(403, 409),
    cost=5,
)
def request_undo(call: Call) -> Response:
    """Ask for an undo

    While the request is open, moves are refused and clocks stop. Bots approve at once, so
    against bots alone the record comes back `applied`.
    """
    return reply(call.service.moves.ask_undo(call.game_id, call.attempt, **call.body), 201)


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
    return reply(
        call.service.moves.vote(call.game_id, call.attempt, call.path["undo"], **call.body)
    )


@routes("GET", "/v1/games/{id}/undos", answers={200: Answer("The undo audit.", UndoList)})
def list_undos(call: Call) -> Response:
    """The undo audit

    Who asked, why and when, who voted how, which events were reverted, and who saw cards that
    are hidden again.
    """
    return reply(UndoList(call.service.moves.undos(call.game_id)))
