"""One game between bots, from the deal to the last score."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from service.games.errors import Problem
from service.games.game import Action, Move
from service.games.shuffle import Shuffler
from service.table import schedule
from service.table.commands import CLOCK, Actor, AddBot, Command, Level, Start, Tick
from service.table.decide import decide
from service.table.editions import usual_pace
from service.table.events import Record
from service.table.evolve import evolve
from service.table.opening import Plan, opened
from service.table.state import Table
from workers.arena.faults import BotFault

_HOST = Actor("player", None, "arena")

Mover = Callable[[Table], Move]


class Entrant(Struct, frozen=True):
    name: str
    level: Level
    """The level that views show for its seat."""
    take_seat: Callable[[int], Mover]


def play(plan: Plan, entrants: Sequence[Entrant], seed: str) -> Table:
    """The ended table, with the entrants seated in order and at one pace. Raises `BotFault`."""
    *_, table = rounds(plan, entrants, seed)
    return table


def rounds(plan: Plan, entrants: Sequence[Entrant], seed: str) -> Iterator[Table]:
    """The table at the end of each round."""
    table = _started(plan, entrants, seed)
    movers = [entrant.take_seat(seat) for seat, entrant in enumerate(entrants)]
    while tick := schedule.next_tick(table):
        turn = schedule.next_bot(table)
        if table.status == "break":
            yield table
            table = _dealt(table, tick.at)
        elif turn is None or tick.at <= turn.at:
            table = _after(table, CLOCK, Tick(), tick.at)
        else:
            move = movers[turn.seat](table)
            try:
                table = _after(table, turn.by, move, turn.at)
            except Problem as refusal:
                body = json.encode(move).decode()
                cause = f"played {body}, which was refused ({refusal.code}): {refusal.detail}"
                raise BotFault(entrants[turn.seat].name, cause, table, turn.seat) from None
    yield table


def _started(plan: Plan, entrants: Sequence[Entrant], seed: str) -> Table:
    # With no break the table would deal for itself, and not as `_dealt` does.
    options = {name: value for name, value in plan.options.items() if name != "break_seconds"}
    event = opened(
        replace(plan, options=options),
        game_id=f"arena-{seed}",
        host="arena",
        seed=seed,
        invite="arena",
    )
    table = evolve(None, Record(0, _command_id(0), _HOST, None, event, more=False))
    pace = usual_pace(plan.game, "normal")
    for seat, entrant in enumerate(entrants):
        for _ in range(table.setup.seating.places):
            table = _after(table, _HOST, AddBot(entrant.level, pace, seat), 0)
    return _after(table, _HOST, Start(), 0)


def _dealt(table: Table, now: int) -> Table:
    """Keys the shuffle by the round, so that the deal is the same whoever sits where. A table
    would key it by `seq`, which depends on the play so far.
    """
    setup, last = table.setup.opened, table.current
    shuffler = Shuffler(setup.seed, ("round",), last.number + 1)
    deal = table.game.deal(table.ruleset, len(table.seats), last.board, shuffler)
    return evolve(table, Record(now, _command_id(table.seq), CLOCK, Tick(), deal, more=False))


def _after(table: Table, by: Actor, action: Action, now: int) -> Table:
    return decide(table, Command(_command_id(table.seq), by, action), now)[-1].table


def _command_id(seq: int) -> str:
    return str(seq)
