"""The channels that a whole process hears. A lost wake-up only delays whoever it was for."""

import logging
import time
from collections.abc import Callable
from itertools import cycle
from typing import Protocol

import redis
from redis.exceptions import NoPermissionError

from service.store import keys
from service.store.database import Database
from service.store.node import require_primary

logger = logging.getLogger(__name__)

_QUIET_SECONDS = 1.0
_RETRY_SECONDS = 0.2


class Listener(Protocol):
    def game_changed(self, game_id: str) -> None:
        """A node of release 1.0 has appended."""

    def player_changed(self, player_id: str) -> None: ...

    def subscribed(self, connected: bool) -> None:
        """The subscription began or broke. Any wake-up may have been missed."""


class Wakeups:
    """Each method listens for ever, in the calling thread. A process needs one subscription."""

    def __init__(self, database: Database) -> None:
        self._topology = database.topology
        self._denied = False

    def follow_changes(self, *listeners: Listener) -> None:
        def hear(words: list[str]) -> None:
            _origin, kind, subject = words
            for listener in listeners:
                (listener.player_changed if kind == "player" else listener.game_changed)(subject)

        def subscribed(connected: bool) -> None:
            for listener in listeners:
                listener.subscribed(connected)

        self._listen(keys.CHANGES_CHANNEL, hear, subscribed)

    def follow_due_times(
        self, due: Callable[[str, int], None], owed: Callable[[str, int], None] = lambda *_: None
    ) -> None:
        """Each is called with a partition, and a time at which one of its games or tasks is due."""

        def hear(words: list[str]) -> None:
            (owed if words[2:] == ["outbox"] else due)(words[0], int(words[1]))

        self._listen(keys.DUE_CHANNEL, hear, lambda _: None)

    def _listen(
        self, channel: str, hear: Callable[[list[str]], None], subscribed: Callable[[bool], None]
    ) -> None:
        # A Cluster carries every message to every node, so any node that answers will do.
        for partition in cycle(keys.PARTITIONS):
            try:
                self._relay(partition, channel, hear, subscribed)
            except NoPermissionError as error:
                if not self._denied:
                    logger.warning("Redis denies %s, so changes are seen late: %s", channel, error)
                self._denied = True
            except (redis.RedisError, OSError, ValueError, IndexError) as error:
                logger.debug("subscription broke: %s", error)
            self._topology.doubt()
            subscribed(False)
            time.sleep(_RETRY_SECONDS)

    def _relay(
        self,
        partition: str,
        channel: str,
        hear: Callable[[list[str]], None],
        subscribed: Callable[[bool], None],
    ) -> None:
        """Returns when the primary may have changed: a replaced one publishes nothing more."""
        node = self._topology.holder(partition)
        connection, generation = node.connection(), node.generation
        try:
            require_primary(connection)
            connection.send_command("SUBSCRIBE", channel)
            while self._topology.holder(partition) is node and node.generation == generation:
                if not connection.can_read(timeout=_QUIET_SECONDS):
                    connection.send_command("PING")
                kind, *_, content = connection.read_response()
                if kind == b"message":
                    hear(content.decode().split())
                elif kind == b"subscribe":
                    self._denied = False
                    subscribed(True)
        finally:
            connection.disconnect()
