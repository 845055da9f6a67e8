"""Hearing of the games and players that this process serves, and of no others.

Each has a shard channel in its own slot, so a Cluster does not pass its messages around either. A
message reads `ORIGIN TOPIC`. It is a hint to look at Redis, and losing one only delays a reader.
"""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import redis

from service.store import keys
from service.store.database import Database
from service.store.node import Command, Node, require_primary

logger = logging.getLogger(__name__)

LOG = "log"
"""The topic of an append."""
CHAT, PRESENCE, REMATCH = "chat", "presence", "rematch"

_PING_SECONDS = 0.5

Hear = Callable[[str | None], None]
"""Called with a topic, or with None if any may have been missed. It must not wait or raise."""


def announcement(subject: str, topic: str) -> Command:
    """What tells every process that serves a game or a player, the sender included."""
    return ("SPUBLISH", keys.channel(subject), f"- {topic}")


class _Line:
    """One subscribed connection to one primary."""

    def __init__(self, node: Node, partitions: str) -> None:
        self.node = node
        self.partitions = partitions
        self.generation = node.generation
        self.connection = node.connection()
        self.subjects: set[str] = set()
        self.open = False
        self.broken = False

    def send(self, commands: list[Command]) -> None:
        if commands and self.open and not self.broken:
            try:
                self.connection.send_packed_command(self.connection.pack_commands(commands))
            except (redis.RedisError, OSError):
                self.broken = True


class Subscriptions:
    """The thread in `keep_for_ever` alone writes to the connections, and each has a reader."""

    def __init__(self, database: Database, origin: str) -> None:
        self._topology = database.topology
        self._own_append = f"{origin} {LOG}".encode()
        self._listeners: dict[str, dict[object, Hear]] = {}
        self._unsettled: set[str] = set()
        self._work = threading.Event()
        self._lines: list[_Line] = []
        self._closed = False

    def listen(self, subject: str, hear: Hear) -> Callable[[], None]:
        """Returns what ends it. This process's own appends are not heard.

        Look at Redis after this call: a subscription that is new says None once it stands.
        """
        listeners, place = self._listeners.setdefault(subject, {}), object()
        listeners[place] = hear
        if len(listeners) == 1:
            self._reconsider(subject)

        def stop() -> None:
            if listeners.pop(place, None) and not listeners:
                del self._listeners[subject]
                self._reconsider(subject)

        return stop

    def keep_for_ever(self) -> None:
        checked_at = float("-inf")
        while not self._closed:
            self._work.clear()
            if time.monotonic() - checked_at >= _PING_SECONDS:
                checked_at = time.monotonic()
                self._check_lines()
            self._settle()
            self._work.wait(_PING_SECONDS)
        for line in self._lines:
            line.send([("PING",)])
            line.broken = True

    def close(self) -> None:
        self._closed = True
        self._work.set()

    def _reconsider(self, *subjects: str) -> None:
        self._unsettled.update(subjects)
        self._work.set()

    def _check_lines(self) -> None:
        """A primary that was replaced publishes nothing more, and says nothing of it."""
        held: dict[Node, str] = defaultdict(str)
        for partition in keys.PARTITIONS:
            with suppress(redis.RedisError):
                held[self._topology.holder(partition)] += partition
        for line in self._lines:
            line.send([("PING",)])
            if (held.get(line.node), line.node.generation) != (line.partitions, line.generation):
                line.broken = True
        self._lines = [line for line in self._lines if not line.broken]
        for node in held.keys() - {line.node for line in self._lines}:
            self._lines.append(line := _Line(node, held[node]))
            threading.Thread(target=self._read, args=(line,), daemon=True).start()

    def _settle(self) -> None:
        """A subject whose line is not open is taken up again when it opens."""
        subjects = [self._unsettled.pop() for _ in range(len(self._unsettled))]
        for line in [line for line in self._lines if line.open]:
            own = {subject for subject in subjects if subject[0] in line.partitions}
            wanted = {subject for subject in own if subject in self._listeners}
            new, old = wanted - line.subjects, (own - wanted) & line.subjects
            line.subjects |= new
            line.subjects -= old
            line.send([("SSUBSCRIBE", keys.channel(subject)) for subject in new])
            line.send([("SUNSUBSCRIBE", keys.channel(subject)) for subject in old])

    def _read(self, line: _Line) -> None:
        try:
            require_primary(line.connection)
            line.open = True
            self._reconsider(*list(self._listeners))
            while not line.broken:
                reply = line.connection.read_response(disconnect_on_error=False)
                if isinstance(reply, list) and len(reply) == 3:
                    self._hear(line, *reply)
        except (redis.RedisError, OSError) as error:
            logger.debug("subscription broke: %s", error)
            self._topology.doubt()
        finally:
            line.broken = True
            line.connection.disconnect()

    def _hear(self, line: _Line, kind: bytes, channel: bytes, content: bytes) -> None:
        if content == self._own_append:
            return
        subject = channel.rpartition(b":")[2].decode(errors="replace")
        if kind == b"sunsubscribe":
            # If Redis ended it because the slot has moved, asking again breaks the line.
            line.subjects.discard(subject)
            self._reconsider(subject)
            return
        topic = None if kind == b"ssubscribe" else content.decode(errors="replace").split(" ")[-1]
        for hear in list(self._listeners.get(subject, {}).values()):
            hear(topic)
