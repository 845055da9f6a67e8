"""Whom a table waits for, and what a seat may do."""

from service.games.game import Move
from service.table import undos
from service.table.commands import Ready, Resume
from service.table.state import Table


def waiting_for(table: Table) -> tuple[int, ...]:
    """The seats that the game cannot go on without."""
    if table.round is None or table.ended or not table.settled:
        return ()
    if undo := table.open_undo:
        return tuple(seat.number for seat in undos.yet_to_vote(table, undo))
    if table.pause:
        return ()
    if table.status == "playing":
        return table.game.waiting_for(table.round.board)
    ready = table.round.ready
    return tuple(s.number for s in table.seats if any(m.id not in ready for m in s.present))


def waits_for(table: Table, player: str | None) -> bool:
    if table.open_undo and table.options.undo == "host":
        return player == table.host
    seat = table.seat_of(player)
    if seat is None or seat.number not in waiting_for(table):
        return False
    return player not in table.current.ready


def legal_moves(table: Table, number: int | None, player: str | None) -> list[Move]:
    """`player` is None for a bot, or for a replay from a seat's point of view."""
    playing, status = table.round, table.status
    if number is None or playing is None or table.clock.stopped_at is not None or not table.settled:
        return []
    seat = table.seats[number]
    resume: list[Move] = [Resume()] if seat.stand_in else []
    if status == "playing":
        return [*table.setup.game.legal_moves(playing.board, number), *resume]
    if table.ended:
        return []
    players = [player] if player else [member.id for member in seat.humans]
    return resume if playing.ready.issuperset(players) else [Ready(), *resume]
