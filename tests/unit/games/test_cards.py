import pytest

from service.games.cards import read_card, without
from service.games.words import counted


@pytest.mark.parametrize("typed", ["TH", "Th", "10h", "10♥", "10♥\ufe0f", "t♡", " th\n"])
def test_card_is_read_as_people_type_it(typed):
    assert read_card(typed) == "TH"


def test_each_suit_sign_and_the_joker_are_read():
    typed = ["a♠", "2♦", "k♣", "joker", "jk"]
    assert [read_card(text) for text in typed] == ["AS", "2D", "KC", "JK", "JK"]


@pytest.mark.parametrize("typed", ["", "T", "1H", "11H", "HT", "TX", "THH"])
def test_other_text_is_no_card(typed):
    assert read_card(typed) is None


def test_of_two_copies_the_upper_leaves_a_pile():
    assert without(("9S", "2C", "9S"), ["9S"]) == ("9S", "2C")


def test_counts_read_as_words_up_to_ten():
    assert [counted(n, "card") for n in (0, 1, 10, 11)] == [
        "no cards",
        "one card",
        "ten cards",
        "11 cards",
    ]
