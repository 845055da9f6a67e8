"""What each request of the socket does. As a route does, each parses and calls one use case."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from service.api.schemas.derived import read_sent_move
from service.api.schemas.queries import wants_of
from service.api.schemas.socket import stream_query
from service.api.socket.pushes import NOTICES, Pushes
from service.app.access import idempotency
from service.app.access.gate import Visitor
from service.app.log.chain import Cursor
from service.app.notices.reading import Delivered
from service.app.streaming.messages import Message
from service.app.streaming.streams import Stream
from service.app.vocabulary import timestamp
from service.app.wiring import Service

Request = Mapping[str, Any]
Answer = dict[str, object]


def _follow(service: Service, pushes: Pushes, visitor: Visitor, request: Request) -> Answer:
    game_id, query, streams = request["game"], stream_query(request), service.streams
    if request["ticket"] is not None:
        visitor = service.gate.admit_ticket(visitor.address, request["ticket"], game_id)
    cursor = None if query["after"] is None else Cursor(query["after"], query["command"])
    opening = streams.spectate if visitor.broadcast else streams.follow
    pushes.start(game_id, lambda: opening(game_id, visitor, cursor, wants_of(query)))
    return {}


def _unfollow(_service: Service, pushes: Pushes, _visitor: Visitor, request: Request) -> Answer:
    pushes.stop(request["game"])
    return {}


def _move(service: Service, _pushes: Pushes, visitor: Visitor, request: Request) -> Answer:
    attempt = idempotency.at_one_game(visitor.player, request["key"])
    read = partial(read_sent_move, request["move"])
    return {"seq": service.moves.make(request["game"], attempt, read).seq}


def _notices(service: Service, pushes: Pushes, visitor: Visitor, request: Request) -> Answer:
    answer: Answer = {}

    def opening() -> Stream:
        stream = service.notices.follow(visitor, request["after"])
        answer["next"] = stream.cursor
        return Stream(map(_as_messages, stream.batches), stream.close)

    pushes.start(NOTICES, opening)
    return answer


def _as_messages(notices: list[Delivered]) -> list[Message]:
    return [Message("notice", None, notice.data) for notice in notices]


def _ping(service: Service, _pushes: Pushes, _visitor: Visitor, _request: Request) -> Answer:
    return {"at": timestamp(service.clock())}


OPERATIONS: Mapping[str, Callable[[Service, Pushes, Visitor, Request], Answer]] = {
    "follow": _follow,
    "unfollow": _unfollow,
    "move": _move,
    "notices": _notices,
    "ping": _ping,
}
READING = frozenset({"follow", "unfollow", "notices", "ping"})
"""Any other takes a token that may play."""
