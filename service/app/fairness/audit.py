"""Checking a log again from its first event, with nothing but the log."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

from service.app.log import codec
from service.games.errors import Invalid, Problem
from service.games.game import Deal, Shuffle
from service.games.shuffle import commitment
from service.store.log import Entry
from service.table import opening
from service.table.commands import CLOCK, Actor, ClockAction, Command
from service.table.decide import Step, decide
from service.table.events import TableOpened
from service.table.evolve import AnyRecord, evolve
from service.table.state import Table

Check = Literal["chain", "seed", "shuffles", "cards", "decisions"]
CHECKS: tuple[Check, ...] = get_args(Check)


class Fault(Struct, frozen=True):
    """The first event that fails a check."""

    seq: int
    check: Check
    detail: str


class Findings(Struct, frozen=True):
    table: Table | None
    """After the last sound event."""
    final_hash: bytes
    fault: Fault | None
    too_new: str | None = None
    """Why the audit could not go on, if the next event was written by a newer version."""

    @property
    def next_seq(self) -> int:
        return self.table.seq + 1 if self.table else 1


class _Failed(Exception):
    def __init__(self, check: Check, detail: str) -> None:
        self.check: Check = check
        self.detail = detail


def audit(entries: Iterable[Entry]) -> Findings:
    auditor, seq = _Auditor(), 1
    try:
        for entry in entries:
            auditor.take(seq, entry)
            seq += 1
        if auditor.expected:
            raise _Failed("chain", "it is missing: the log stops in the middle of a command")
    except _Failed as failed:
        return Findings(auditor.table, auditor.hash, Fault(seq, failed.check, failed.detail))
    except codec.TooNew as error:
        return Findings(auditor.table, auditor.hash, None, too_new=str(error))
    return Findings(auditor.table, auditor.hash, None)


class _Auditor:
    def __init__(self) -> None:
        self.table: Table | None = None
        self.hash = codec.GENESIS
        self.expected: list[Step] = []
        self._cards: Counter[str] = Counter()

    def take(self, seq: int, entry: Entry) -> None:
        if entry.seq != seq:
            raise _Failed("chain", f"it is missing or out of order: {entry.seq} is in its place")
        if entry.hash != codec.chained(self.hash, entry.data):
            raise _Failed("chain", "it does not match its hash")
        try:
            record = codec.decode(entry.data, self.table.game if self.table else None)
        except codec.Malformed as error:
            raise _Failed("chain", f"it cannot be read: {error}") from None
        self.table = self._decided(self.table, record) if self.table else _opened(record)
        self.hash = entry.hash

    def _decided(self, table: Table, record: AnyRecord) -> Table:
        self.expected = self.expected or _decide_again(table, record)
        step = self.expected.pop(0)
        if step.record != record:
            if isinstance(record.event, Shuffle) and type(step.record.event) is type(record.event):
                raise _Failed("shuffles", "its cards are not in the order that the seed gives")
            raise _Failed("decisions", "the rules give another event for its command")
        after = step.table
        if after.round and (not table.round or after.round.board is not table.round.board):
            cards = after.game.census(after.round.board)
            if cards != self._cards and not isinstance(record.event, Deal):
                raise _Failed("cards", "a card appears or vanishes")
            self._cards = cards
        return after


def _opened(record: AnyRecord) -> Table:
    event = record.event
    if not isinstance(event, TableOpened):
        raise _Failed("decisions", "a log begins with the opening of a table")
    if event.seed_hash != commitment(event.seed):
        raise _Failed("seed", "the seed is not the one that was committed to")
    table = evolve(None, record)
    plan = opening.Plan(
        table.game,
        table.setup.given_options,
        event.max_seats,
        event.position,
        event.entropy,
        event.held_seats,
        event.club,
    )
    try:
        again = opening.opened(
            plan, game_id=event.id, host=event.host, seed=event.seed, invite=event.invite
        )
    except Invalid as invalid:
        raise _Failed("decisions", f"no such table can be made: {invalid}") from None
    if again != event:
        raise _Failed("decisions", "no such table can be made")
    return table


def _decide_again(table: Table, record: AnyRecord) -> list[Step]:
    if record.action is None:
        raise _Failed("decisions", "no command leads to it")
    if record.by not in _actors(table, record):
        raise _Failed("decisions", "its actor is not who sat there")
    try:
        steps = decide(table, Command(record.command, record.by, record.action), record.at)
    except Problem as problem:
        raise _Failed("decisions", f"the rules refuse its command: {problem.detail}") from None
    if not steps:
        raise _Failed("decisions", "its command has no effect")
    return steps


def _actors(table: Table, record: AnyRecord) -> list[Actor]:
    """Who could have sent this record's command under its player's id."""
    player = record.by.player
    if player is None or isinstance(record.action, ClockAction):
        return [CLOCK] if isinstance(record.action, ClockAction) else []
    seat = table.seat_of(player)
    if seat and player not in [human.id for human in seat.humans]:
        return [Actor("bot", seat.number, player)]
    standing_in = [Actor("stand_in", seat.number, player)] if seat and seat.stand_in else []
    return [table.actor(player), *standing_in]
