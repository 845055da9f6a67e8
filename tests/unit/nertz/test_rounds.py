"""The deal, the call (rule 8), scores (rule 10) and the length of a game."""

from collections import Counter

import pytest

from service.games.cards import DECK
from service.games.nertz.game import NERTZ
from service.table.commands import Join
from tests.support.driver import Driver, layout, names, nertz


@pytest.mark.parametrize(
    ("options", "pile", "stock"),
    [({}, 13, 35), ({"nertz_size": 1}, 1, 47), ({"jokers": True}, 13, 37)],
)
def test_deal_gives_each_seat_its_own_whole_deck(options, pile, stock):
    table = Driver("nertz", options).start(3)
    deck = Counter(DECK) + Counter(JK=2 if options.get("jokers") else 0)
    for own in table.board.layouts:
        assert (len(own.nertz), len(own.stock), own.waste) == (pile, stock, ())
        assert [len(work) for work in own.work] == [1, 1, 1, 1]
        assert Counter(own.cards) == deck
    assert len({own.cards for own in table.board.layouts}) == 3


@pytest.mark.parametrize(("options", "seats"), [({}, 12), ({"partners": True}, 6)])
def test_twelve_players_at_most(options, seats):
    table = Driver("nertz", options).join(*(f"p{n}" for n in range(12)))
    assert len(table.view().seats) == seats
    assert table.refusal("p12", Join("Late")) == "table_full"


def test_calling_takes_an_empty_nertz_pile():
    assert nertz(layout("AS")).refusal(0, "call_nertz") == "nertz_pile_not_empty"


def test_seat_may_play_on_before_it_calls_and_the_call_ends_the_round():
    table = nertz(layout("AS", "2S"))
    table.move(0, "play AS nertz foundation", "play 2S work:0 foundation")
    assert table.view().status == "playing"
    assert names(table.move(0, "call_nertz")) == ["nertz_called", "round_ended", "game_finished"]
    assert table.view().round_result == "nertz_called"


def test_score_is_foundation_cards_less_two_for_each_nertz_card():
    table = nertz(
        layout(work="9C", stock="5D", waste="6D"),
        layout("2D 3D 4D"),
        foundations=[("S", [0, 1, 1]), ("H", [1, 0, 1, 1])],
    )
    table.move(0, "call_nertz")
    assert [seat.scores for seat in table.view().seats] == [(2,), (-1,)]


def test_calling_earns_nothing_and_the_highest_total_wins():
    table = nertz(layout(), layout("KD"), foundations=[("S", [1, 1, 1])])
    table.move(0, "call_nertz")
    assert (table.table.totals, table.view().winners) == ((0, 1), (1,))


def test_tie_is_a_shared_win():
    table = nertz(layout(), layout("KD"), layout(), foundations=[("S", [0, 2])])
    table.move(0, "call_nertz")
    assert table.view().winners == (0, 2)


@pytest.mark.parametrize(("target", "status"), [(3, "finished"), (4, "break")])
def test_rounds_go_on_until_a_total_has_reached_the_target(target, status):
    table = nertz(layout(), foundations=[("S", [0, 0, 0])], target_score=target)
    assert table.view().status == "playing"
    table.move(0, "call_nertz")
    assert table.view().status == status


def test_target_is_judged_on_totals_and_not_on_one_round():
    table = nertz(
        layout(), foundations=[("S", [0] * 13), ("D", [0] * 13)], target_score=27, nertz_size=1
    )
    table.move(0, "call_nertz")
    table.play()
    totals = [0, 0]
    for scores in zip(*(seat.scores for seat in table.view().seats), strict=True):
        assert max(totals) < 27
        totals = [total + score for total, score in zip(totals, scores, strict=True)]
    assert max(totals) >= 27


def test_game_with_a_target_has_fifty_rounds_at_most():
    ruleset = NERTZ.ruleset_for({"target_score": 100})
    assert not NERTZ.is_last_round(ruleset, 49, [0, 0])
    assert NERTZ.is_last_round(ruleset, 50, [0, 0])


def test_partners_share_a_layout_a_vote_and_a_score():
    position = {"layouts": [layout("2S AS"), layout("KD")]}
    table = Driver("nertz", {"partners": True, "countdown_seconds": 0}, position).start(4)
    table.move("p0", "play AS nertz foundation")
    table.move("p2", "play 2S nertz foundation", "stuck")
    assert table.refusal("p0", "stuck") == "already_stuck"
    table.move("p2", "call_nertz")
    assert table.table.totals == (2, -2)
