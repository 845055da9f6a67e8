"""Seats, bots, the start and pauses."""

from flask import Response

from service.api.call import Call
from service.api.routes.games import THE_VIEW, view_of
from service.api.routing import Routes
from service.api.schemas.bodies import BotRequest, NoBody, SeatRequest
from service.api.schemas.queries import LeaveQuery
from service.games.game import Action
from service.table.commands import AddBot, Join, Leave, Pause, Start, Unpause

routes = Routes("table", "Seats, bots, the start and pauses.")

_COMMAND: dict[str, object] = {
    "access": "player",
    "answers": {200: THE_VIEW},
    "refusals": (403, 409),
}


def _submit(call: Call, action: Action) -> Response:
    return view_of(call, call.service.playing.submit(call.game_id, call.attempt, action))


@routes("POST", "/v1/games/{id}/seats", body=SeatRequest(), example={}, **_COMMAND)
def take_seat(call: Call) -> Response:
    """Sit down

    You take the next free place: an empty seat, else a partner's place. In a running game it
    takes the invite code, and you replace a bot. Joining again changes nothing.
    """
    body = call.body
    join = Join(call.player.name, body["seat"], body["invite"] or None, body["entropy"] or None)
    return view_of(call, call.service.hosting.join(call.game_id, call.attempt, join))


@routes("DELETE", "/v1/games/{id}/seats/{seat}", query=LeaveQuery(), **_COMMAND)
def leave_seat(call: Call) -> Response:
    """Leave, or as host clear a seat

    In a running game a bot takes over. The host can do that to a seat that has a stand-in, or
    that has kept the table waiting for a minute.
    """
    return _submit(call, Leave(call.path["seat"], call.query["player"]))


@routes(
    "POST",
    "/v1/games/{id}/bots",
    body=BotRequest(),
    example={"level": "normal", "delay_ms": 800},
    **_COMMAND,
)
def add_bot(call: Call) -> Response:
    """Seat a bot

    For the host, in the lobby.
    """
    body = call.body
    return _submit(call, AddBot(body["level"] or "normal", body["delay_ms"], body["seat"]))


@routes("POST", "/v1/games/{id}/start", body=NoBody(), **_COMMAND)
def start_game(call: Call) -> Response:
    """Start

    For the host. Those who are seated play, and gaps between their seat numbers close.
    """
    return _submit(call, Start())


@routes("POST", "/v1/games/{id}/pause", body=NoBody(), **_COMMAND)
def pause_game(call: Call) -> Response:
    """Pause

    For the host. Moves are refused and clocks stop. Pausing again changes nothing.
    """
    return _submit(call, Pause())


@routes("DELETE", "/v1/games/{id}/pause", **_COMMAND)
def unpause_game(call: Call) -> Response:
    """Go on

    For the host, or for any player if the table paused by itself.
    """
    return _submit(call, Unpause())
