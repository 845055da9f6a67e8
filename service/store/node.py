"""One Redis server: a pool of connections, and a breaker for when it stops answering."""

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.store.address import Host

Command = Sequence[str | bytes | int | float]

TIMEOUT_SECONDS = 2.0
POOL_SIZE = 64
_PROBE_SECONDS = 0.05


def limits(timeout: float = TIMEOUT_SECONDS) -> dict[str, Any]:
    """redis-py's own timeouts and retries differ with how a client is made."""
    return {
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }


class Node:
    def __init__(
        self, host: Host, options: Mapping[str, Any], *, tls: bool, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        self.host = host
        name, port = host
        self._kind: Any = redis.SSLConnection if tls else redis.Connection
        place: dict[str, Any] = {"host": name, "port": port}
        if not port:
            self._kind, place = redis.UnixDomainSocketConnection, {"path": name}
        self._options = {**place, **options, **limits(timeout)}
        self._idle: list[Any] = []
        self._places = threading.Semaphore(POOL_SIZE)
        self._silent = threading.Lock()
        self._closed = False

    def connection(self) -> Any:
        """One of the caller's own. It connects at its first command."""
        return self._kind(**self._options)

    def send(self, commands: Sequence[Command]) -> list[Any]:
        """The replies to commands that share one connection and one round trip.

        If the connection breaks, they are sent once more. That is safe because every write of the
        store either is idempotent or checks the head first.
        """
        if not self._places.acquire(timeout=TIMEOUT_SECONDS):
            raise redis.TimeoutError("every connection to Redis is busy")
        try:
            if self._silent.locked():
                raise redis.TimeoutError("Redis has stopped answering")
            try:
                replies = self._exchange(commands)
            except redis.ConnectionError:
                self._drop_idle()
                replies = self._exchange(commands)
        finally:
            self._places.release()
        for reply in replies:
            if isinstance(reply, redis.ResponseError):
                raise reply
        return replies

    def close(self) -> None:
        self._closed = True
        self._drop_idle()

    def _exchange(self, commands: Sequence[Command]) -> list[Any]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self.connection()
        try:
            connection.send_packed_command(connection.pack_commands(commands))
            replies = [_reply(connection) for _ in commands]
        except BaseException as error:
            connection.disconnect()
            if isinstance(error, redis.TimeoutError) and self._silent.acquire(blocking=False):
                threading.Thread(target=self._probe, daemon=True).start()
            raise
        self._idle.append(connection)
        return replies

    def _probe(self) -> None:
        """Only this waits for a silent server. Requests fail at once, and so do not queue up."""
        self._drop_idle()
        try:
            while not self._closed:
                try:
                    self._exchange([("PING",)])
                except redis.TimeoutError:
                    time.sleep(_PROBE_SECONDS)
                    continue
                except redis.RedisError:
                    pass  # A server that refuses does so quickly, and needs no breaker.
                return
        finally:
            self._silent.release()

    def _drop_idle(self) -> None:
        idle, self._idle = self._idle, []
        # Another thread may still be taking one from the same list.
        with suppress(IndexError):
            while True:
                idle.pop().disconnect()


def _reply(connection: Any) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error
