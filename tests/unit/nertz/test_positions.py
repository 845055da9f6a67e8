"""Prepared positions, and what an audience sees of the cards."""

import msgspec
import pytest

from service.games.errors import Invalid
from service.games.game import Sight
from service.games.nertz.game import NERTZ
from tests.support.driver import Driver, cards, layout, nertz


def test_position_replaces_the_deal_and_missing_piles_are_empty():
    position = {
        "layouts": [{"nertz": ["9D", "7S"]}, {}],
        "foundations": [{"suit": "S", "owners": [0, 1, 1]}],
    }
    seen = Driver("nertz", {"nertz_size": 1}, position).start(2).view()
    first, second = seen.board.layouts
    assert seen.prepared
    assert (first.nertz_count, first.nertz_top, first.work) == (2, "7S", ((),) * 4)
    assert (second.nertz_top, second.waste_top, second.played) == (None, None, 2)
    assert (seen.board.foundations[0].top, seen.board.foundations[0].count) == ("3S", 3)


def test_round_after_a_position_has_whole_decks():
    table = nertz(layout(), target_score=100)
    table.move(0, "call_nertz")
    table.wait(15)
    assert (table.view().round, table.board.foundations) == (2, ())
    assert [len(own.cards) for own in table.board.layouts] == [52, 52]


@pytest.mark.parametrize(
    ("layouts", "owners", "options", "field"),
    [
        ([{}], None, {}, "layouts"),
        ([{}] * 13, None, {}, "layouts"),
        ([{}] * 7, None, {"partners": True}, "layouts"),
        ([{}, layout("7S", stock="7S")], None, {}, "layouts.1"),
        ([layout("JK"), {}], None, {}, "layouts.0"),
        ([layout("7S", waste="7S"), {}], None, {}, "layouts.0"),
        ([layout("JK JK JK"), {}], None, {"jokers": True}, "layouts.0"),
        ([layout("AS"), {}], [0], {}, "layouts.0"),
        ([{}, {}], [0, 2], {}, "foundations.0.owners"),
        ([layout(work="KS, 8H 7D"), {}], None, {}, "layouts.0.work.1"),
        ([layout(work="JK KS"), {}], None, {"jokers": True}, "layouts.0.work.0"),
    ],
)
def test_invalid_position_names_its_field(layouts, owners, options, field):
    foundations = [{"suit": "S", "owners": owners}] if owners else []
    with pytest.raises(Invalid) as raised:
        Driver("nertz", options, {"layouts": layouts, "foundations": foundations})
    assert raised.value.field == f"position.{field}"


def test_position_of_a_board_deals_the_same_cards_again():
    table = Driver("nertz", {"jokers": True}).start(3).play(150)
    fork = Driver("nertz", {"jokers": True}, NERTZ.position_of(table.board)).start(3)
    assert table.board.foundations
    assert (fork.board.layouts, fork.board.foundations) == (
        table.board.layouts,
        table.board.foundations,
    )


@pytest.mark.parametrize("sight", [Sight(), Sight(0), Sight(reach="hands")])
def test_nobody_sees_a_stock_or_below_the_top_of_a_nertz_or_waste_pile(sight):
    table = nertz(layout("2C 3C", stock="4C", waste="5C 6C"))
    for seen in (
        NERTZ.view(table.board, sight, True),
        NERTZ.show(table.board.ruleset, table.events()[-1], sight),
    ):
        text = msgspec.json.encode(seen).decode()
        assert [card for card in cards("2C 3C 4C 5C 6C") if card in text] == ["3C", "6C"]


def test_replay_can_show_every_card():
    table = nertz(layout("2C 3C", stock="4C", waste="5C 6C"))
    seen = NERTZ.view(table.board, Sight(reach="all"), True).layouts[0]
    assert (seen.nertz, seen.stock, seen.waste) == (("2C", "3C"), ("4C",), ("5C", "6C"))
    assert (seen.nertz_count, seen.stock_count, seen.waste_count) == (2, 1, 2)
