"""Random tables and histories: any game, options and seats, with table commands mixed in."""

import random
from contextlib import suppress

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from service.games.errors import Problem
from service.table import schedule
from service.table.commands import (
    CLOCK,
    AddBot,
    AskUndo,
    ClaimHost,
    CreditOutage,
    EndInvitation,
    Invite,
    Join,
    Leave,
    Pause,
    ReplaceInvite,
    Start,
    StayHost,
    Unpause,
    Vote,
)
from service.table.options import TABLE_OPTIONS
from tests.support.driver import HOST, INVITE, Driver
from tests.support.options import any_options


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def started_tables(draw, game):
    options = any_options(game, random.Random(draw(st.integers(0, 2**32))), TABLE_OPTIONS)
    seating = game.seating(game.ruleset_for(options))
    seats = draw(st.integers(seating.fewest, seating.most))
    table = Driver(game.name, options, seed=str(draw(st.integers(0, 2**32))), max_seats=seats)
    for number in range(draw(st.integers(seats, seats * seating.places))):
        if table.random.random() < 0.7:
            table.join(f"p{number}", invite=INVITE)
        else:
            table.do(HOST, AddBot("normal", table.random.choice([0, 300, None])))
    return table.start()


def table_command(table):
    """Somebody and a command that may well be refused."""
    pick, state = table.random.choice, table.table
    player = pick([state.host, "latecomer", *(member.id for member in state.humans())])
    seat = table.random.randrange(len(state.seats) + 1)
    if state.open_undo and table.random.random() < 0.8:
        return player, Vote(state.open_undo.id, approve=table.random.random() < 0.95)
    if state.pause and table.random.random() < 0.5:
        return player, Unpause()
    earlier = state.seq - table.random.randrange(30)
    undos = [AskUndo(), AskUndo(earlier)] * 2
    joins = [Join("Late", invite=INVITE), Join("Late", seat, INVITE)]
    return player, pick(
        [
            *undos,
            *joins,
            Leave(seat),
            ClaimHost(),
            StayHost(),
            ReplaceInvite(INVITE, pick([None, player, "p1"])),
            Invite("late", "Late"),
            EndInvitation("late"),
            Pause(),
            Unpause(),
            Start(),
            "ready",
            "resume",
        ]
    )


def history(table, commands):
    """Play on, yielding after each command."""
    for _ in range(commands):
        if table.table.ended:
            return
        luck, stopped = table.random.random(), table.table.clock.stopped_at is not None
        if luck < 0.02 and (schedule.deadline(table.table) or schedule.next_bot(table.table)):
            table.run_due()
        elif luck < 0.03:
            table.now += 11_000
            table.command(CLOCK, CreditOutage(11_000))
        elif luck < 0.1 or stopped:
            table.wait(0.05)
            with suppress(Problem):
                table.do(*table_command(table))
        else:
            table.play(1)
        yield table.table


def played(table, commands):
    for _ in history(table, commands):
        pass
    return table
