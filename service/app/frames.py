"""The one projection from a link and an audience to JSON, behind every route that reads a game."""

from collections import OrderedDict
from collections.abc import Callable

import msgspec
from msgspec import Struct

from service.app.chain import Link
from service.table.audience import Audience
from service.table.commands import ActorKind
from service.table.show import show
from service.table.times import Timestamp, timestamp
from service.table.view import view

_REMEMBERED = 1024

encode = msgspec.json.Encoder().encode


class By(Struct, frozen=True):
    """Who acted. A stand-in has the id of the player for whom it stands in."""

    kind: ActorKind
    seat: int | None
    player: str | None


class Envelope(Struct, frozen=True):
    """What every event has. `command` is shared by the events of one request, and `more` says
    that the next event belongs to the same move.
    """

    seq: int
    at: Timestamp
    command: str
    by: By
    more: bool


def merged(first: bytes, second: bytes) -> bytes:
    """Two JSON objects as one."""
    return b"%b,%b" % (first[:-1], second[1:])


def event_json(link: Link, audience: Audience) -> bytes:
    record, by = link.record, link.record.by
    envelope = Envelope(
        link.seq, timestamp(record.at), record.command, By(by.kind, by.seat, by.player), record.more
    )
    return merged(encode(envelope), encode(show(link, audience)))


def view_json(link: Link, audience: Audience) -> bytes:
    return encode(view(link.table, audience))


class Frames:
    """Remembers the latest encodings, so that an audience's readers share one between them."""

    def __init__(self) -> None:
        self._encoded: OrderedDict[tuple[object, bytes, Audience], bytes] = OrderedDict()

    def event(self, link: Link, audience: Audience) -> bytes:
        return self._once(event_json, link, audience)

    def view(self, link: Link, audience: Audience) -> bytes:
        return self._once(view_json, link, audience)

    def frame(self, link: Link, audience: Audience, *, views: bool) -> bytes:
        seen = b',"view":%b' % self.view(link, audience) if views else b""
        return b'{"seq":%d,"event":%b%b}' % (link.seq, self.event(link, audience), seen)

    def _once(
        self, project: Callable[[Link, Audience], bytes], link: Link, audience: Audience
    ) -> bytes:
        key = (project, link.hash, audience)
        data = self._encoded.get(key)
        if data is None:
            data = self._encoded[key] = project(link, audience)
            if len(self._encoded) > _REMEMBERED:
                self._encoded.popitem(last=False)
        return data
