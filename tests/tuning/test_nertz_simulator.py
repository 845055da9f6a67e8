"""The simulator is a second Nertz. This plays both side by side, running it as plain Python."""

import pytest

from service.games.nertz.moves import WORK, CallNertz, Flip, Play, Stuck, index_of
from service.games.nertz.scoring import score
from service.table.show import events_seen_by
from tests.unit.bots.playing import seated, turns
from tuning.choices import CHOICES
from tuning.compiling import records
from tuning.nertz import expert, normal
from tuning.nertz import table as simulated
from tuning.nertz.game import NERTZ
from tuning.nertz.plays import flipping_may_help, list_plays
from workers.bots.nertz.bits import BIT
from workers.bots.nertz.expert import bits_of, describe, is_worth_rating
from workers.bots.nertz.memory import Memory
from workers.bots.nertz.tableau import Tableau

NUMBER = {card: bit.bit_length() - 1 for card, bit in BIT.items()}
PLACES = {"nertz": simulated.FROM_NERTZ, "waste": simulated.FROM_WASTE}


def dealt_as(board):
    state = records(NERTZ.state)[0]
    state.seats = len(board.layouts)
    NERTZ.deal(state, 0, 0, False)
    state.step = board.ruleset.flip_count
    for seat, own in enumerate(board.layouts):
        state.nertz[seat, :13] = [NUMBER[card] for card in own.nertz]
        state.order[seat, :35] = [NUMBER[card] for card in reversed(own.stock)]
        state.piles[seat] = [bits_of(pile) for pile in own.work]
        state.nertz_tops[seat] = BIT[own.nertz[-1]]
        state.seen[seat] = state.piles[seat].sum() | state.nertz_tops[seat]
    return state


def number_of(move):
    if not isinstance(move, Play):
        return {Flip: simulated.FLIP, Stuck: simulated.STUCK, CallNertz: simulated.CALL}[type(move)]
    source = PLACES.get(move.source) or index_of(move.source)
    target = index_of(move.to) if move.to in WORK else simulated.FOUNDATION
    return simulated.play_of(BIT[move.card], source, target)


@pytest.mark.parametrize(("seats", "flip_count", "seed"), [(4, 3, "a"), (2, 3, "b"), (2, 1, "c")])
def test_same_moves_facts_and_scores(seats, flip_count, seed):
    options = {"flip_count": flip_count, "stuck_seconds": None}
    table = seated("nertz", ["normal"], seats, options, seed=seed, delay_ms=1700)
    state, scratch, offered = dealt_as(table.board), records(NERTZ.scratch)[0], records(CHOICES)[0]
    memory, seq, described = Memory(0, table.table.ruleset), 0, 0
    for turn, move in turns(table):
        state.turn, number = turn.seat, number_of(move)
        list_plays(state, scratch)
        if number == simulated.CALL:
            assert not state.nertz_counts[turn.seat]
        elif not scratch.number:
            assert number == (simulated.FLIP if flipping_may_help(state) else simulated.STUCK)
        elif (chosen := normal.choose(state, scratch)) != number:
            ours, theirs = (normal.value_of(state, scratch, each) for each in (chosen, number))
            assert ours == pytest.approx(theirs)
        if turn.seat == 0 and scratch.number:
            for event in events_seen_by(table.table, 0, seq):
                memory.observe(event)
            seq, view = table.table.seq, table.view(0)
            before, nertz = Tableau.of(view.board, 0), view.board.layouts[0].nertz_top
            plays = [
                m for m in view.legal_moves if type(m) is Play and is_worth_rating(m, before, nertz)
            ]
            state.experts = 1
            list_plays(state, scratch)
            expert.describe(state, scratch, offered)
            state.experts = 0
            rows = range(offered.may_pass, offered.number)
            assert {offered.moves[n]: offered.facts[n, : offered.width].tolist() for n in rows} == {
                number_of(play): list(facts)
                for play, facts in describe(view.board, memory, before, plays).items()
            }
            described += 1
        NERTZ.apply(state, number)
    assert state.over
    assert described > 10
    for seat, own in enumerate(table.board.layouts):
        real = score(table.table.ruleset, table.board.played(seat), len(own.nertz))
        assert NERTZ.score(state, seat) == real
