"""A copy of all that a Redis holds at one moment, as an RDB file."""

from typing import BinaryIO

import redis

from service.store import keys
from service.store.database import Database, Unavailable

_PATIENCE_SECONDS = 60
_PIECE = 1 << 20


def save(database: Database, file: BinaryIO) -> None:
    """Asks as a new replica would, so Redis goes on serving and may be on another machine."""
    try:
        connection = database.topology.holder(keys.HOME).connection()
        connection.send_command("SYNC")
        # redis-py's parser would wait for a line end, and none follows the file.
        connection._sock.settimeout(_PATIENCE_SECONDS)
        with connection._sock.makefile("rb") as reply:
            while (heading := reply.readline()) == b"\n":
                pass
            if not heading.startswith(b"$"):
                raise Unavailable(heading.decode(errors="replace").strip("-\r\n") or "no answer")
            left = int(heading[1:])
            while left and (piece := reply.read(min(left, _PIECE))):
                left -= file.write(piece)
        connection.disconnect()
    except (redis.RedisError, TimeoutError, ConnectionError) as error:
        raise Unavailable(str(error)) from error
    if left:
        raise Unavailable("the connection closed before the copy was whole")
