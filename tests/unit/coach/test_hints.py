"""A hint never advises what a review would remark on, and its reason is true."""

import pytest

from tests.support.driver import layout, nertz, rummy
from workers.bots.registry import BOTS
from workers.coach.advising import advise

MAIN = "2D 3D 6D 8D 4S"
FIVES = ["1 set 5S 5H 5D"]


@pytest.fixture
def hint(monkeypatch):
    """The hint for seat 0, if the expert's move is the one given."""

    def given(table, move):
        class Expert:
            def __init__(self, *_):
                self.observe = lambda _: None
                self.choose = lambda *_: table.parse(move)

        monkeypatch.setitem(BOTS[table.game.name], "expert", Expert)
        return advise(table.table, 0)

    return given


@pytest.mark.parametrize(
    ("move", "text"),
    [
        ("discard QC", "Discard Q♣: it goes with no other card in your hand."),
        ("discard JK", "Discard Q♣: it goes with no other card in your hand."),
    ],
)
def test_a_discard(hint, move, text):
    table = rummy("9S 9H KS KH QC JK", "QD", main=MAIN)
    table.move(0, "draw main")
    found = hint(table, move)
    assert (found.move, found.text) == (table.parse("discard QC"), text)


@pytest.mark.parametrize(
    ("card", "move", "text"),
    [
        ("KD", "draw discard", "Take K♦ from the discard pile: it completes your contract."),
        ("KD", "draw main", "Take K♦ from the discard pile: it completes your contract."),
        ("3C", "draw main", "Draw from the main pile: 3♣ brings your contract no nearer."),
    ],
)
def test_a_draw(hint, card, move, text):
    assert hint(rummy("9S 9H 9D KS KH 2C 6C", "QD", main=MAIN, discards=card), move).text == text


def test_a_way_out_is_given_a_move_at_a_time(hint):
    table, texts = rummy("9S 9H 9D KS KH KD 5C", "QD", main=MAIN, melds=FIVES), []
    table.move(0, "draw main")
    while table.table.status == "playing":
        found = hint(table, "discard 4S")
        texts.append(found.text)
        table.do(0, found.move)
    assert texts == [
        "Go down with 9♦ 9♥ 9♠ and K♦ K♥ K♠: you can then go out in this turn.",
        "Lay off 5♣ on 5♠ 5♥ 5♦: you can then go out in this turn.",
        "Discard 4♠: it is your last card, so you go out.",
    ]


@pytest.mark.parametrize(
    ("top", "move", "text"),
    [
        ("KC", "flip", "Flip: no card can score or leave your Nertz pile now."),
        (
            "AS",
            "flip",
            "Play A♠ from your Nertz pile to a foundation: "
            "it scores a point and empties that pile.",
        ),
        (
            "KC",
            "play 8H work:3 work:0",
            "Play 8♥ from its work pile onto 9♣: it makes a place for K♣ from your Nertz pile.",
        ),
    ],
)
def test_a_move_of_nertz(hint, top, move, text):
    assert hint(nertz(layout(top, "9C, 9H, 9D, 8H", "2C 3C")), move).text == text


def test_a_seat_with_nothing_to_decide_gets_none():
    table = rummy("9S 9H", "QD", main=MAIN)
    assert advise(table.table, 1) is None
