"""Tickets: read-only passes to one game's streams or to a player's notices, and broadcast keys.

A ticket reads `player.token_id.kind-signature`. It is signed with a secret that is stored beside
the token and never sent, so nothing else need be stored, and it ends when the token does.
"""

import hmac
from hashlib import sha256

from msgspec import Struct

from service.app.access.players import Caller, Players
from service.app.errors import ErrorCode, Unauthorized
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.games.errors import Refusal
from service.table import guards

NOTICES = "notices"
"""What a ticket to its player's notices has in place of a game's id."""


class Pass(Struct, frozen=True):
    """Who reads, and whether it is through their broadcast key."""

    caller: Caller
    broadcast: bool = False


class Tickets:
    def __init__(self, players: Players, reader: LogReader, imports: Imports) -> None:
        self._players = players
        self._reader = reader
        self._imports = imports

    def issue(self, caller: Caller, game_id: str, *, broadcast: bool) -> str:
        table = self._reader.head(game_id).table
        if broadcast:
            caller.require("play")
            guards.require_host(table, table.actor(caller.id), "hand out a broadcast key")
            if self._imports.include(table):
                raise Refusal(ErrorCode.NO_BROADCAST, "An imported game has no broadcast.")
            if table.options.broadcast_ms is None:
                raise Refusal(
                    ErrorCode.NO_BROADCAST, "This table was made without broadcast_seconds."
                )
        return self._sign(Pass(caller, broadcast), game_id)

    def issue_for_notices(self, caller: Caller) -> str:
        return self._sign(Pass(caller), NOTICES)

    def _sign(self, held: Pass, game_id: str) -> str:
        signer = self._players.signer(held.caller.id, held.caller.token_id)
        if signer is None:
            raise Unauthorized(ErrorCode.BAD_TOKEN, "This token has been revoked.")
        return _signed(held, game_id, signer[1])

    def redeem(self, ticket: str, game_id: str) -> Pass:
        player_id, token_id, kind, *_ = (*ticket.split("."), "", "")
        if signer := self._players.signer(player_id, token_id):
            held = Pass(signer[0], broadcast=kind.startswith("broadcast-"))
            genuine = _signed(held, game_id, signer[1]).encode()
            if hmac.compare_digest(genuine, ticket.encode(errors="replace")):
                if held.broadcast:
                    self._reader.head(game_id)
                else:
                    self._players.require_valid(held.caller)
                if self.holds(held, game_id):
                    return held
        raise Unauthorized(
            ErrorCode.BAD_TICKET, "This ticket is wrong, revoked, or for another game."
        )

    def holds(self, held: Pass, game_id: str) -> bool:
        """Whether its token still stands and, for a broadcast key, its player is still host."""
        if held.broadcast and self._reader.known_head(game_id).table.host != held.caller.id:
            return False
        return self._players.still_valid(held.caller)


def _signed(held: Pass, game_id: str, secret: str) -> str:
    kind = "broadcast" if held.broadcast else "player"
    signature = hmac.new(secret.encode(), f"{game_id}:{kind}".encode(), sha256).hexdigest()[:32]
    return f"{held.caller.id}.{held.caller.token_id}.{kind}-{signature}"
