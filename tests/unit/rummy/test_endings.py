"""Rules 15 to 17, and `turn_seconds`."""

import pytest

from tests.support.driver import cards, names, rummy

BOTH_DOWN = ["0 set 9S 9H 9D", "1 run 4C 5C 6C 7C"]
PILE = "2C 3C 4C 5C 6C 7C 8C 9C"


def test_empty_main_pile_is_made_anew_from_the_discards_without_their_top():
    table = rummy("9S", "KD", discards=f"{PILE} 5H", buys=0)
    *_, reshuffled, drew = table.move(0, "draw main")
    assert sorted(reshuffled.main) == list(cards(PILE)) != list(reshuffled.main)
    assert (*table.board.main, drew.card) == reshuffled.main
    assert table.board.discards == ("5H",)


def test_no_reshuffle_until_a_card_is_needed():
    table = rummy("9S", "KD", main="2H", discards=PILE, buys=0)
    assert "reshuffled" not in names(table.move(0, "draw main", "discard 9S"))


def test_bought_card_leaves_the_pile_before_the_reshuffle():
    table = rummy("9S", "KD", main="2H", discards="3C 4H 5H")
    table.move(1, "buy 5H")
    table.move(0, "allow 5H")
    assert (table.board.hands[1], table.board.discards) == (cards("KD 5H 2H 3C"), ("4H",))


@pytest.mark.parametrize("main", ["", "2H"])
def test_buyer_takes_as_many_extras_as_there_are(main):
    table = rummy("9S", "KD", main=main, discards="4H 5H")
    table.move(1, "buy 5H")
    table.move(0, "allow 5H")
    assert table.board.hands[1] == cards(f"KD 5H {main}")
    assert table.view().status == "playing"


def test_draw_with_nothing_to_draw_ends_the_round_once_the_offer_is_decided():
    table = rummy("9S", "KD", discards="5H")
    table.move(0, "draw main")
    assert table.view().status == "playing"
    table.move(1, "buy 5H")
    assert (table.view().round_result, table.table.totals) == ("nothing_to_draw", (9, 15))


def test_round_ends_when_all_are_down_and_no_card_fits():
    table = rummy("2H", "KD", main="QS QH", melds=BOTH_DOWN)
    table.move(0, "draw main")
    assert table.view().status == "playing"
    table.move(0, "discard 2H")
    assert (table.view().round_result, table.table.totals) == ("no_card_fits", (10, 10))


@pytest.mark.parametrize(
    ("hand", "other", "main", "discards", "melds"),
    [
        ("9C", "", "", "", BOTH_DOWN),
        ("", "3C", "", "", BOTH_DOWN),
        ("", "", "JK", "", BOTH_DOWN),
        ("", "", "", "8C", BOTH_DOWN),
        ("", "", "", "", BOTH_DOWN[:1]),
    ],
)
def test_round_goes_on_while_a_card_fits_or_a_seat_is_not_down(hand, other, main, discards, melds):
    table = rummy(
        f"2H {hand}", f"KD {other}", main=f"{main} QS QH", discards=discards, melds=melds, buys=0
    )
    table.move(0, "draw main", "discard 2H")
    assert table.view().status == "playing"


def test_round_ends_when_every_seat_has_had_fifty_turns():
    table = rummy("9S", "KD", "2H", discards="5H")
    for turn in range(150):
        assert table.view().status == "playing"
        table.move(turn % 3, "draw discard", "discard 5H")
    assert (table.view().round_result, table.table.totals) == ("turns_used_up", (9, 10, 2))


def test_server_finishes_a_slow_turn_with_a_draw_and_a_discard():
    table = rummy("9S", "KD", main=PILE, turn_seconds=90)
    assert table.wait(89.999) == []
    assert names(table.wait(0.001)) == ["turn_timed_out", "drew", "discarded", "turn_began"]
    assert (table.board.hands[0], table.board.discards) == (("9S",), ("9C",))


def test_server_discards_the_most_recently_received_card_still_held():
    table = rummy("KS 2H 5D", "KD", main=PILE, melds=BOTH_DOWN[:1], turn_seconds=90)
    table.wait(50)
    table.move(0, "draw main", "lay_off 9C 0")
    assert table.wait(39.999) == []
    assert names(table.wait(0.001)) == ["turn_timed_out", "discarded", "turn_began"]
    assert table.board.discards == ("5D",)


def test_servers_draw_waits_for_the_offer_like_any_other():
    table = rummy("9S", "KD", main=PILE, discards="5H", turn_seconds=10, buy_seconds=30)
    assert names(table.wait(10)) == ["turn_timed_out", "draw_deferred"]
    table.move(1, "buy 5H")
    assert table.board.hands == (("9S",), cards("KD 5H 9C 8C"))
    assert table.board.discards == ("7C",)


def test_time_spent_buying_does_not_count_against_the_turn():
    table = rummy("9S", "KD", main=PILE, discards="5H", turn_seconds=10, buy_seconds=30)
    table.wait(4)
    table.move(0, "draw main")
    assert names(table.wait(31.999))[-1] == "drew"
    assert names(table.wait(0.001))[0] == "turn_timed_out"


def test_each_turn_has_its_whole_time():
    table = rummy("9S", "KD", main=PILE, turn_seconds=10)
    table.wait(9)
    table.move(0, "draw main", "discard 9S")
    assert table.wait(9.999) == []


def test_without_turn_seconds_a_turn_has_no_limit():
    table = rummy("9S", "KD", main=PILE, turn_seconds=None)
    assert (table.wait(20 * 86_400), table.view().deadline) == ([], None)
