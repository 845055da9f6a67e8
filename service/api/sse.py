"""A stream as Server-Sent Events."""

import socket
from collections.abc import Callable, Iterator
from typing import Any

import gevent
from flask import Response

from service.api.call import Call
from service.api.http.answer import limit_send_buffer
from service.api.http.connection import SOCKET
from service.app.log.chain import Cursor
from service.app.notices.reading import NoticeStream
from service.app.streaming.streams import Stream
from service.app.vocabulary import Invalid

MEDIA_TYPE = "text/event-stream"

_READABLE = 1
_UNANSWERED_MS = 30_000
_FORMS = {
    "frame": b"id: %d\ndata: %b\n\n",
    "reset": b"event: reset\nid: %d\ndata: %b\n\n",
    # These have no seq, and `%.0a` writes nothing of the None.
    **{
        kind: b"event: " + kind.encode() + b"\n%.0adata: %b\n\n"
        for kind in ("chat", "chat_deleted", "presence", "rematch")
    },
}


def cursor(call: Call) -> Cursor | None:
    """`EventSource` reconnects to its first address, so the header overrules `after`."""
    last = call.environ.get("HTTP_LAST_EVENT_ID", "").strip()
    if not last:
        after = call.query["after"]
        return None if after is None else Cursor(after, call.query["command"])
    if not (last.isascii() and last.isdigit() and len(last) < 12):
        raise Invalid("Last-Event-ID", "Must be the seq of an event.")
    return Cursor(int(last), call.query["command"] if int(last) == call.query["after"] else None)


def respond(call: Call, stream: Stream | None) -> Response:
    if stream is None:
        return Response(status=204)
    return _response(_chunks(call, stream), stream.close)


def _response(chunks: Iterator[bytes], close: Callable[[], None]) -> Response:
    response = Response(chunks, content_type=MEDIA_TYPE)
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(close)
    return response


def _chunks(call: Call, stream: Stream) -> Iterator[bytes]:
    watcher = None
    if connection := call.environ.get(SOCKET):
        limit_send_buffer(connection)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # Or a phone that has lost its signal would count as online for a quarter of an hour.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MS)
        watcher = _on_hang_up(connection, stream.absent)
    try:
        yield b"retry: 1000\n: open\n\n"
        for batch in stream.batches:
            yield (
                b"".join([_FORMS[each.kind] % (each.seq, each.data) for each in batch])
                or b": heartbeat\n\n"
            )
    finally:
        if watcher is not None:
            watcher.close()


def _on_hang_up(connection: socket.socket, then: Callable[[], None]) -> Any:
    """A write would show it two heartbeats later. A reader sends nothing else, so its socket
    becomes readable only as it hangs up.
    """
    watcher = gevent.get_hub().loop.io(connection.fileno(), _READABLE)

    def hung_up() -> None:
        watcher.stop()
        then()

    watcher.start(hung_up)
    return watcher


def respond_with_notices(call: Call, stream: NoticeStream) -> Response:
    return _response(_notice_chunks(call, stream), stream.close)


def _notice_chunks(call: Call, stream: NoticeStream) -> Iterator[bytes]:
    if connection := call.environ.get(SOCKET):
        limit_send_buffer(connection)
    # An id with no data is no message, but `EventSource` resumes from it, and not from a new `now`.
    yield b"retry: 1000\nid: %b\n: open\n\n" % stream.cursor.encode()
    for batch in stream.batches:
        messages = [b"id: %b\ndata: %b\n\n" % (each.id.encode(), each.data) for each in batch]
        yield b"".join(messages) or b": heartbeat\n\n"
