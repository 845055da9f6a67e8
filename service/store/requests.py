"""Claims on idempotency keys.

A key belongs to a player, and its effect to a game, which may be in another partition. So the key
is first claimed here, beside the player, which binds it to one request. The receipt that says
that the request succeeded is then written by the append itself.
"""

from service.store import keys
from service.store.database import Database

REMEMBERED_MS = 25 * 60 * 60 * 1000
"""An hour more than is promised, because a claim is made before its request succeeds."""


class Claims:
    def __init__(self, database: Database) -> None:
        self._database = database

    def claim(self, player_id: str, request: str, value: str) -> str:
        """The value that stands: this one, or that of an earlier claim."""
        key = keys.claim(player_id, request)
        earlier: bytes | None = self._database.write(
            player_id, "SET", key, value, "NX", "GET", "PX", REMEMBERED_MS
        )
        return value if earlier is None else earlier.decode()

    def release(self, player_id: str, request: str) -> None:
        self._database.write(player_id, "DEL", keys.claim(player_id, request))
