"""One Redis server: a pool of connections, and a breaker for when it stops answering.

The pool is our own, of redis-py's public `Connection`s. redis-py's pool costs a move about 6% more,
and connects before it lends, so that callers would queue up for a silent server.
"""

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import hiredis
import redis
from redis.backoff import NoBackoff
from redis.exceptions import MasterDownError
from redis.retry import Retry

from service.store.address import Host
from service.store.convoy import Command as Command  # noqa: PLC0414 - callers name it
from service.store.convoy import Convoy
from service.store.tls import TlsConnection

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


class NotPrimary(redis.ConnectionError):
    """The address leads to a replica, as it can during a switch."""


def require_primary(connection: Any) -> None:
    """Asks with HELLO, which no ACL refuses. A proxy that does not know it is trusted."""
    connection.send_command("HELLO")
    reply = _reply(connection)
    if isinstance(reply, list) and named(reply).get("role") == "replica":
        raise NotPrimary("Redis is a replica")


def named(reply: list[Any]) -> dict[str, str]:
    """The texts in a reply of names and values."""
    pairs = zip(reply[::2], reply[1::2], strict=True)
    return {name.decode(): value.decode() for name, value in pairs if isinstance(value, bytes)}


class Node:
    def __init__(
        self,
        host: Host,
        options: Mapping[str, Any],
        *,
        tls: bool,
        aliases: Sequence[str] = (),
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        """`aliases` are further names that the server's certificate may have."""
        self.host = host
        name, port = host
        self.aliases = [name, *aliases]
        self.connection_class: Any = redis.Connection
        place: dict[str, Any] = {"host": name, "port": port}
        if tls:
            self.connection_class, place["aliases"] = TlsConnection, self.aliases
        if not port:
            self.connection_class, place = redis.UnixDomainSocketConnection, {"path": name}
        self.options = {**place, **options, **limits(timeout)}
        self.generation = 0
        """Grows when the open connections are given up: the address may lead elsewhere now."""
        self._idle: list[Any] = []
        self._places = threading.Semaphore(POOL_SIZE)
        self._silent = threading.Lock()
        self._convoy = Convoy(self._send)
        self._closed = False
        self._met_replica = False

    def connection(self) -> Any:
        """One of the caller's own. It connects at its first command."""
        return self.connection_class(**self.options)

    def send(self, commands: Sequence[Command], *, shared: bool = False) -> list[Any]:
        """The replies to commands that share one connection and one round trip. Those that are
        `shared`, and so must not block, may share it with other callers too.

        If the connection breaks, or its server has become a replica, they are sent once more on a
        new one. That is safe because every write of the store either is idempotent or checks the
        head first.
        """
        replies = self._convoy.send(commands) if shared else self._send(commands)
        for reply in replies:
            if isinstance(reply, redis.ResponseError):
                raise reply
        return replies

    def close(self) -> None:
        self._closed = True
        self._drop_idle()

    def _send(self, commands: Sequence[Command]) -> list[Any]:
        if not self._places.acquire(timeout=TIMEOUT_SECONDS):
            raise redis.TimeoutError("every connection to Redis is busy")
        try:
            if self._silent.locked():
                raise redis.TimeoutError("Redis has stopped answering")
            try:
                return self._exchange(commands)
            except redis.ConnectionError:
                self._drop_idle()
                return self._exchange(commands)
        finally:
            self._places.release()

    def _exchange(self, commands: Sequence[Command]) -> list[Any]:
        idle, new = self._idle, False
        try:
            connection = idle.pop()
        except IndexError:
            connection, new = self.connection(), True
        try:
            # The address may go on leading to the replica for a while, whose reads are stale.
            if new and self._met_replica:
                require_primary(connection)
            connection.send_packed_command([b"".join(map(_packed, commands))])
            replies = [_reply(connection) for _ in commands]
            for reply in replies:
                if isinstance(reply, redis.ResponseError) and _from_replica(reply):
                    self._met_replica = True
                    raise NotPrimary("Redis is a replica")
        except BaseException as error:
            connection.disconnect()
            if isinstance(error, redis.TimeoutError) and self._silent.acquire(blocking=False):
                threading.Thread(target=self._probe, daemon=True).start()
            raise
        if idle is self._idle:
            idle.append(connection)
        else:
            connection.disconnect()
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
        self.generation += 1
        # Another thread may still be taking one from the same list.
        with suppress(IndexError):
            while True:
                idle.pop().disconnect()


def _packed(command: Command) -> bytes:
    """redis-py's `pack_commands` calls the same, after converting each argument in Python."""
    arguments: Any = tuple(command)
    return bytes(hiredis.pack_command(arguments))


def _from_replica(error: redis.ResponseError) -> bool:
    """UNBLOCKED ends a WAIT whose server is demoted meanwhile."""
    refused = isinstance(error, redis.ReadOnlyError | MasterDownError)
    return refused or str(error).startswith("UNBLOCKED")


def _reply(connection: Any) -> Any:
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error
