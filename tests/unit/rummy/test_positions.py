"""Prepared positions, forks, and what an audience sees of the cards."""

import msgspec
import pytest

from service.games.errors import Invalid
from service.games.game import Sight
from service.games.rummy.game import RUMMY
from tests.support.driver import Driver, cards, rummy


def forked(table):
    return Driver("rummy", {}, RUMMY.position_of(table.board)).start(len(table.board.hands))


def shown(seen):
    text = msgspec.json.encode(seen).decode()
    return " ".join(card for card in cards("9S KD 2C 3C 4C 4H 5H") if card in text)


def test_position_starts_at_the_draw_with_its_top_discard_on_offer():
    table = rummy(
        "9S",
        "KD",
        "2H",
        discards="4H 5H",
        melds=["2 run 8C 7C 6C 5C"],
        round=4,
        turn=1,
        buys_left=[0, 5, 1],
    )
    seen = table.view().board
    assert (table.view().round, seen.turn, seen.dealer, seen.phase) == (4, 1, 0, "draw")
    assert (seen.offer.card, seen.melds[0].cards) == ("5H", cards("5C 6C 7C 8C"))
    assert [(hand.down, hand.buys_left) for hand in seen.hands] == [
        (False, 0),
        (False, 5),
        (True, 1),
    ]


def test_round_after_a_position_is_the_next_one_with_whole_decks():
    table = rummy("9S", "KD", "2H", round=4)
    table.move(0, "draw main")
    table.wait(15)
    assert (table.view().round, table.board.dealer, len(table.board.main)) == (5, 0, 74)


@pytest.mark.parametrize(
    ("hands", "rest", "field"),
    [
        (["9S"], {}, "position.hands"),
        ([f"{n}S" for n in range(2, 9)], {}, "position.hands"),
        (["9S", ""], {}, "position.hands.1"),
        (["9S", "9S"], {"main": "9S"}, "position"),
        (["9S", "KD"], {"discards": "9S", "melds": ["0 set 9S 9H 9D"]}, "position"),
        (["JK", "JK"], {"jokers": 1}, "position"),
        (["9S", "KD"], {"turn": 2}, "position.turn"),
        (["9S", "KD"], {"round": 3, "rounds": 2}, "position.round"),
        (["9S", "KD"], {"buys_left": [1]}, "position.buys_left"),
        (["9S", "KD"], {"melds": ["2 set 4S 4H 4D"]}, "position.melds.0.owner"),
        (["9S", "KD"], {"melds": ["-1 set 4S 4H 4D"]}, "position.melds.0.owner"),
        (["9S", "KD"], {"melds": ["0 run 4S 5S 6S"]}, "position.melds.0.cards"),
    ],
)
def test_invalid_position_names_its_field(hands, rest, field):
    with pytest.raises(Invalid) as raised:
        rummy(*hands, **rest)
    assert raised.value.field == field


def test_fork_after_the_draw_goes_on_with_the_plays():
    table = rummy("9S", "KD", main="2C 3C", discards="4H 5H", round=3)
    table.move(0, "draw discard")
    fork = forked(table)
    assert fork.view(0).board == table.view(0).board
    assert fork.legal(0) == table.legal(0)


def test_fork_after_a_buy_offers_no_further_card():
    table = rummy("9S", "KD", main="2C 3C 4C", discards="4H 5H")
    table.move(1, "buy 5H")
    table.move(0, "allow 5H")
    assert forked(table).refusal(0, "draw discard") == "must_draw_from_main"


def test_fork_in_the_middle_of_a_buy_opens_the_offer_afresh_without_the_discarder():
    table = rummy("9S", "KD", "2H", main="2C 3C 4C")
    table.move(0, "draw main", "discard 9S")
    table.move(1, "draw main")
    fork = forked(table)
    seen = fork.view().board
    assert (seen.turn, seen.dealer, seen.phase, seen.offer.declined) == (1, 2, "draw", ())
    assert fork.refusal(0, "buy 9S") == "own_discard"


@pytest.mark.parametrize(
    ("sight", "visible"),
    [(Sight(), "5H"), (Sight(0), "9S 5H"), (Sight(1), "KD 5H"), (Sight(reach="hands"), "9S KD 5H")],
)
def test_audience_sees_its_own_hand_and_the_top_discard(sight, visible):
    table = rummy("9S", "KD", main="2C 3C 4C", discards="4H 5H")
    assert shown(RUMMY.view(table.board, sight, False)) == visible
    assert shown(RUMMY.show(table.board.ruleset, table.events()[-1], sight)) == visible


@pytest.mark.parametrize(
    ("sight", "visible"), [(Sight(), "4H 5H"), (Sight(0), "2C 4H 5H"), (Sight(1), "3C 4C 4H 5H")]
)
def test_cards_from_the_main_pile_show_only_to_the_seat_that_takes_them(sight, visible):
    table = rummy("9S", "KD", main="3C 4C", discards="2C 4H 5H")
    happened = table.move(1, "buy 5H") + table.move(0, "draw main")
    assert shown([RUMMY.show(table.board.ruleset, event, sight) for event in happened]) == visible


def test_all_hands_show_once_the_round_is_over_and_the_piles_only_in_a_replay():
    table = rummy("9S", "KD", main="2C 3C 4C", discards="4H 5H")
    over = RUMMY.view(table.board, Sight(), True)
    assert (shown(over), over.offer) == ("9S KD 5H", None)
    assert shown(RUMMY.view(table.board, Sight(reach="all"), True)) == "9S KD 2C 3C 4C 4H 5H"
