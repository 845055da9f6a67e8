"""Play under each house rule."""

import pytest

from service.games.errors import Invalid
from service.games.game import Moment
from service.games.rummy.game import RUMMY
from service.games.rummy.moves import Allow, Draw, LayOff, Swap
from tests.support.driver import cards, names, rummy

MAIN = "KC KC QC QC"


def drawn(*hands, **position):
    table = rummy(*hands, **({"main": MAIN} | position))
    table.move(0, "draw main")
    return table


def only(**contract):
    return [contract]


@pytest.mark.parametrize(
    ("rules", "melds", "outcome"),
    [
        ({"wild_twos": True}, "set 2S 2H 2D", "meld_needs_natural"),
        ({"wild_twos": True}, "set 9S 2H JK", "9S 2H JK"),
        ({"wild_twos": True}, "run 8S 2H JK 5S", "5S 2H JK 8S"),
        ({"wild_twos": True}, "run 8S JK 2H 5S", "5S JK 2H 8S"),
        ({"wild_twos": True}, "run AS 2H 3S 4S", "AS 2H 3S 4S"),
        ({"aces": "high"}, "run AS 2S 3S 4S", "run_not_in_sequence"),
        ({"aces": "high"}, "run JK 2S 3S 4S", "2S 3S 4S JK"),
        ({"aces": "high"}, "run AS JK JK JK", "JK JK JK AS"),
        ({"aces": "high", "wild_twos": True}, "run 2S 3S 4S 5S", "3S 4S 5S 2S"),
        ({"wild_limit": "half"}, "run 5S JK JK 8S", "5S JK JK 8S"),
        ({"wild_limit": "half"}, "set 9S JK JK", "too_many_wilds"),
        ({"wild_limit": "fewer"}, "run 5S JK JK 8S", "too_many_wilds"),
        ({"wild_limit": "fewer"}, "run 5S JK JK 8S 9S", "5S JK JK 8S 9S"),
        ({"exact_melds": True}, "set 9S 9H 9D 9C", "meld_too_long"),
        ({"run_gap": 1}, "run 2S 3S 4S 5S, run 6S 7S 8S 9S", "runs_too_close"),
        ({"run_gap": 1}, "run 4S 5S 6S 7S, run 3S 4S 5S 6S", "runs_too_close"),
        ({"run_gap": 2}, "run 7S 8S 9S TS, run 2S 3S 4S 5S", "runs_too_close"),
        ({"run_gap": 2}, "run 2S 3S 4S 5S, run 5H 6H 7H 8H", "2S 3S 4S 5S"),
        ({"run_gap": 2}, "run AS 2S 3S 4S, run JS QS KS AS", "AS 2S 3S 4S"),
    ],
)
def test_what_a_meld_may_be_made_of(rules, melds, outcome):
    groups = [group.split() for group in melds.split(",")]
    kind = groups[0][0]
    contracts = [{f"{kind}s": [3 if kind == "set" else 4] * len(groups)}]
    hand = " ".join(card for group in groups for card in group[1:])
    table = drawn(hand, "KD", contracts=contracts, **rules)
    if outcome.islower():
        assert table.refusal(0, f"go_down {melds}") == outcome
    else:
        table.move(0, f"go_down {melds}")
        assert table.board.melds[0].cards == cards(outcome)


def test_all_out_takes_every_card_at_any_length_and_ends_the_round():
    contracts = only(sets=[3], all_out=True)
    table = drawn("QS QH QD", "KD", contracts=contracts, exact_melds=True, lay_off="next_turn")
    assert table.refusal(0, "go_down set QS QH QD") == "must_use_every_card"
    table.move(0, "go_down set QS QH QD QC")
    assert table.table.current.result == "went_out"


def test_a_wild_two_is_laid_off_anywhere_but_below_the_lowest_rank():
    melds = ["0 run 3S 4S 5S 6S", "1 set 2C 9S 9H"]
    table = drawn("2H 8D", "KD", melds=melds, wild_twos=True, aces="high")
    lay_offs = [move for move in table.legal(0) if isinstance(move, LayOff)]
    assert lay_offs == [LayOff("2H", 0, "high"), LayOff("2H", 1)]


