"""Following a game as it is played."""

from flask import Response
from msgspec import Struct

from service.api import sse
from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.bodies import TicketRequest
from service.api.schemas.queries import EventsQuery, StreamQuery, wants_of
from service.app.log.chain import Cursor
from service.app.streaming.views import EventPage

routes = Routes("watching", "Following a game as it is played.")

_STREAM: dict[str, object] = {
    "access": "ticket",
    "query": StreamQuery(),
    "answers": {
        200: Answer(
            "Server-Sent Events. Each message's `data` is JSON.", "Message", sse.MEDIA_TYPE
        ),
        204: Answer("The game has ended, and you have its last event."),
    },
}


class Ticket(Struct):
    """A read-only pass for one game. It lasts as long as the token that asked for it."""

    ticket: str


@routes(
    "GET",
    "/v1/games/{id}/events",
    query=EventsQuery(),
    answers={200: Answer("A page of events.", EventPage)},
)
def list_events(call: Call) -> Response:
    """Events, with long polling

    Events are numbered from 1 with no gaps, the same for every audience. You see each as you
    could when it happened.
    """
    query = call.query
    cursor, limit, wait = Cursor(query["after"], query["command"]), query["limit"], query["wait"]
    views, text = call.service.views, query["text"]
    return reply(views.events(call.game_id, call.visitor, cursor, limit, wait, text=text))


@routes("GET", "/v1/games/{id}/stream", refusals=(403,), **_STREAM)
def stream_game(call: Call) -> Response:
    """Your stream

    A message's `id` is its `seq`, and its `data` a `Frame`. With no cursor, or one past the head,
    the stream opens with a message of type `reset`, whose `data` is a `Reset`; one also follows
    a failover that lost events. A comment comes at least every ten seconds. The stream closes
    after an ended game's last event, unless `with` asks for more. Each message of those kinds is
    a `BesideMessage`.
    """
    cursor, wants = sse.cursor(call), wants_of(call.query)
    return sse.respond(call, call.service.streams.follow(call.game_id, call.visitor, cursor, wants))


@routes("GET", "/v1/games/{id}/spectate", **_STREAM)
def spectate_game(call: Call) -> Response:
    """The public stream

    The same stream, always without a seat's secrets. With a broadcast key as `ticket`, hands lie
    face up and every event comes `broadcast_seconds` late, until the game ends. Pauses, votes and
    outages do not count towards the delay. With `broadcast_hands: own`, only the hand of the key's
    maker shows. It never has the chat, or who is `online`.
    """
    cursor, wants = sse.cursor(call), wants_of(call.query)
    return sse.respond(
        call, call.service.streams.spectate(call.game_id, call.visitor, cursor, wants)
    )


@routes(
    "POST",
    "/v1/games/{id}/tickets",
    access="player",
    scope="read",
    body=TicketRequest(),
    example={},
    answers={201: Answer("The ticket.", Ticket)},
    refusals=(403, 409),
    issues_token=True,
)
def create_ticket(call: Call) -> Response:
    """A ticket for your stream, or a broadcast key

    `EventSource` cannot send a header, so streams take `?ticket=` instead. A broadcast key
    also ends if you stop being host.
    """
    broadcast = bool(call.body["broadcast"])
    return reply(
        Ticket(call.service.tickets.issue(call.player, call.game_id, broadcast=broadcast)), 201
    )
