"""Chat and presence."""

from flask import Response

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.bodies import ChatRequest
from service.app.streaming.chat import ChatHistory, ChatMessage
from service.app.streaming.presence import Presence

routes = Routes("chat", "Chat and presence. They are no events, and change no `seq`.")


@routes(
    "POST",
    "/v1/games/{id}/chat",
    access="player",
    body=ChatRequest(),
    example={"text": "Good luck!"},
    answers={201: Answer("The message.", ChatMessage)},
    refusals=(403, 409),
)
def post_chat(call: Call) -> Response:
    """Say something

    For the players and the host, from the lobby until the game is deleted.
    """
    return reply(call.service.chat.post(call.game_id, call.attempt, call.body["text"]), 201)


@routes(
    "GET",
    "/v1/games/{id}/chat",
    access="player",
    answers={200: Answer("The latest messages.", ChatHistory)},
    refusals=(403,),
    cost=5,
)
def list_chat(call: Call) -> Response:
    """The chat

    For the players and the host. A stream has only what is said while it is open, so read this
    after each connection.
    """
    return reply(call.service.chat.history(call.game_id, call.player))


@routes(
    "DELETE",
    "/v1/games/{id}/chat/{message}",
    access="player",
    answers={204: Answer("It is gone.")},
    refusals=(403,),
)
def delete_chat(call: Call) -> Response:
    """Delete a message

    For its author or the host.
    """
    call.service.chat.delete(call.game_id, call.player, call.path["message"])
    return Response(status=204)


@routes("GET", "/v1/games/{id}/presence", answers={200: Answer("Who is there.", Presence)})
def get_presence(call: Call) -> Response:
    """Who follows the table now

    An open stream counts, and a long poll does not. A seated bot account also counts while it polls
    the table's view or events, and for 30 seconds after it read them.
    """
    return reply(call.service.attendance.of(call.game_id, call.visitor.player_id))
