"""Hearing of changes. News only wakes a reader, who then asks the log; lost news delays it."""

import logging
import time
from collections.abc import Callable
from typing import Protocol

import redis

from service.store import keys
from service.store.database import Database

logger = logging.getLogger(__name__)

_QUIET_SECONDS = 2.0
_RETRY_SECONDS = 0.2


class Listener(Protocol):
    def game_changed(self, game_id: str) -> None: ...

    def player_changed(self, player_id: str) -> None: ...

    def hearing(self, connected: bool) -> None:
        """The subscription began or broke. Any news may have been missed."""


class News:
    """Each method listens for ever, in the calling thread. A process needs one subscription."""

    def __init__(self, database: Database, origin: str) -> None:
        self._redis = database.client
        self._origin = origin

    def follow_changes(self, listener: Listener) -> None:
        def hear(words: list[str]) -> None:
            origin, kind, subject = words
            if kind == "player":
                listener.player_changed(subject)
            elif origin != self._origin:
                listener.game_changed(subject)

        self._listen(keys.NEWS_CHANNEL, hear, listener.hearing)

    def follow_due_times(self, due: Callable[[str, int], None]) -> None:
        """`due` is called with a partition and a time at which one of its games is due."""
        self._listen(keys.DUE_CHANNEL, lambda words: due(words[0], int(words[1])), lambda _: None)

    def _listen(
        self, channel: str, hear: Callable[[list[str]], None], hearing: Callable[[bool], None]
    ) -> None:
        while True:
            try:
                with self._redis.pubsub() as subscription:
                    subscription.subscribe(channel)
                    _relay(subscription, hear, hearing)
            except (redis.RedisError, OSError, ValueError) as error:
                logger.debug("subscription broke: %s", error)
                hearing(False)
                time.sleep(_RETRY_SECONDS)


def _relay(
    subscription: redis.client.PubSub,
    hear: Callable[[list[str]], None],
    hearing: Callable[[bool], None],
) -> None:
    pinged = False
    while True:
        message = subscription.get_message(timeout=_QUIET_SECONDS)
        if message is None:
            if pinged:
                raise redis.TimeoutError("no answer to PING")
            subscription.ping()
        elif message["type"] == "message":
            hear(message["data"].decode().split())
        elif message["type"] == "subscribe":
            hearing(True)
        pinged = message is None
