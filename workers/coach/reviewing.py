"""A review: every move of a game, put before the coach of its seat."""

from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Raw, json

from service.app.coaching.review import Remark, Review, SeatReview
from service.games.game import BoardEvent, Deal, Move, Sight
from service.table.audience import Audience
from service.table.decide import Step
from service.table.sentences import names_at
from service.table.state import Table
from service.table.view import view
from workers.coach.coach import Coach, Mistake
from workers.coach.registry import COACHES

MOST_REMARKS_A_SEAT = 50
REACTION_MS = 1_000
"""In a race, nobody is blamed for what others changed within this time before a move."""


class Judged(NamedTuple):
    seq: int
    seat: int
    move: Move
    remark: Remark | None


def reviewed(ended: Table, steps: Iterable[Step]) -> Review:
    moves: Counter[int] = Counter()
    remarks: dict[int, list[Remark]] = {seat.number: [] for seat in ended.seats}
    for each in judged(ended, steps):
        moves[each.seat] += 1
        remarks[each.seat] += [each.remark] if each.remark else []
    seats, kept = [], []
    for seat, own in remarks.items():
        slips = sum(remark.grade == "slip" for remark in own)
        seats.append(SeatReview(seat, moves[seat], slips, len(own) - slips))
        kept += sorted(own, key=lambda remark: remark.grade == "slip")[:MOST_REMARKS_A_SEAT]
    return Review("done", tuple(seats), tuple(sorted(kept, key=lambda remark: remark.seq)))


def judged(ended: Table, steps: Iterable[Step]) -> Iterator[Judged]:
    """Each move that stands, but for those of the clock and of stand-ins."""
    undone = {seq for undo in ended.undos for seq in undo.reverted}
    playing = previous = None
    command: tuple[Table, Step] | None = None
    for step in steps:
        record = step.record
        if previous and record.action is not None:
            command = (previous, step)
        previous = step.table
        if isinstance(record.event, Deal):
            playing, command = _Round(step.table), None
        if playing is None or not isinstance(record.event, BoardEvent):
            continue
        if step.table.seq not in undone:
            if command and isinstance(command[1].record.action, Move):
                yield from playing.judge(*command)
            playing.observe(step)
        command = None


class _Round:
    def __init__(self, table: Table) -> None:
        make = COACHES[table.game.name]
        self._coaches: list[Coach] = [make(seat.number, table.ruleset) for seat in table.seats]
        self._said: set[tuple[int, str, Hashable]] = set()
        self._recent: deque[Step] = deque()
        """The last event that is `REACTION_MS` old, and those since."""

    def observe(self, step: Step) -> None:
        table = step.table
        for seat, coach in enumerate(self._coaches):
            coach.observe(table.game.show(table.ruleset, step.record.event, Sight(seat)))
        self._recent.append(step)
        while len(self._recent) > 1 and self._recent[1].table.at <= table.at - REACTION_MS:
            self._recent.popleft()

    def judge(self, before: Table, step: Step) -> Iterator[Judged]:
        by, move, seq = step.record.by, step.record.action, step.table.seq
        if by.kind not in ("player", "bot") or by.seat is None or by.player is None:
            return
        remark, mistake = None, self._mistake(before, step, by.seat)
        if mistake and (topic := (by.seat, mistake.kind, mistake.about)) not in self._said:
            self._said.add(topic)
            remark = Remark(
                seq,
                before.current.number,
                by.seat,
                by.player,
                mistake.kind,
                mistake.grade,
                Raw(json.encode(mistake.better)),
                f"{names_at(step).mover(by.seat)} {mistake.text}.",
            )
        assert move is not None
        yield Judged(seq, by.seat, move, remark)

    def _mistake(self, before: Table, step: Step, seat: int) -> Mistake | None:
        def at(table: Table) -> Mistake | None:
            assert step.record.action is not None
            seen = view(table, Audience(seat=seat))
            return self._coaches[seat].judge(seen, step.record.action, names_at(step))

        mistake = at(before)
        if mistake and before.game.real_time:
            earlier = at(self._last_taken_in(step))
            if not earlier or (earlier.kind, earlier.about) != (mistake.kind, mistake.about):
                return None
        return mistake

    def _last_taken_in(self, step: Step) -> Table:
        """The table after the mover's own last move, or later if there was time to look."""
        for each in reversed(self._recent):
            is_own = each.record.by.player == step.record.by.player
            if is_own or each.table.at <= step.table.at - REACTION_MS:
                return each.table
        return self._recent[0].table
