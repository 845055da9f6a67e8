"""A game's feed as Server-Sent Events."""

import socket
from collections.abc import Iterator

from flask import Response
from msgspec import Raw

from service.api.call import Call
from service.api.http.connection import SOCKET
from service.app.chain import Diverged, Link
from service.app.feed import Feed, Reset
from service.app.frames import encode
from service.app.reading import Cursor
from service.app.tickets import Pass
from service.games.errors import Invalid
from service.table.audience import Audience

MEDIA_TYPE = "text/event-stream"
_SEND_BUFFER = 64 * 1024


def respond(call: Call, audience: Audience, delay_ms: int = 0) -> Response:
    service, cursor = call.service, _cursor(call)
    head = service.ledger.head(call.game_id)
    if cursor and cursor.is_at(head) and head.table.ended:
        return Response(status=204)
    start = service.reading.locate(call.game_id, cursor) if cursor else Diverged()
    service.live.take_turn()
    feed = Feed(service.ledger, service.live, service.clock, call.game_id, start, delay_ms)
    if connection := call.environ.get(SOCKET):
        # Left to itself the kernel would hold megabytes for a reader that has stopped reading.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    release = call.limits.hold(audience.player, call.address)
    response = Response(_messages(call, feed, audience), content_type=MEDIA_TYPE)
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(release)
    return response


def _cursor(call: Call) -> Cursor | None:
    """`EventSource` reconnects to its first address, so the header overrules `after`."""
    last = call.environ.get("HTTP_LAST_EVENT_ID", "").strip()
    if not last:
        after = call.query["after"]
        return None if after is None else Cursor(after, call.query["command"])
    if not (last.isascii() and last.isdigit() and len(last) < 12):
        raise Invalid("Last-Event-ID", "Must be the seq of an event.")
    return Cursor(int(last), call.query["command"] if int(last) == call.query["after"] else None)


def _messages(call: Call, feed: Feed, audience: Audience) -> Iterator[bytes]:
    frames, caller, views = call.service.frames, call.caller, call.query["views"]

    def message(link: Link) -> bytes:
        return b"id: %d\ndata: %b\n\n" % (link.seq, frames.of(link).frame(audience, views=views))

    yield b"retry: 1000\n: open\n\n"
    held = Pass(caller, call.broadcast) if caller else None
    for news in feed.follow(lambda: held is None or call.service.tickets.holds(held, call.game_id)):
        if isinstance(news, Reset):
            link = news.link
            reset = {
                "seq": link.seq,
                "command": link.record.command,
                "view": Raw(frames.of(link).view(audience)),
            }
            yield b"event: reset\nid: %d\ndata: %b\n\n" % (link.seq, encode(reset))
        else:
            yield b"".join(map(message, news)) or b": heartbeat\n\n"
