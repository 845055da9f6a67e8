"""The one projection from a link and an audience to JSON, behind every route that reads a game."""

from collections import OrderedDict

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.structs import astuple

from service.app.log.chain import Link
from service.games.game import Sight
from service.table.audience import Audience
from service.table.commands import ActorKind
from service.table.sentences import names_at, sentence
from service.table.show import show
from service.table.times import Timestamp, timestamp
from service.table.view import Personal, Projector

_REMEMBERED = 512

encode = msgspec.json.Encoder().encode

_IMPERSONAL = len(encode(Personal(None, [])))
"""The length of the end of a shared view, from the comma before `you`."""


class By(Struct, frozen=True):
    """Who acted. A stand-in has the id of the player for whom it stands in."""

    kind: ActorKind
    seat: int | None
    player: str | None


class Envelope(Struct, frozen=True):
    """What every event has. `command` is shared by the events of one request, and `more` says
    that the next event belongs to the same move. `text`, a sentence for people to read, is there
    only with `text=true`.
    """

    seq: int
    at: Timestamp
    command: str
    by: By
    more: bool
    text: str | UnsetType = UNSET


def merged(first: bytes, second: bytes) -> bytes:
    """Two JSON objects as one."""
    return b"%b,%b" % (first[:-1], second[1:])


class Rendering:
    """One link as JSON. Each part is encoded once, and shared by all who may see it."""

    def __init__(self, link: Link, rematch: str | None = None, *, imported: bool = False) -> None:
        """The log holds neither of these two."""
        self._link = link
        self._imported = imported
        self._rematch = rematch
        self._projector: Projector | None = None
        self._events: dict[tuple[Sight, bool], bytes] = {}
        self._shared_views: dict[Sight, bytes] = {}
        self._frames: dict[tuple[Audience, bool, bool], bytes] = {}

    def event(self, audience: Audience, *, text: bool = False) -> bytes:
        return self._event(audience.board_sight(self._link.table), text=text)

    def view(self, audience: Audience) -> bytes:
        return b"%b,%b" % self._view(audience, audience.board_sight(self._link.table))

    def move_result(self, audience: Audience) -> bytes:
        return merged(self.view(audience), encode({"command": self._link.record.command}))

    def reset(self, audience: Audience) -> bytes:
        link = self._link
        view = Raw(self.view(audience))
        return encode({"seq": link.seq, "command": link.record.command, "view": view})

    def frame(self, audience: Audience, *, views: bool, text: bool = False) -> bytes:
        """Only the public's is kept whole: a crowd may want it, and a player's has one reader."""
        if audience.player is None and (data := self._frames.get((audience, views, text))):
            return data
        table = self._link.table
        sight = audience.board_sight(table)
        event = self._events.get((sight, text)) or self._event(sight, text=text)
        if views:
            shared, personal = self._view(audience, sight)
            data = b'{"seq":%d,"event":%b,"view":%b,%b}' % (table.seq, event, shared, personal)
        else:
            data = b'{"seq":%d,"event":%b}' % (table.seq, event)
        if audience.player is None:
            self._frames[audience, views, text] = data
        return data

    def _event(self, sight: Sight, *, text: bool) -> bytes:
        data = self._events.get((sight, text))
        if data is None:
            link = self._link
            record, by = link.record, By(*astuple(link.record.by))
            shown = show(link, Audience(None, sight.seat, sight.reach))
            said = sentence(link.table.game, shown, names_at(link)) if text else UNSET
            at = timestamp(record.at)
            envelope = Envelope(link.seq, at, record.command, by, record.more, said)
            data = self._events[sight, text] = merged(encode(envelope), encode(shown))
        return data

    def _view(self, audience: Audience, sight: Sight) -> tuple[bytes, bytes]:
        """The two ends of one JSON object."""
        projector = self._projector = self._projector or Projector(self._link.table, self._rematch)
        shared = self._shared_views.get(sight)
        if shared is None:
            mark = b',"imported":true' if self._imported else b""
            shared = encode(projector.shared(sight))[:-_IMPERSONAL] + mark
            self._shared_views[sight] = shared
        return shared, encode(projector.personal(audience))[1:]


class Frames:
    """Keeps the latest renderings, for the other readers of the same events."""

    def __init__(self) -> None:
        self._latest: OrderedDict[bytes, Rendering] = OrderedDict()

    def of(self, link: Link) -> Rendering:
        rendering = self._latest.get(link.hash)
        if rendering is None:
            rendering = self._latest[link.hash] = Rendering(link)
            if len(self._latest) > _REMEMBERED:
                self._latest.popitem(last=False)
        return rendering
