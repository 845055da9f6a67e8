"""Who sits at a table, its start and its pauses. Each gives the head just after the command."""

from functools import partial

from service.app.access.idempotency import Attempt
from service.app.access.players import Players
from service.app.log.chain import Link
from service.app.log.reader import LogReader
from service.app.play.commands import Commands
from service.table.commands import AddBot, Join, Leave, Level, Pause, Start, Unpause


class Seats:
    def __init__(self, reader: LogReader, commands: Commands, players: Players) -> None:
        self._reader = reader
        self._submit = commands.submit
        self._players = players

    def join(
        self,
        game_id: str,
        attempt: Attempt,
        seat: int | None,
        invite: str | None,
        entropy: str | None,
    ) -> Link:
        if invite and invite != self._reader.known_head(game_id).table.setup.opened.invite:
            # A command is stored and exported, and this may be the code of another table.
            invite = "wrong"
        join = Join(attempt.caller.name, seat, invite or None, entropy or None)
        keep = partial(self._players.keep, attempt.caller)
        return self._submit(game_id, attempt, join, before_storing=keep)

    def leave(self, game_id: str, attempt: Attempt, seat: int, player: str | None) -> Link:
        return self._submit(game_id, attempt, Leave(seat, player))

    def add_bot(
        self,
        game_id: str,
        attempt: Attempt,
        level: Level | None,
        delay_ms: int | None,
        seat: int | None,
    ) -> Link:
        return self._submit(game_id, attempt, AddBot(level or "normal", delay_ms, seat))

    def start(self, game_id: str, attempt: Attempt) -> Link:
        return self._submit(game_id, attempt, Start())

    def pause(self, game_id: str, attempt: Attempt) -> Link:
        return self._submit(game_id, attempt, Pause())

    def unpause(self, game_id: str, attempt: Attempt) -> Link:
        return self._submit(game_id, attempt, Unpause())
