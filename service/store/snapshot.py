"""A copy of all that a Redis holds at one moment, as an RDB file.

redis-py cannot read the reply to SYNC, so this takes the private socket of a connection that it has
opened, with its TLS and password. tests/store/test_redis_py.py fails if that socket moves.
"""

import io
from contextlib import suppress
from typing import BinaryIO

import redis

from service.store import keys
from service.store.database import Database, Unavailable

_PATIENCE_SECONDS = 60
_PIECE = 1 << 20
_CUT_SHORT = "the connection closed before the copy was whole"


def save(database: Database, file: BinaryIO) -> None:
    """Asks as a new replica would, so Redis goes on serving and may be on another machine."""
    try:
        connection = database.topology.holder(keys.HOME).connection()
        try:
            # With these, Redis sends the copy from memory, and writes no dump.rdb of its own.
            for option in (("capa", "eof"), ("rdb-only", 1)):
                connection.send_command("REPLCONF", *option)
                with suppress(redis.ResponseError):
                    connection.read_response()
            connection.send_command("SYNC")
            # redis-py's parser would wait for a line end, and none follows the file.
            raw = connection._sock  # noqa: SLF001
            raw.settimeout(_PATIENCE_SECONDS)
            with raw.makefile("rb") as reply:
                _receive(reply, file)
        finally:
            connection.disconnect()
    except (redis.RedisError, TimeoutError, ConnectionError) as error:
        raise Unavailable(str(error)) from error


def _receive(reply: io.BufferedReader, file: BinaryIO) -> None:
    while (heading := reply.readline()) == b"\n":
        pass
    if heading.startswith(b"$EOF:"):
        _copy_until(heading.removeprefix(b"$EOF:").removesuffix(b"\r\n"), reply, file)
    elif heading.startswith(b"$"):
        left = int(heading[1:])
        while left and (piece := reply.read(min(left, _PIECE))):
            left -= file.write(piece)
        if left:
            raise Unavailable(_CUT_SHORT)
    else:
        raise Unavailable(heading.decode(errors="replace").strip("-\r\n") or "no answer")


def _copy_until(mark: bytes, reply: io.BufferedReader, file: BinaryIO) -> None:
    held = b""
    while piece := reply.read1(_PIECE):
        data, found, _ = (held + piece).partition(mark)
        if found:
            file.write(data)
            return
        # The mark may lie across two pieces.
        file.write(data[: -len(mark)])
        held = data[-len(mark) :]
    raise Unavailable(_CUT_SHORT)
