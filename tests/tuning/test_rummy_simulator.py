"""The simulator is a second Rummy. These hold it to the first, running it as plain Python."""

from collections import Counter

import pytest

from service.games.cards import DECK, JOKER, RANK
from service.games.rummy.moves import Allow, Discard, Draw, GoDown, Pass
from service.table.show import events_seen_by
from tests.unit.bots.playing import seated, turns
from tuning.choices import CHOICES
from tuning.compiling import records
from tuning.rummy import expert, normal, piles, shedding
from tuning.rummy import table as simulated
from tuning.rummy.game import RUMMY
from tuning.rummy.plans import nearest_outs
from workers.bots.rummy import choices
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.sight import bits_of, sight_of

NUMBER = {card: number for number, card in enumerate((*DECK, JOKER))}


def fill(pile, cards):
    for card in cards:
        piles.put(pile, NUMBER[card])


def copied(board, memory, seat):
    state = records(RUMMY.state)[0]
    state.seats, state.sets, state.runs = len(board.hands), board.contract.sets, board.contract.runs
    state.dealt, state.buy_cards, state.turns = 11, 2, board.turns_played
    state.turn, state.place = board.turn.seat, (seat - board.turn.seat) % len(board.hands)
    state.phase = simulated.OFFER if board.offer else simulated.PLAY
    state.main_count, state.discard_count = len(board.main), len(board.discards)
    state.discards[: len(board.discards)] = [NUMBER[card] for card in board.discards]
    fill(state.main, board.main)
    fill(state.buried, board.discards)
    for each, hand in enumerate(board.hands):
        fill(state.hands[each], hand)
        fill(state.picked[each], memory.picked[each])
        state.counts[each], state.down[each] = len(hand), board.is_down(each)
        state.buys[each], state.wants[each] = board.buys_left[each], shedding.NONE
        state.picked_once[each] = state.picked[each, 0]
        state.gave[each] = bits_of(memory.discarded[each])
    for meld in board.melds:
        at, card = [each for each in enumerate(meld.cards) if each[1] != JOKER][-1]
        if meld.kind == "set":
            state.melds[piles.SETS] |= bits_of(card[0] + suit for suit in "SHDC")
        else:
            low = (14 if RANK[card] == 1 and at else RANK[card]) - at
            piles.add_run(state.melds, NUMBER[card] // 13, low, low + len(meld.cards) - 1)
    return state


@pytest.fixture(scope="module")
def positions():
    """Every few decisions of a game between `normal` bots."""
    table, seq, found = seated("rummy", ["normal"], 4, seed="twin"), 0, []
    memory = Memory()
    for number, (turn, move) in enumerate(turns(table)):
        if seq < table.table.current.first_seq:
            memory = Memory()
        for event in events_seen_by(table.table, 0, seq):
            memory.observe(event)
        seq, board = table.table.seq, table.board
        is_sampled = number % 7 == 0 if board.offer else board.turn.phase == "play" and number % 2
        if is_sampled or isinstance(move, GoDown):
            hand = Hand(table.view(turn.seat), turn.seat, table.table.ruleset)
            found.append((copied(board, memory, turn.seat), hand, sight_of(hand, memory), move))
    return found


def test_seat_knows_the_same(positions):
    for state, hand, sight, _ in positions:
        assert expert.sight_of(state, hand.seat) == sight


def test_expert_is_told_the_same_facts(positions):
    scratch, offered, seen = records(RUMMY.scratch)[0], records(CHOICES)[0], Counter()
    for number, (state, hand, sight, move) in enumerate(positions):
        may_dump = hand.board.melds and sight.held.wilds and not hand.is_down
        if number % 4 and not may_dump and not isinstance(move, GoDown):
            continue
        if expert.choose(state, scratch, offered) != expert.TO_BE_RATED:
            continue
        name = RUMMY.decisions[offered.network].name
        if name == "taking":
            real = [choices.taking(hand, sight, hand.board.offer.card)]
        elif name == "dumping":
            real = [choices.Discards(hand, sight).dumping()]
        elif name == "holding":
            real = [choices.holding(hand, sight, hand.shedding())]
        else:
            by_card = (
                choices.Discards(hand, sight).parting()
                if name == "parting"
                else choices.deadwood(hand, sight, hand.shedding())
            )
            real = [by_card[card] for card in sorted(by_card, key=NUMBER.get)]
        rows = offered.facts[offered.may_pass : offered.number, : offered.width]
        is_same = rows.tolist() == [list(each) for each in real]
        # A hand may have several ways down that are as good.
        assert is_same or (not hand.is_down and name in ("holding", "deadwood"))
        seen[name] += is_same
    assert min(seen[each.name] for each in RUMMY.decisions) >= 5, seen


def test_normal_bot_chooses_the_same(positions):
    scratch, kinds = records(RUMMY.scratch)[0], Counter()
    for state, hand, _, move in positions:
        seat, chosen = hand.seat, normal.choose(state, scratch)
        kinds[chosen & 7] += 1
        if hand.board.offer:
            declines = move == Draw("main") or isinstance(move, Pass | Allow)
            assert chosen == (simulated.DECLINE if declines else simulated.TAKE)
        elif real := hand.shedding():
            assert (chosen & 7 == simulated.DISCARD) == isinstance(move, Discard)
            assert piles.size_of(scratch.hand) == len(real.deadwood)
        else:
            fitting = bits_of(hand.table_takes())
            ours, theirs = (
                normal.uselessness(state, seat, card, nearest_outs(scratch, 1 << card), fitting)
                for card in (chosen >> 3, NUMBER[move.card])
            )
            assert ours == pytest.approx(theirs)
    assert len(kinds) == 5


@pytest.mark.parametrize(("seats", "number"), [(2, 0), (4, 6)])
def test_round_ends_with_every_card_in_one_place(seats, number):
    state, scratch = records(RUMMY.state)[0], records(RUMMY.scratch)[0]
    state.seats, state.learner, laid = seats, -1, 0
    RUMMY.deal(state, 1, number, False)
    while not state.over:
        seat, move = simulated.on_move(state), normal.choose(state, scratch)
        held = state.counts[seat]
        RUMMY.apply(state, move)
        if move & 7 in (simulated.GO_DOWN, simulated.LAY_OFF):
            laid += held - state.counts[seat]
        assert [piles.size_of(hand) for hand in state.hands] == state.counts.tolist()
        assert state.counts.sum() + state.main_count + state.discard_count + laid == 108
        assert piles.size_of(state.main) == state.main_count == state.in_main.sum()
    assert max(RUMMY.score(state, seat) for seat in range(seats)) == 0
