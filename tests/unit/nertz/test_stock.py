"""Rule 7 and `flip_count`."""

from service.games.nertz.moves import Flip, Play
from tests.support.driver import cards, layout, names, nertz


def piles(table):
    own = table.board.layouts[0]
    return " ".join(own.stock), " ".join(own.waste)


def test_flip_turns_three_as_a_packet_with_the_third_on_top():
    table = nertz(layout(stock="2C 3C 4C 5C 6C", waste="9D"))
    (flipped,) = table.move(0, "flip")
    assert piles(table) == ("2C 3C", "9D 6C 5C 4C")
    assert (flipped.count, flipped.top) == (3, "4C")


def test_short_flip_is_never_made_up_from_the_waste():
    table = nertz(layout(stock="2C 3C", waste="9D 8D"))
    (flipped,) = table.move(0, "flip")
    assert piles(table) == ("", "9D 8D 3C 2C")
    assert (flipped.count, flipped.top) == (2, "2C")


def test_top_card_plays_after_a_short_flip():
    table = nertz(layout(stock="AC"))
    table.move(0, "flip", "play AC waste foundation")
    assert piles(table) == ("", "")


def test_turning_the_waste_over_is_a_flip_that_deals_nothing():
    table = nertz(layout(waste="2C 3C 4C 5C"))
    assert names(table.move(0, "flip")) == ["waste_turned"]
    assert piles(table) == ("5C 4C 3C 2C", "")


def test_stock_comes_round_unshuffled():
    table = nertz(layout(stock="2C 9H 4D KS 7C"))
    table.move(0, "flip", "flip", "flip")
    assert table.board.layouts[0].stock == cards("2C 9H 4D KS 7C")


def test_flip_needs_a_stock_or_a_waste():
    assert nertz(layout("2C")).refusal(0, "flip") == "nothing_to_flip"


def test_flip_count_one_turns_a_single_card():
    table = nertz(layout(stock="2C 3C 4C"), flip_count=1)
    table.move(0, "flip")
    assert piles(table) == ("2C 3C", "4C")


def test_flip_is_listed_with_only_a_waste_and_a_play_with_no_count():
    listed = nertz(layout(work="KS, KH, KC, 3D", waste="2C")).legal(0)
    assert listed[:2] == [Play("2C", "waste", "work:3"), Flip()]
