"""Seats, bots, the start and pauses."""

from flask import Response

from service.api.call import Call
from service.api.routes.games import THE_VIEW, view_of
from service.api.routing import Routes
from service.api.schemas.bodies import BotRequest, InviteRequest, NoBody, SeatRequest
from service.api.schemas.clubs import InvitationRequest
from service.api.schemas.queries import LeaveQuery

routes = Routes("table", "Seats, bots, the start and pauses.")

_COMMAND: dict[str, object] = {
    "access": "player",
    "answers": {200: THE_VIEW},
    "refusals": (403, 409),
}


@routes("POST", "/v1/games/{id}/seats", body=SeatRequest(), example={}, **_COMMAND)
def take_seat(call: Call) -> Response:
    """Sit down

    You take the next free place: an empty seat, else a partner's place. In a running game it
    takes the invite code, and you replace a bot: in the seat that you last held, if one is there.
    The option `latecomers` says when. Joining again changes nothing.
    """
    return view_of(call, call.service.seats.join(call.game_id, call.attempt, **call.body))


@routes("DELETE", "/v1/games/{id}/seats/{seat}", query=LeaveQuery(), **_COMMAND)
def leave_seat(call: Call) -> Response:
    """Leave, or as host clear a seat

    In a running game a bot takes over. The host can do that to a seat that has a stand-in, or
    that has kept the table waiting for `patience_seconds`.
    """
    seat, player = call.path["seat"], call.query["player"]
    return view_of(call, call.service.seats.leave(call.game_id, call.attempt, seat, player))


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
    return view_of(call, call.service.seats.add_bot(call.game_id, call.attempt, **call.body))


@routes("POST", "/v1/games/{id}/start", body=NoBody(), **_COMMAND)
def start_game(call: Call) -> Response:
    """Start

    For the host. Those who are seated play, and gaps between their seat numbers close.
    """
    return view_of(call, call.service.seats.start(call.game_id, call.attempt))


@routes("POST", "/v1/games/{id}/pause", body=NoBody(), **_COMMAND)
def pause_game(call: Call) -> Response:
    """Pause

    For the host. Moves are refused and clocks stop. Pausing again changes nothing.
    """
    return view_of(call, call.service.seats.pause(call.game_id, call.attempt))


@routes("DELETE", "/v1/games/{id}/pause", **_COMMAND)
def unpause_game(call: Call) -> Response:
    """Go on

    For the host, or for any player if the table paused by itself.
    """
    return view_of(call, call.service.seats.unpause(call.game_id, call.attempt))


@routes("POST", "/v1/games/{id}/invite", body=InviteRequest(), example={}, **_COMMAND)
def replace_invite(call: Call) -> Response:
    """Replace the invite code

    For the host. From then on it takes the new code to sit down, even at an `open` table. Everyone
    who is seated sees it, so remove whoever is to be kept out first, or name them in `remove`.
    """
    return view_of(call, call.service.seats.replace_invite(call.game_id, call.attempt, **call.body))


@routes(
    "POST",
    "/v1/games/{id}/invitations",
    body=InvitationRequest(),
    example={"player": "3f7k2m9x4q8wn"},
    cost=5,
    **_COMMAND,
)
def invite_player(call: Call) -> Response:
    """Invite a player

    For the host, in the lobby, and a bot account that plays this game or a member of one of the
    host's clubs. They get the notice `invited`, and may sit down with no code. Inviting them again
    changes nothing.
    """
    return view_of(call, call.service.invitations.send(call.game_id, call.attempt, **call.body))


@routes("DELETE", "/v1/games/{id}/invitations/{player}", **_COMMAND)
def end_invitation(call: Call) -> Response:
    """Withdraw or decline an invitation

    For the host, or the player who is invited. If there is none, nothing changes.
    """
    player = call.path["player"]
    return view_of(call, call.service.invitations.end(call.game_id, call.attempt, player))


@routes("POST", "/v1/games/{id}/host", body=NoBody(), **_COMMAND)
def claim_host(call: Call) -> Response:
    """Claim the host's role

    For a seated person, three times a table. It passes at once if a bot stands in for the host.
    Otherwise the table must be waiting for the host, and it passes after `patience_seconds` unless
    the host acts. An `open` lobby and a table with a broadcast take no claim. A host who lost the
    role by a claim takes it back at once, and their seat too if `latecomers` allows.
    """
    return view_of(call, call.service.seats.claim_host(call.game_id, call.attempt))


@routes("DELETE", "/v1/games/{id}/host", **_COMMAND)
def stay_host(call: Call) -> Response:
    """Say "I am here"

    For the host. It ends a claim, as any other act of the host at the table does.
    """
    return view_of(call, call.service.seats.stay_host(call.game_id, call.attempt))


@routes("DELETE", "/v1/games/{id}", **_COMMAND)
def close_game(call: Call) -> Response:
    """Close a lobby

    For the host. The table is `abandoned`, with `closed` true.
    """
    return view_of(call, call.service.seats.close(call.game_id, call.attempt))
