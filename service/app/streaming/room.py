"""What one process knows of a game beside its log, and each reader's place in that."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from service.app.streaming.chat import is_at_table, message_of
from service.app.streaming.frames import encode
from service.app.streaming.messages import Message, Topic
from service.app.streaming.presence import Crowd
from service.store.chat import MOST_LINES, Deleted, Line
from service.table.state import Table


class Room:
    """Each message is encoded once, and shared by all who may have it."""

    def __init__(self, table: Callable[[], Table]) -> None:
        self.table = table
        """The latest that is known, which says who may hear what."""
        self.readers = 0
        self.wanted: Counter[Topic] = Counter()
        self.stop_listening: Callable[[], None] = lambda: None
        self.version = 0
        """Goes up with every change."""
        self.chat_at: int | None = None
        """The number of the last line that was read. None while nobody asks for the chat."""
        self.chat: dict[int, Message] = {}
        self.crowd: Crowd | None = None
        self.crowd_at = float("-inf")
        """When it last changed."""
        self.rematch: str | None = None
        self._presence: dict[bool, Message] = {}
        self._seating: object = None

    def add_lines(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if self.chat_at is None or line.number <= self.chat_at:
                continue
            if isinstance(line, Deleted):
                self.chat.pop(line.message, None)
                message = Message("chat_deleted", None, encode({"message": str(line.message)}))
            else:
                message = Message("chat", None, encode(message_of(line)))
            self.chat[line.number], self.chat_at = message, line.number
        for number in list(self.chat)[:-MOST_LINES]:
            del self.chat[number]

    def set_crowd(self, crowd: Crowd, now: float) -> None:
        self.crowd, self.crowd_at, self._presence = crowd, now, {}

    def presence(self, table: Table, *, inside: bool) -> Message | None:
        if self.crowd is None:
            return None
        if self._seating != (table.seats, table.host):
            self._seating, self._presence = (table.seats, table.host), {}
        if inside not in self._presence:
            seen = self.crowd.seen_at(table, inside=inside)
            self._presence[inside] = Message("presence", None, encode(seen))
        return self._presence[inside]


class Place:
    """One reader's place in a room. It holds no queue."""

    def __init__(self, room: Room, player: str | None, topics: frozenset[Topic]) -> None:
        self.room = room
        self.topics = topics
        self._player = player
        self._chat_at = room.chat_at or 0
        self._presence: Message | None = None
        self._rematch: str | None = None
        self._version = -1
        self._seats: object = None
        self._host = ""
        self._news: list[Message] = []

    def joined(self, batches: Iterator[list[Message]]) -> Iterator[list[Message]]:
        """Each batch, followed by what `has_news` has just found."""
        for batch in batches:
            if self._news:
                batch.extend(self._news)
                self._news = []
            yield batch

    def has_news(self) -> bool:
        table = self.room.table()
        if (
            self._version != self.room.version
            or self._seats is not table.seats
            or self._host != table.host
        ):
            self._news += self._catch_up(table)
        return bool(self._news)

    def _catch_up(self, table: Table) -> list[Message]:
        room, inside = self.room, is_at_table(table, self._player)
        self._version, self._seats, self._host = room.version, table.seats, table.host
        messages: list[Message] = []
        if "chat" in self.topics and room.chat_at and room.chat_at > self._chat_at:
            if inside:
                messages += [each for n, each in list(room.chat.items()) if n > self._chat_at]
            self._chat_at = room.chat_at
        presence = room.presence(table, inside=inside) if "presence" in self.topics else None
        if presence and presence != self._presence:
            self._presence = presence
            messages.append(presence)
        if "rematch" in self.topics and room.rematch != self._rematch:
            self._rematch = room.rematch
            messages.append(Message("rematch", None, encode({"rematch": room.rematch})))
        return messages
