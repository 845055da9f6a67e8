"""Which games count, for whom and how. docs/standings.md says it in words."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from service.app.log.outbox import Task
from service.table.decide import Step
from service.table.events import GameFinished
from service.table.state import Table

Outcome = Literal["won", "lost", "left"]


class Finish(Struct, frozen=True, array_like=True):
    """How a game ended for one player. This is stored format."""

    player: str
    outcome: Outcome
    score: int
    """The final total of the seat at which they started."""


class Result(Task, frozen=True):
    """A finished game, to be counted. `at` is the time of its end."""

    game_name: str
    finishes: tuple[Finish, ...]
    club: str | None = None
    bots: tuple[str, ...] = ()
    """The bot accounts among them, which have records but no place in standings."""


def owed(_before: Table | None, steps: Sequence[Step]) -> list[Result]:
    ended = (step.table for step in steps if isinstance(step.record.event, GameFinished))
    return [result for table in ended if (result := result_of(table))]


def result_of(table: Table) -> Result | None:
    if table.status != "finished" or not table.starters or _is_practice(table):
        return None
    finishes = tuple(
        Finish(player, _outcome(table, player, seat), table.totals[seat])
        for player, seat in table.starters.items()
    )
    club, bots = table.setup.opened.club, table.bot_starters
    return Result(table.id, table.seq, table.at, table.game.name, finishes, club, bots)


def _is_practice(table: Table) -> bool:
    """A fork is prepared too. Hints that a player had alone with bots leave no trace."""
    return table.setup.opened.position is not None or table.options.hints


def _outcome(table: Table, player: str, first_seat: int) -> Outcome:
    """Whoever came back to their own seat has not left. Nobody wins by moving to a better one."""
    seat = table.seat_of(player)
    if seat is None or seat.number != first_seat:
        return "left"
    return "won" if first_seat in table.winners else "lost"
