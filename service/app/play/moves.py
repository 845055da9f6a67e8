"""Moves, and taking them back."""

from collections.abc import Callable

from service.app.access.idempotency import Attempt, key_reused
from service.app.log.chain import Link
from service.app.log.reader import LogReader
from service.app.play.commands import Commands, Guard
from service.games.errors import Refusal
from service.games.game import Action, AnyGame, Move
from service.table import undos
from service.table.commands import AskUndo, TableError, Vote
from service.table.state import Table
from service.table.undo_view import UndoView, undo_view

ReadMove = Callable[[AnyGame], tuple[Move, int | None]]
"""Parses a request as a move of this game, with its `if_seq`. Raises `Invalid`."""


class Moves:
    def __init__(self, reader: LogReader, commands: Commands) -> None:
        self._reader = reader
        self._commands = commands

    def make(
        self, game_id: str, attempt: Attempt, read: ReadMove, *, dry_run: bool = False
    ) -> Link:
        """The head just after the move. A dry run stores nothing, and gives the present head."""
        setup = self._reader.known_head(game_id).table.setup
        move, if_seq = read(setup.game)
        setup.game.check_move(setup.ruleset, move)
        guard = None if if_seq is None else _at_seq(if_seq)
        if dry_run:
            return self._commands.try_out(game_id, attempt.caller.id, move, guard)
        link = self._commands.submit(game_id, attempt, move, guard)
        # A socket's key has no claim, but a game's move always stores an event to compare with.
        if attempt.request and type(move) in setup.game.moves and self._action(link) != move:
            raise key_reused()
        return link

    def ask_undo(
        self, game_id: str, attempt: Attempt, to_seq: int | None, reason: str | None
    ) -> UndoView:
        table = self._commands.submit(game_id, attempt, AskUndo(to_seq, reason or None)).table
        return undo_view(table, table.undos[-1])

    def vote(self, game_id: str, attempt: Attempt, undo: int, *, approve: bool) -> UndoView:
        table = self._commands.submit(game_id, attempt, Vote(undo, approve)).table
        return undo_view(table, undos.find(table, undo))

    def undos(self, game_id: str) -> list[UndoView]:
        table = self._reader.head(game_id).table
        return [undo_view(table, undo) for undo in table.undos]

    def _action(self, link: Link | None) -> Action | None:
        """That of the command which ends at a link."""
        while link and link.record.action is None:
            link = self._reader.at(link.table.id, link.seq - 1)
        return link.record.action if link else None


def _at_seq(seq: int) -> Guard:
    def guard(table: Table) -> None:
        if seq != table.seq:
            raise Refusal(TableError.STALE_SEQ, f"The game is at event {table.seq}, not {seq}.")

    return guard
