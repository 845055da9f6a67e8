"""Replay, and proof of a fair game."""

from flask import Response

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.queries import ReplayQuery
from service.app.fairness.export import Export
from service.app.fairness.proofs import Audit
from service.app.streaming.replay import ReplayPage

routes = Routes("history", "Replay, and proof of a fair game.")


@routes(
    "GET",
    "/v1/games/{id}/replay",
    query=ReplayQuery(),
    answers={200: Answer("A page of frames.", ReplayPage)},
    cost=5,
)
def replay_game(call: Call) -> Response:
    """Replay

    Finished rounds show every card, or with `seat` what that seat saw. The running round shows
    only what you saw. Undone moves stay, marked with `reverted_by`.
    """
    return reply(call.service.replays.page(call.game_id, call.visitor.audience, **call.query))


@routes("GET", "/v1/games/{id}/audit", answers={200: Answer("The findings.", Audit)}, cost=20)
def audit_game(call: Call) -> Response:
    """Check the log again

    The hash chain, the seed against its commitment, every shuffle, the conservation of cards, and
    that each command decides to the events that were recorded.
    """
    return reply(call.service.proofs.audit(call.game_id))


@routes(
    "GET",
    "/v1/games/{id}/export",
    answers={200: Answer("The whole log, secrets included.", Export)},
    refusals=(409,),
    cost=20,
)
def export_game(call: Call) -> Response:
    """An ended game as one file"""
    response = Response(call.service.proofs.export(call.game_id), content_type="application/json")
    response.headers["Content-Disposition"] = (
        f'attachment; filename="cardtable-{call.game_id}.json"'
    )
    return response
