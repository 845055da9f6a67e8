"""Getting an account, keeping it, and ending it."""

from flask import Response

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.accounts import CodeConfirmation, RecoveryRequest
from service.app.access.players import NewPlayer
from service.app.access.recovery import RecoveryCode
from service.app.access.sign_up import SignUpPolicy

routes = Routes("account", "Getting an account, keeping it, and ending it.")


@routes("GET", "/v1/sign-up", answers={200: Answer("The server's rule.", SignUpPolicy)})
def get_sign_up(call: Call) -> Response:
    """Who may sign up"""
    return reply(call.service.sign_ups.policy(call.visitor))


@routes(
    "POST",
    "/v1/players/me/recovery",
    access="player",
    body=CodeConfirmation(),
    example={},
    answers={201: Answer("The code.", RecoveryCode)},
)
def create_recovery_code(call: Call) -> Response:
    """Make a recovery code

    It is shown once, stored hashed, and holds until it is replaced, which takes it as `code`. It
    makes the account permanent. Send an `Idempotency-Key`, so that a lost answer can be had again.
    """
    make = call.service.recoveries.make
    return reply(make(call.attempt, call.visitor.address, call.token, call.body["code"]), 201)


@routes(
    "POST",
    "/v1/recoveries",
    scope="read",
    body=RecoveryRequest(),
    example={"code": "7k2m9x4q1w8e5-r3t6y-0p9a8-s7d6f-5g4h3"},
    answers={201: Answer("The player, with a new token.", NewPlayer)},
    refusals=(403,),
    issues_token=True,
)
def recover_player(call: Call) -> Response:
    """Sign in with a recovery code

    Every other token of the player is revoked. The code still holds afterwards.
    """
    return reply(call.service.recoveries.recover(call.visitor, **call.body), 201)


@routes(
    "DELETE",
    "/v1/players/me",
    access="player",
    body=CodeConfirmation(),
    example={},
    answers={204: Answer("Erased.")},
    refusals=(409,),
    cost=20,
)
def erase_me(call: Call) -> Response:
    """Erase my account

    With its tokens, chat, notices, record and memberships. Logs keep their names. It is refused
    while you sit at or host a table that has not ended, or own a club with other members.
    """
    call.service.erasure.erase_own(call.visitor, call.body["code"])
    return Response(status=204)
