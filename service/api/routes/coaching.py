"""Reviews and hints."""

from flask import Response

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.app.coaching.hints import Hint
from service.app.coaching.review import Review

routes = Routes("coaching", "Reviews of ended games, and hints at live ones.")


@routes(
    "POST",
    "/v1/games/{id}/review",
    access="player",
    answers={202: Answer("The review as it stands.", Review)},
    refusals=(403, 409),
    cost=20,
)
def request_review(call: Call) -> Response:
    """Ask for a review

    For the players and the host of an ended game. A worker judges each move by what its seat could
    see. Asking again changes nothing, unless the review has `failed`.
    """
    return reply(call.service.reviews.ask(call.game_id, call.player), 202)


@routes("GET", "/v1/games/{id}/review", answers={200: Answer("The review.", Review)}, cost=5)
def get_review(call: Call) -> Response:
    """The review

    For anyone who can see the replay. It is a 404 until a player has asked for one.
    """
    return reply(call.service.reviews.read(call.game_id))


@routes(
    "GET",
    "/v1/games/{id}/hint",
    access="player",
    answers={200: Answer("A good move, and why.", Hint)},
    refusals=(403, 409),
    cost=5,
)
def get_hint(call: Call) -> Response:
    """A hint

    From what your seat has seen, and nothing else. Only where the view has `hints_allowed`: no
    other account has sat there since the start, or the table has `hints: true`.
    """
    return reply(call.service.hints.give(call.game_id, call.player))
