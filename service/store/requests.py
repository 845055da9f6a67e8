"""Claims on idempotency keys.

A key belongs to a player, and its effect to a game, which may be in another partition. So the key
is first claimed here, beside the player, which binds it to one request. The receipt that says
that the request succeeded is then written by the append itself.
"""

from service.store import keys
from service.store.database import Database, guarded

REMEMBERED_MS = 25 * 60 * 60 * 1000
"""An hour more than is promised, because a claim is made before its request succeeds."""


class Claims:
    def __init__(self, database: Database) -> None:
        self._redis = database.client

    @guarded
    def claim(self, player_id: str, request: str, value: str) -> str:
        """The value that stands: this one, or that of an earlier claim."""
        key = keys.claim(player_id, request)
        earlier: bytes | None = self._redis.set(key, value, nx=True, get=True, px=REMEMBERED_MS)
        return value if earlier is None else earlier.decode()

    @guarded
    def release(self, player_id: str, request: str) -> None:
        self._redis.delete(keys.claim(player_id, request))
