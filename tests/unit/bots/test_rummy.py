import random
from collections import Counter

import pytest

from service.games.cards import DECK, JOKER
from service.games.rummy.moves import Allow, Buy, Disallow, Discard, Draw, GoDown, LayOff, Pass
from service.games.rummy.search import ways_down
from service.table.show import events_seen_by
from tests.support.driver import rummy
from tests.unit.bots.playing import LEVELS, choice, seated, turns
from tests.unit.rummy.contracts import CONTRACTS, PRINTED
from workers.bots.rummy.goal import Goal
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.plans import missing

SOUND = pytest.mark.parametrize("level", ["normal", "expert"])
PAIRS = "5S 5H 8D 8C 2S 2H KD QC 3H 7S 4D"
JUNK = "AS 2D 3C 4S 6H 7D 9C TS JH QD KC"
MAIN = "AC 2C 4C 6C 7C TC JC 6D TD JD"


def after_drawing(hand, *others, **details):
    """Seat 0 has drawn the last card of `hand`."""
    *held, drawn = hand.split()
    table = rummy(" ".join(held), *others, main=f"{MAIN} {drawn}", **details)
    table.move(0, "draw main")
    return table


def test_missing_is_the_fewest_jokers_that_would_complete_the_contract():
    chance = random.Random(1)
    for _ in range(150):
        hand = tuple(chance.sample([*DECK * 2, JOKER, JOKER], 12))
        contract = chance.choice(CONTRACTS)
        short = missing(hand, Goal.of(contract, PRINTED.melding, len(hand)))
        assert ways_down(hand + (JOKER,) * short, contract, PRINTED.points, PRINTED.melding)
        assert not short or not ways_down(
            hand + (JOKER,) * (short - 1), contract, PRINTED.points, PRINTED.melding
        )


@SOUND
@pytest.mark.parametrize(("card", "source"), [("JS", "main"), ("JK", "discard")])
def test_discard_is_taken_only_if_it_helps(level, card, source):
    assert choice(rummy(PAIRS, JUNK, main=MAIN, discards=card), level) == Draw(source)


@pytest.mark.parametrize(
    ("level", "hand"),
    [
        ("normal", PAIRS),
        # With more pairs than it needs, an expert may hope for better from the main pile.
        ("expert", "KS KH 8D 8C AS 2H 9D QC 3H 7S 4D"),
        ("expert", "KS KH 8D 8C 8S 2H 2D QC 3H 7S 4D"),
    ],
)
def test_discard_that_makes_a_set_is_taken(level, hand):
    card = hand[0] + "D"
    assert choice(rummy(hand, JUNK, main=MAIN, discards=card), level) == Draw("discard")


@SOUND
@pytest.mark.parametrize(("card", "alone", "asked"), [("5D", Buy, Disallow), ("JS", Pass, Allow)])
def test_card_that_helps_is_bought_and_not_left_to_a_later_seat(level, card, alone, asked):
    table = rummy(JUNK, PAIRS, JUNK, main=MAIN, discards=card, round=4)
    assert type(choice(table, level, seat=1)) is alone
    table.move(2, f"buy {card}")
    assert type(choice(table, level, seat=1)) is asked


@pytest.mark.parametrize("level", LEVELS)
def test_seat_that_is_down_does_not_buy(level):
    table = rummy(JUNK, "KD", JUNK, main=MAIN, discards="5D", melds=["1 set 5S 5H 5C"])
    assert type(choice(table, level, seat=1)) is Pass


@SOUND
def test_highest_useless_card_is_shed(level):
    table = after_drawing("5S 5H 8D 8C 3H AD", JUNK)
    assert choice(table, level) == Discard("AD")


@SOUND
def test_joker_bridges_a_gap_to_go_out(level):
    table = after_drawing("JK 9S KD", JUNK, melds=["0 set 2S 2H 2D", "0 run 4S 5S 6S 7S"], round=2)
    for _ in range(3):
        table.do(0, choice(table, level))
    assert table.table.current.result == "went_out"


@SOUND
def test_card_that_the_next_seat_could_lay_off_is_kept(level):
    table = after_drawing("5S 5H 8D 8C 3H KD", "4H", melds=["1 set KS KH KC"])
    assert choice(table, level) == Discard("3H")


@pytest.mark.parametrize("gone", "89")
def test_expert_gives_up_the_pair_whose_rank_it_has_seen_go(gone):
    seen = [gone + suit for suit in "SSHH"]
    table = rummy("5S 5H 5D 8D 8C 9D", " ".join(seen), main="9C KH KD KC QS QH QD QC", turn=1)
    for left, card in enumerate(seen, -3):
        table.move(1, "draw main", f"discard {card}")
        table.move(0, "draw main")
        if left:
            table.move(0, f"discard {table.board.hands[0][-1]}")
    assert choice(table, "expert").card[0] == gone


@pytest.mark.parametrize(("picked", "safe"), [("KS", "QD"), ("QS", "KD")])
def test_expert_does_not_feed_the_rank_that_the_next_seat_picked_up(picked, safe):
    table = rummy("5S 5H 8D 8C KD", JUNK, main=f"{MAIN} QD", discards=picked, turn=1)
    table.move(1, "draw discard", "discard 2D")
    table.move(0, "draw main")
    assert choice(table, "expert") == Discard(safe)


def test_expert_keeps_its_contract_hidden_until_a_rival_is_about_to_go_out():
    hand, melds = "5S 5H 5D 8D 8C 8S 3H 4D 9C JS", ["1 set KS KH KC"]
    safe = after_drawing(hand, "2H 6S 7H 9D", melds=melds)
    assert type(choice(safe, "normal")) is GoDown
    assert choice(safe, "expert").card in ("3H", "4D", "9C", "JS")
    assert type(choice(after_drawing(hand, "2H", melds=melds), "expert")) is GoDown


def test_expert_goes_down_when_it_can_go_out():
    table = after_drawing("5S 5H 5D 8D 8C 8S KD JS", "2H 6S 7H 9D", melds=["1 set KS KH KC"])
    assert type(choice(table, "expert")) is GoDown


def test_unseen_cards_are_exactly_the_main_pile_and_what_rivals_drew_face_down():
    table, seq, memory = seated("rummy", LEVELS, 6, {"rounds": 4}), 0, Memory()
    for _ in turns(table):
        if seq < table.table.current.first_seq:
            memory = Memory()
        for event in events_seen_by(table.table, 0, seq):
            memory.observe(event)
        seq, board, hand = table.table.seq, table.board, Hand(table.view(0), 0, table.table.ruleset)
        hidden = Counter(sum(board.hands[1:], board.main))
        hidden.subtract(card for cards in memory.picked[1:] for card in cards)
        assert Counter(memory.unseen(hand.board, 0, hand.not_held())) == hidden
        assert min(hidden.values()) >= 0


@SOUND
@pytest.mark.parametrize("card", ["8H", "JK"])
def test_seat_that_is_down_keeps_back_no_lay_off(level, card):
    table = after_drawing(f"{card} QS 7C 2D", "QD JD", melds=["0 run 4H 5H 6H 7H"], round=2)
    move = choice(table, level)
    assert (type(move), move.card) == (LayOff, card)


def test_normal_gives_up_a_card_that_it_needs_sooner_than_let_the_next_seat_out():
    hand, melds = "5S 5H 8D 8C KD", ["1 set KS KH KC"]
    assert choice(after_drawing(hand, "4H 9C", melds=melds), "normal") == Discard("KD")
    assert choice(after_drawing(hand, "4H", melds=melds), "normal").card != "KD"
