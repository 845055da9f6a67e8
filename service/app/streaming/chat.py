"""Talk at a table. It is kept beside the log, for the players and the host alone."""

import re

import msgspec
from msgspec import Struct

from service.app.access.idempotency import Attempt
from service.app.access.limits import Limits
from service.app.access.players import Caller
from service.app.errors import ErrorCode, no_such_game
from service.app.log.imports import Imports
from service.app.log.reader import LogReader
from service.app.runtime.clock import Clock
from service.games.errors import Forbidden, Missing, Refusal
from service.store.chat import Said
from service.store.database import Unavailable
from service.store.store import Store
from service.table.commands import TableError
from service.table.state import Table
from service.table.times import Timestamp, timestamp

MOST_CHAT_LENGTH = 500

_ID = re.compile("[1-9][0-9]{0,14}")
_ERASED_AT_ONCE = 100


class ChatMessage(Struct, frozen=True):
    """Something said at a table. Each has a later `at` than the one before."""

    id: str
    at: Timestamp
    player: str
    name: str
    text: str


class ChatHistory(Struct, frozen=True):
    """The latest messages, oldest first."""

    messages: list[ChatMessage]


def is_at_table(table: Table, player: str | None) -> bool:
    return player is not None and (player == table.host or table.seat_of(player) is not None)


def message_of(said: Said) -> ChatMessage:
    name, text = msgspec.json.decode(said.content)
    return ChatMessage(str(said.number), timestamp(said.number), said.author, name, text)


class Chat:
    def __init__(
        self, store: Store, reader: LogReader, imports: Imports, limits: Limits, clock: Clock
    ) -> None:
        self._database = store.database
        self._lines = store.chat
        self._reader = reader
        self._imports = imports
        self._limits = limits
        self._clock = clock

    def post(self, game_id: str, attempt: Attempt, text: str) -> ChatMessage:
        """A repeat gets the first answer, even if the message or its author has gone since."""
        table, caller, request = self._reader.head(game_id).table, attempt.caller, attempt.request
        content = msgspec.json.encode((caller.name, text))
        number = self._lines.receipt(game_id, request) if request else None
        if number is None:
            self._admit(table, caller)
            number = self._lines.post(game_id, self._clock(), caller.id, content, request)
        if number is None:
            raise no_such_game()
        return message_of(Said(number, caller.id, content))

    def history(self, game_id: str, caller: Caller) -> ChatHistory:
        self._require_at_table(self._reader.head(game_id).table, caller)
        lines = self._lines.after({game_id: 0})[game_id]
        # Again, so that nothing is shown that was said after the caller's removal.
        self._require_at_table(self._reader.head(game_id).table, caller)
        return ChatHistory([message_of(line) for line in lines if isinstance(line, Said)])

    def delete(self, game_id: str, caller: Caller, message_id: str) -> None:
        """An author who has left may still take back their own words."""
        caller.require("play")
        table = self._reader.head(game_id).table
        line = self._lines.line(game_id, int(message_id)) if _ID.fullmatch(message_id) else None
        if not (isinstance(line, Said) and line.author == caller.id):
            self._require_at_table(table, caller)
        if not isinstance(line, Said):
            raise Missing(ErrorCode.NO_SUCH_MESSAGE, "This chat has no such message.")
        if caller.id not in (line.author, table.host):
            raise Forbidden(
                TableError.NOT_HOST, "Only its author or the host can delete a message."
            )
        self._lines.delete(game_id, self._clock(), line.author, line.number)

    def erase(self, player_id: str) -> None:
        """Delete all that a player has said, at any table. It can be repeated."""
        while found := self._lines.said_by(player_id, _ERASED_AT_ONCE):
            for game_id, number in found:
                self._lines.delete(game_id, self._clock(), player_id, number)

    def _admit(self, table: Table, caller: Caller) -> None:
        self._require_at_table(table, caller)
        if not table.options.chat:
            raise Refusal(ErrorCode.CHAT_OFF, "This table was made without chat.")
        self._limits.admit_chat(caller.id)
        if self._database.nearly_full(table.id):
            raise Unavailable("Redis is nearly full, and keeps what is left for moves")

    def _require_at_table(self, table: Table, caller: Caller) -> None:
        if self._imports.include(table):
            raise Forbidden(TableError.NOT_SEATED, "An imported game has no chat.")
        if not is_at_table(table, caller.id):
            raise Forbidden(
                TableError.NOT_SEATED, "The chat is for the table's players and its host."
            )
