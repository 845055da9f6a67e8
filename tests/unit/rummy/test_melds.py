"""Rules 1 to 4."""

import pytest

from service.games.errors import Refusal
from service.games.rummy.contracts import PRINTED_SIZE
from service.games.rummy.melding import PRINTED_MELDING
from service.games.rummy.melds import meld_of
from tests.support.driver import cards

ACE_TO_ACE = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"


def laid(kind, written):
    return " ".join(meld_of(0, kind, cards(written), PRINTED_SIZE[kind], PRINTED_MELDING).cards)


def refusal(kind, written):
    with pytest.raises(Refusal) as raised:
        laid(kind, written)
    return raised.value.code


@pytest.mark.parametrize("written", ["9S 9H 9D", "9S 9S 9H", "9S 9H 9D 9C 9S 9H"])
def test_set_is_three_or_more_of_one_rank_and_suits_may_repeat(written):
    assert laid("set", written) == written


def test_set_needs_three_cards():
    assert refusal("set", "9S 9H") == "meld_too_short"


def test_set_cannot_mix_ranks():
    assert refusal("set", "9S 9H TS") == "set_mixes_ranks"


@pytest.mark.parametrize("written", ["4D 5D 6D 7D", "AS 2S 3S 4S", "JS QS KS AS", ACE_TO_ACE])
def test_run_is_four_or_more_of_one_suit_with_the_ace_high_or_low(written):
    assert laid("run", written) == written


def test_run_needs_four_cards():
    assert refusal("run", "4D 5D 6D") == "meld_too_short"


def test_run_cannot_mix_suits():
    assert refusal("run", "4D 5D 6H 7D") == "run_mixes_suits"


@pytest.mark.parametrize("written", ["4D 5D 6D 8D", "4D 5D 5D 6D", "4D JK 7D 8D", "AS AS 2S 3S"])
def test_run_has_no_gap_and_no_repeat(written):
    assert refusal("run", written) == "run_not_in_sequence"


@pytest.mark.parametrize("written", ["QS KS AS 2S", "KS AS 2S 3S", "KS JK 2S 3S"])
def test_run_cannot_turn_the_corner(written):
    assert refusal("run", written) == "run_not_in_sequence"


def test_longest_run_is_fourteen_cards():
    assert refusal("run", f"{ACE_TO_ACE} JK") == "run_not_in_sequence"


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        ("set", "JK 9S JK"),
        ("run", "JK 5D 6D 7D"),
        ("run", "5D 6D 7D JK"),
        ("run", "JK JK JK AS"),
        ("run", "AS JK JK JK"),
        ("run", "JK" + ACE_TO_ACE[2:]),
        ("run", ACE_TO_ACE[:-2] + "JK"),
    ],
)
def test_jokers_are_wild_and_keep_the_place_that_they_were_written_in(kind, written):
    assert laid(kind, written) == written


@pytest.mark.parametrize("kind", ["set", "run"])
def test_meld_needs_a_natural_card(kind):
    assert refusal(kind, "JK JK JK JK") == "meld_needs_natural"


@pytest.mark.parametrize(
    ("written", "order"),
    [
        ("7D 6D 5D 4D", "4D 5D 6D 7D"),
        ("AS KS QS JS", "JS QS KS AS"),
        ("JK 4D 5D 7D", "4D 5D JK 7D"),
        ("QS KS AS JK", "JK QS KS AS"),
        ("JK AS 2S 3S", "AS 2S 3S JK"),
    ],
)
def test_list_with_exactly_one_order_as_a_run_is_put_in_it(written, order):
    assert laid("run", written) == order


@pytest.mark.parametrize("written", ["7D 6D 5D JK", "5D JK 6D 7D", "JK AS JK JK"])
def test_list_with_several_orders_as_a_run_is_refused(written):
    assert refusal("run", written) == "run_ambiguous"
