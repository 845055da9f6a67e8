"""Rules 5 and 6."""

import msgspec
import pytest

from service.games.nertz.moves import Play
from tests.support.driver import layout, nertz


def tops(table):
    return [foundation.top for foundation in table.view().board.foundations]


def test_any_ace_opens_a_foundation_even_beside_one_of_its_suit():
    table = nertz(layout("AH AS"), foundations=[("S", [1])])
    table.move(0, "play AS nertz foundation", "play AH nertz foundation")
    assert tops(table) == ["AS", "AS", "AH"]


def test_anyone_plays_on_any_foundation_and_a_card_remembers_its_seat():
    table = nertz(layout("3S AS"), layout("2S"))
    table.move(0, "play AS nertz foundation")
    table.move(1, "play 2S nertz foundation:0")
    assert table.view().board.foundations[0].owner == 1
    table.move(0, "play 3S nertz foundation:0")
    assert [each.played for each in table.view().board.layouts] == [2, 1]


@pytest.mark.parametrize("card", ["2H", "2C", "3S", "AS"])
def test_foundation_goes_up_by_one_in_its_suit(card):
    table = nertz(layout(card), foundations=[("S", [1])])
    assert table.refusal(0, f"play {card} nertz foundation:0") == "foundation_needs_other_card"


def test_only_an_ace_opens_a_foundation():
    assert nertz(layout("2S")).refusal(0, "play 2S nertz foundation") == "no_foundation_fits"


def test_numbered_foundation_must_exist_even_for_an_ace():
    assert nertz(layout("AS")).refusal(0, "play AS nertz foundation:0") == "no_such_foundation"


def test_foundation_without_a_number_means_the_first_that_fits():
    table = nertz(layout("2S"), foundations=[("H", [0]), ("S", [0]), ("S", [1])])
    listed = [move.to for move in table.legal(0) if isinstance(move, Play)]
    assert [to for to in listed if to.startswith("foundation")] == ["foundation:1", "foundation:2"]
    table.move(0, "play 2S nertz foundation")
    assert tops(table) == ["AH", "2S", "AS"]


def test_foundation_takes_one_card_at_a_time():
    table = nertz(layout(work="2S AH"), foundations=[("S", [1])])
    assert table.refusal(0, "play 2S work:0 foundation") == "foundation_takes_one_card"
    table.move(0, "play AH work:0 foundation", "play 2S work:0 foundation")
    assert tops(table) == ["2S", "AH"]


def test_joker_never_goes_to_a_foundation():
    table = nertz(layout("JK"), foundations=[("S", [1])], jokers=True)
    assert table.refusal(0, "play JK nertz foundation:0") == "joker_on_foundation"


def test_king_closes_a_foundation_and_its_cards_still_score():
    table = nertz(layout("KS"), layout("AS"), foundations=[("S", [0] * 12)])
    table.move(0, "play KS nertz foundation")
    assert table.refusal(1, "play AS nertz foundation:0") == "foundation_closed"
    table.move(0, "call_nertz")
    assert table.table.totals == (13, -2)


def test_first_of_two_racing_moves_lands_and_the_other_changes_nothing():
    table = nertz(layout("2S"), layout("2S"), foundations=[("S", [0])])
    table.move(1, "play 2S nertz foundation:0")
    assert table.refusal(0, "play 2S nertz foundation:0") == "foundation_needs_other_card"
    assert [each.nertz_top for each in table.view().board.layouts] == ["2S", None]


@pytest.mark.parametrize(
    ("source", "to"),
    [
        ("foundation:0", "work:0"),
        ("stock", "work:0"),
        ("nertz", "waste"),
        ("nertz", "work:6"),
        ("nertz", "foundation:-1"),
        ("nertz", "foundation\n"),
        ("nertz", "work:0\n"),
    ],
)
def test_no_move_names_a_way_back_or_an_unknown_pile(source, to):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"type": "play", "card": "AS", "from": source, "to": to}, Play)
