"""The deal, scores and the length of a game."""

from collections import Counter

import pytest

from service.games.cards import DECK, RANKS
from service.games.rummy.events import HandsDealt
from service.games.rummy.game import RUMMY
from tests.support.driver import Driver, rummy

FACE, FIVE = (RUMMY.ruleset_for({"number_cards": each}).points for each in ("face", "five"))


def going_out(*others, **position):
    table = rummy("2H", *others, main="9C", melds=["0 set 9S 9H 9D"], **position)
    table.move(0, "draw main", "lay_off 9C 0", "discard 2H")
    return table


@pytest.mark.parametrize(
    ("options", "seats", "decks", "jokers"),
    [({}, 6, 2, 4), ({"decks": 3}, 8, 3, 6), ({"jokers": 0}, 6, 2, 0), ({"jokers": 5}, 6, 2, 5)],
)
def test_deal_gives_eleven_cards_each_and_turns_one_up(options, seats, decks, jokers):
    table = Driver("rummy", options).start(seats)
    board = table.board
    assert table.view().max_seats == seats
    assert ([len(hand) for hand in board.hands], len(board.discards)) == ([11] * seats, 1)
    pack = Counter(DECK * decks + ("JK",) * jokers)
    assert Counter(sum(board.hands, board.main + board.discards)) == pack
    assert table.view().options["jokers"] == jokers


def test_seven_rounds_with_the_deal_passing_to_the_left_and_buys_renewed():
    table = Driver("rummy").start(bots=3, delay_ms=0).play()
    deals = table.events(HandsDealt)
    assert [deal.round for deal in deals] == [1, 2, 3, 4, 5, 6, 7]
    assert [deal.opening.dealer for deal in deals] == [2, 0, 1, 2, 0, 1, 2]
    assert [deal.turn for deal in deals] == [0, 1, 2, 0, 1, 2, 0]
    assert {deal.buys_left for deal in deals} == {(2, 2, 2)}
    assert [seat.total for seat in table.view().seats] == [sum(s.scores) for s in table.table.seats]


def test_cards_score_their_face_courts_ten_aces_twenty_and_jokers_fifty():
    assert [FACE.of(rank + "S") for rank in RANKS] == [20, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
    assert going_out("JK AS KD 7C").table.totals == (0, 87)


def test_number_cards_five_scores_five_up_to_the_nine():
    assert [FIVE.of(rank + "S") for rank in RANKS] == [20, *[5] * 8, 10, 10, 10, 10]
    assert going_out("JK 2S TD", number_cards="five").table.totals == (0, 65)


@pytest.mark.parametrize(("number", "status"), [(2, "break"), (3, "finished")])
def test_game_ends_after_the_round_that_rounds_names(number, status):
    assert going_out("KD", round=number, rounds=3).view().status == status


def test_lowest_total_wins_and_a_tie_is_shared():
    table = rummy("KS", "JK", "4D 6D", rounds=1)
    table.move(0, "draw main")
    assert table.view().winners == (0, 2)
