"""A stream as Server-Sent Events."""

from collections.abc import Iterator

from flask import Response

from service.api.call import Call
from service.api.http.answer import limit_send_buffer
from service.api.http.connection import SOCKET
from service.app.log.chain import Cursor
from service.app.streaming.streams import Stream
from service.app.vocabulary import Invalid

MEDIA_TYPE = "text/event-stream"

_FORMS = {"frame": b"id: %d\ndata: %b\n\n", "reset": b"event: reset\nid: %d\ndata: %b\n\n"}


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
    response = Response(_chunks(call, stream), content_type=MEDIA_TYPE)
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(stream.close)
    return response


def _chunks(call: Call, stream: Stream) -> Iterator[bytes]:
    if connection := call.environ.get(SOCKET):
        limit_send_buffer(connection)
    yield b"retry: 1000\n: open\n\n"
    for batch in stream.batches:
        yield (
            b"".join([_FORMS[kind] % (seq, data) for kind, seq, data in batch])
            or b": heartbeat\n\n"
        )
