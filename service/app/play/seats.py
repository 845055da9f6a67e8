"""Who sits at and hosts a table, its start and its pauses. Each gives the new head."""

from functools import partial

from service.app.access.idempotency import Attempt
from service.app.access.players import Players
from service.app.clubs.clubs import Clubs
from service.app.log.chain import Link
from service.app.play.commands import Commands
from service.app.play.tables import new_invite
from service.table.admission import admitting_club, is_invited
from service.table.commands import (
    AddBot,
    ClaimHost,
    Close,
    Join,
    Leave,
    Level,
    Pause,
    ReplaceInvite,
    Start,
    StayHost,
    Unpause,
)
from service.table.state import Table


class Seats:
    def __init__(self, commands: Commands, players: Players, clubs: Clubs) -> None:
        self._submit = commands.submit
        self._players = players
        self._clubs = clubs

    def join(
        self,
        game_id: str,
        attempt: Attempt,
        seat: int | None,
        invite: str | None,
        entropy: str | None,
    ) -> Link:
        caller = attempt.caller

        def join(table: Table) -> Join:
            if self._needs_no_code(table, caller.id):
                return Join(caller.name, seat, table.admission.invite, entropy or None, caller.mark)
            # A command is stored and exported, and a wrong code may be that of another table.
            code = invite if not invite or invite == table.admission.invite else "wrong"
            return Join(caller.name, seat, code or None, entropy or None, caller.mark)

        keep = partial(self._players.keep, caller)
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

    def close(self, game_id: str, attempt: Attempt) -> Link:
        return self._submit(game_id, attempt, Close())

    def replace_invite(self, game_id: str, attempt: Attempt, remove: str | None) -> Link:
        def action(table: Table) -> ReplaceInvite:
            return ReplaceInvite(new_invite(), remove if table.seat_of(remove) else None)

        return self._submit(game_id, attempt, action)

    def claim_host(self, game_id: str, attempt: Attempt) -> Link:
        return self._submit(game_id, attempt, ClaimHost(attempt.caller.mark))

    def stay_host(self, game_id: str, attempt: Attempt) -> Link:
        return self._submit(game_id, attempt, StayHost())

    def _needs_no_code(self, table: Table, player: str) -> bool:
        """The server then gives the code, so that an audit need not know who was in which club."""
        if is_invited(table, player):
            return True
        return player in self._clubs.members(admitting_club(table, player))
