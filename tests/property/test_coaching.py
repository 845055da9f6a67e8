"""What holds for the reviews and hints of every game, under any options."""

import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.games.registry import GAMES
from service.table import schedule
from service.table.commands import Command, TableMove
from service.table.decide import decide
from tests.property.tables import history, seeded, started_tables
from workers.coach.advising import advise
from workers.coach.reviewing import judged

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
SENTENCE = re.compile(r"[A-Z][^.]+\.")


def follow_a_hint(table):
    """Random moves alone would seldom reach the end of a round."""
    seat = table.random.choice(table.table.seats)
    if seat.present and (schedule.due(table.table) or 0) > table.now:
        player = seat.present[0].id
        moves = [move for move in table.legal(player) if not isinstance(move, TableMove)]
        if hint := advise(table.table, seat.number):
            assert SENTENCE.fullmatch(hint.text), hint.text
            assert hint.seq == table.table.seq
            assert moves
            table.do(player, hint.move)


@seeded(8)
@given(data=st.data())
def test_hints_and_better_moves_are_legal_and_only_moves_that_stand_are_judged(game, data):
    table = data.draw(started_tables(game))
    for _ in history(table, 120):
        for _ in range(2):
            follow_a_hint(table)
    undone = {seq for undo in table.table.undos for seq in undo.reverted}
    for seq, seat, move, remark in judged(table.table, table.steps):
        before, record = table.steps[seq - 2].table, table.steps[seq - 1].record
        assert (record.action, record.by.seat) == (move, seat)
        assert record.by.kind in ("player", "bot")
        assert seq not in undone
        if remark:
            body = msgspec.json.decode(remark.better)
            [kind] = [each for each in game.moves if each.__struct_config__.tag == body["type"]]
            better = msgspec.convert(body, kind)
            assert better != move
            assert decide(before, Command("trial", record.by, better), record.at)
            assert SENTENCE.fullmatch(remark.text), remark.text