def test_laying_off_waits_a_turn_and_a_fork_remembers_it():
    table = drawn("9S 9H 9D 9C 4D", "KD", contracts=only(sets=[3]), lay_off="next_turn", buys=0)
    table.move(0, "go_down set 9S 9H 9D")
    assert table.refusal(0, "lay_off 9C 0") == "lay_off_next_turn"
    ruleset = table.table.ruleset
    _, deal = RUMMY.prepare(ruleset, RUMMY.position_of(table.board))
    assert not RUMMY.begin(ruleset, deal, Moment(1, 0)).may_lay_off
    table.move(0, "discard 4D")
    table.move(1, "draw main", "discard KD")
    assert names(table.move(0, "draw main", "lay_off 9C 0"))[-1] == "laid_off"


def test_who_is_down_has_no_say_or_can_only_decline():
    melds = ["0 set 9S 9H 9D", "1 set 8S 8H 8D"]
    table = rummy("4D", "5D", "6D", main=MAIN, discards="7H", melds=melds, once_down="no_discards")
    assert table.refusal(1, "buy 7H") == "no_buys_once_down"
    table.move(2, "buy 7H")
    assert table.legal(0) == [Draw("main"), Allow("7H", table.board.offer.id)]
    assert table.refusal(0, "disallow 7H") == "no_discards_once_down"
    assert table.refusal(0, "draw discard") == "no_discards_once_down"


@pytest.mark.parametrize("extras", range(4))
def test_a_buy_without_limit_brings_the_tables_cards(extras):
    table = rummy("4D", "5D", main=MAIN, discards="7H", buys=None, buy_cards=extras)
    table.move(1, "buy 7H")
    table.move(0, "draw main")
    assert (len(table.board.hands[1]), table.board.buys_left) == (2 + extras, (None, None))


@pytest.mark.parametrize(
    ("swap", "before", "just_down", "later"),
    [
        ("never", False, False, False),
        ("before_down", True, False, False),
        ("once_down", False, False, True),
        ("any_time", True, True, True),
    ],
)
def test_when_a_seat_may_swap(swap, before, just_down, later):
    rules = {"contracts": only(sets=[3]), "lay_off": "next_turn", "swap": swap, "buys": 0}
    table = drawn("9S 9H 9D 6C 4D", "KD 9C", melds=["1 run 5C JK 7C 8C"], **rules)
    found = [Swap("6C", 0) in table.legal(0)]
    table.move(0, "go_down set 9S 9H 9D")
    found.append(Swap("6C", 0) in table.legal(0))
    table.move(0, "discard 4D")
    table.move(1, "draw main", "discard KD")
    table.move(0, "draw main")
    assert [*found, Swap("6C", 0) in table.legal(0)] == [before, just_down, later]


def test_a_swap_takes_the_low_ace_and_the_joker_is_the_newest_card():
    run = "1 run JK 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS JK"
    table = drawn("AS 4D", "KD", melds=[run], swap="any_time")
    assert names(table.move(0, "swap AS 0")) == ["swapped"]
    assert table.board.melds[0].cards[::13] == ("AS", "JK")
    assert table.board.hands[0] == cards("4D QC JK")


@pytest.mark.parametrize(
    ("meld", "card"),
    [("set 9S 9H JK", "9D"), ("run 5C 2H 7C 8C", "6C"), ("run AC JK 3C 4C", "2C")],
)
def test_sets_and_wild_twos_are_never_swapped(meld, card):
    table = drawn(card, "KD", melds=[f"1 {meld}"], swap="any_time", wild_twos=True)
    assert table.refusal(0, f"swap {card} 0") == "nothing_to_swap"


@pytest.mark.parametrize(
    ("swap", "result"), [("before_down", "no_card_fits"), ("once_down", None), ("any_time", None)]
)
def test_a_card_that_could_be_swapped_keeps_a_round_alive(swap, result):
    melds = ["0 run 5H JK 7H 8H", "1 set 3S 3H 3D"]
    table = drawn("6H", "KD", melds=melds, swap=swap)
    table.move(0, "discard QC")
    assert table.table.current.result == result


def test_an_undo_counts_a_swapped_card_as_shown_and_its_joker_as_known():
    table = drawn("6C 4D", "KD", melds=["1 run 5C JK 7C 8C"], swap="any_time")
    before = table.board
    played = table.move(0, "swap 6C 0", "discard JK")
    assert RUMMY.exposed(before, played) == ((), ("6C",))


def test_a_prepared_meld_obeys_aces_and_not_the_rules_for_laying():
    rummy("4D", "KD", melds=["1 set 9S JK JK JK"], preset="may_i")
    with pytest.raises(Invalid) as raised:
        rummy("4D", "KD", melds=["1 run AS JK 3S 4S"], preset="may_i")
    assert raised.value.field == "position.melds.0.cards"
