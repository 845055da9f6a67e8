"""Making, finding and looking at games."""

from hashlib import blake2b

from flask import Response, request

from service.api import compression
from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.bodies import ForkRequest, NewGame, RematchRequest, plan_of
from service.api.schemas.queries import ListQuery, ViewQuery
from service.app.catalog.lists import GamePage
from service.app.catalog.rules import RULES, Rules
from service.app.log.chain import Link
from service.app.vocabulary import View

routes = Routes("games", "Making, finding and looking at games.")

THE_VIEW = Answer("The game as you see it.", View)


def view_of(call: Call, link: Link, status: int = 200) -> Response:
    response = reply(call.service.frames.of(link).view(call.visitor.audience), status)
    if status == 201:
        response.headers["Location"] = f"/v1/games/{link.table.id}"
    return response


@routes("GET", "/v1/rules", answers={200: Answer("The games and their options.", Rules)})
def get_rules(_call: Call) -> Response:
    """The games, their options, defaults and limits"""
    return reply(RULES)


@routes(
    "POST",
    "/v1/games",
    access="player",
    body=NewGame(),
    example={"game": "rummy", "options": {"rounds": 3, "turn_seconds": None}},
    answers={201: THE_VIEW},
    refusals=(404,),
    cost=5,
)
def create_game(call: Call) -> Response:
    """Make a table

    You are its host, and take seat 0 unless `sit` is false. At a `club`'s table, `open` is false
    unless it is given, and in the lobby the members sit down with no code.
    """
    plan, sit, club = plan_of(call.body), call.body["sit"] is not False, call.body["club"]
    return view_of(call, call.service.tables.create(call.attempt, plan, sit=sit, club=club), 201)


@routes(
    "GET",
    "/v1/games",
    query=ListQuery(),
    answers={200: Answer("A page of games.", GamePage)},
    cost=5,
)
def list_games(call: Call) -> Response:
    """The listed games, newest first"""
    return reply(call.service.lists.public(**call.query))


@routes(
    "GET",
    "/v1/games/{id}",
    query=ViewQuery(),
    answers={200: THE_VIEW, 304: Answer("The view still has the ETag in `If-None-Match`.")},
)
def get_game(call: Call) -> Response:
    """Look at a game

    With a token you see your seat's cards and legal moves; without one, what a spectator sees.
    """
    seen = call.service.views.view(call.game_id, call.visitor, **call.query)
    if call.visitor.caller:
        # A player fetches this after each act of an opponent, whose text stands beside the hand.
        # If it were compressed, its size would tell an eavesdropper how well the two match.
        compression.exempt(call.environ)
    # The tag hashes only what the caller is shown, so it can confirm no guess at a hidden card.
    tag = blake2b(seen, digest_size=12).hexdigest()
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else reply(seen)
    response.set_etag(tag)
    return response


@routes(
    "POST",
    "/v1/games/{id}/forks",
    access="player",
    body=ForkRequest(),
    example={"at": 5},
    answers={201: Answer("The new table's lobby.", View)},
    refusals=(409,),
    cost=20,
)
def fork_game(call: Call) -> Response:
    """Play again from a moment

    A new prepared table from a moment of a finished round, with you as host and a new seed. Fill
    its other seats and start it. A moment within a move, or after the round's last, means the
    one before. Clocks, stuck votes and answers to an offer start afresh.
    """
    return view_of(call, call.service.tables.fork(call.game_id, call.attempt, **call.body), 201)


@routes(
    "POST",
    "/v1/games/{id}/rematch",
    access="player",
    body=RematchRequest(),
    answers={200: Answer("The rematch's view.", View)},
    refusals=(403, 409),
    cost=5,
)
def rematch(call: Call) -> Response:
    """Play again with the same options and bots

    Everyone who asks is seated at the same new table, and the first is its host. The old game's
    view names it as `rematch`. Its `held_seats` wait for those who have not come yet, and are
    given to others last. If the host seats a bot in one and starts, its player can still take it
    over with this request: at once in the first round, and later when `latecomers` allows.
    Otherwise, once the rematch has started, it takes its invite code to sit down.
    """
    return view_of(call, call.service.tables.rematch(call.game_id, call.attempt, **call.body))
