"""All that concerns one player, in whichever of their games."""

import re
from urllib.parse import parse_qs

from flask import Response

from service.api import sse
from service.api.call import Call
from service.api.replies import reply
from service.api.routes.watching import Ticket
from service.api.routing import Answer, Routes
from service.api.schemas.bodies import NoBody
from service.api.schemas.queries import NoticesQuery, NoticeStreamQuery
from service.app.access.gate import Visitor
from service.app.access.tickets import NOTICES
from service.app.notices.reading import CURSOR, NoticePage
from service.app.vocabulary import Invalid

routes = Routes("notices", "All that concerns you, in whichever of your games.")


@routes(
    "GET",
    "/v1/players/me/notices",
    access="player",
    scope="read",
    query=NoticesQuery(),
    answers={200: Answer("A page of notices.", NoticePage)},
)
def list_notices(call: Call) -> Response:
    """My notices, with long polling

    A notice may come twice, or late, and holds no card: read its game's view before you act.
    A cursor older than the oldest notice that is kept gets one of type `reset` first.
    """
    return reply(call.service.notices.page(call.visitor, call.query["after"], call.query["wait"]))


@routes(
    "GET",
    "/v1/players/me/stream",
    query=NoticeStreamQuery(),
    answers={
        200: Answer(
            "Server-Sent Events. Each message's `data` is JSON.", "NoticeMessage", sse.MEDIA_TYPE
        )
    },
)
def stream_notices(call: Call) -> Response:
    """My notices, as a stream

    It takes a token or a ticket. A message's `data` is a `Notice`, and its `id` that notice's. A
    comment comes at least every ten seconds. The stream has no end of its own.
    """
    last = call.environ.get("HTTP_LAST_EVENT_ID", "").strip()
    if last and not re.fullmatch(CURSOR, last):
        raise Invalid("Last-Event-ID", "Must be the id of a notice.")
    stream = call.service.notices.follow(_reader(call), last or call.query["after"])
    return sse.respond_with_notices(call, stream)


@routes(
    "POST",
    "/v1/players/me/tickets",
    access="player",
    scope="read",
    body=NoBody(),
    answers={201: Answer("The ticket.", Ticket)},
    issues_token=True,
)
def create_notice_ticket(call: Call) -> Response:
    """A ticket for my stream of notices

    `EventSource` cannot send a header, so the stream takes `?ticket=` instead. It opens no game.
    """
    return reply(Ticket(call.service.tickets.issue_for_notices(call.player)), 201)


def _reader(call: Call) -> Visitor:
    """The dispatcher redeems only the tickets of games."""
    if tickets := parse_qs(call.environ.get("QUERY_STRING", "")).get("ticket"):
        return call.service.gate.admit_ticket(call.visitor.address, tickets[0], NOTICES)
    return call.visitor
