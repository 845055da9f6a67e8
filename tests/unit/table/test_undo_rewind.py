"""What an undo brings back, and what it reports."""

import pytest
from msgspec import UNSET

from service.games.rummy.events import Reshuffled
from service.table import schedule
from service.table.commands import AskUndo, Leave, Pause, Unpause, Vote
from service.table.show import events_seen_by
from service.table.undo_view import undo_view
from tests.support.driver import HOST, Driver, cards, layout, names, nertz, rummy

MAIN = "8C 7C 6C 5C 4C 3C 2C"


def three(**options):
    return rummy("9S 9H", "KD QD", "2H 3H", main=MAIN, discards="4H 5H", undo="host", **options)


def moment(table):
    """The board, and what is left on its clock."""
    return table.board, schedule.deadline(table.table).at - table.now


def exposed(table):
    return [" ".join(sorted(pile)) for pile in table.table.undos[-1].exposed]


def test_by_default_an_undo_goes_back_to_just_before_the_callers_last_move():
    table = three()
    table.move(0, "draw discard")
    seq, board = table.table.seq, table.board
    table.move(0, "discard 9S")
    table.move(1, "draw discard")
    log = table.records
    table.do(0, AskUndo())
    undo = table.table.undos[-1]
    assert (table.board, undo.request.to_seq) == (board, seq)
    assert undo.reverted == (seq + 1, seq + 2, seq + 3)
    assert table.records[: len(log)] == log


def test_partners_own_last_move_is_the_one_that_is_undone():
    table = Driver("nertz", {"partners": True, "countdown_seconds": 0, "undo": "host"}, max_seats=2)
    board = table.start(3).board
    assert table.move("p0", "flip") and table.refusal("p2", AskUndo()) == "nothing_to_undo"
    table.move("p2", "flip")
    table.do("p0", AskUndo())
    assert table.board == board


def test_board_and_clocks_come_back_exactly_at_every_point_of_a_buy():
    script = [
        (2, "buy 5H"),
        (0, "draw main"),
        (1, "disallow 5H"),
        (0, "discard 9S"),
        (2, "pass 9S"),
    ]
    for target in range(len(script)):
        table, moments = three(turn_seconds=60), []
        for seat, move in script:
            moments.append((table.table.seq, moment(table)))
            table.wait(1.5)
            table.move(seat, move)
        seq, expected = moments[target]
        table.wait(2)
        table.do(0, AskUndo(seq))
        assert moment(table) == expected
        table.move(*script[target])


def test_nertz_votes_rotations_and_the_stuck_clock_come_back():
    table = nertz(layout("AS", stock="2C 3C 4C 5C"), stuck_seconds=45)
    table.wait(7)
    table.move(1, "stuck")
    expected = moment(table)
    table.wait(3)
    table.move(0, "stuck", AskUndo())
    table.wait(20)
    table.do(1, Vote(table.view().undo.id, approve=True))
    assert moment(table) == expected


def test_undo_to_the_deal_brings_back_the_countdown():
    table = nertz(layout(stock="2C"), countdown_seconds=3, undo="host")
    seq, expected = table.table.seq, moment(table)
    table.wait(5)
    table.move(0, "flip", AskUndo(seq))
    assert moment(table) == expected


def test_undo_takes_back_a_reshuffle_and_the_next_one_differs():
    table = rummy("9S", "KD", discards=MAIN + " 5H", buys=0, undo="host")
    board = table.board
    table.move(0, "draw main", AskUndo())
    assert table.board == board
    table.move(0, "draw main")
    first, second = table.events(Reshuffled)
    assert first.main != second.main


def test_undo_keeps_a_reshuffle_that_came_before_its_target():
    table = rummy("9S", "KD", discards=MAIN + " 5H", buys=0, undo="host")
    table.move(0, "draw main")
    board = table.board
    table.move(0, "discard 9S", AskUndo())
    assert table.board == board


def test_undos_nest_and_never_bring_back_what_was_undone():
    table = three(turn_seconds=60)
    opening = moment(table)
    table.wait(1)
    table.move(0, "draw discard")
    drawn = table.table.seq
    table.move(0, "discard 9S")
    undone = table.table.seq
    table.move(0, AskUndo())
    expected = moment(table)
    table.wait(5)
    table.move(0, "discard 9H")
    assert table.refusal(0, AskUndo(undone)) == "undo_target_reverted"
    table.move(0, AskUndo())
    assert moment(table) == expected
    table.move(0, AskUndo())
    assert (moment(table), table.table.undos[-1].reverted) == (opening, (drawn,))
    assert names(events_seen_by(table.table, 0, after=0)) == ["hands_dealt"]


def test_undo_in_a_pause_leaves_the_pause_and_the_clock_waits():
    table = three(turn_seconds=60)
    expected = moment(table)
    table.wait(9)
    table.move(0, "draw discard", Pause())
    table.wait(100)
    table.do(0, AskUndo())
    table.wait(100)
    assert table.view().paused
    table.do(HOST, Unpause())
    assert moment(table) == expected


def test_seating_is_never_undone():
    table = three()
    table.move(0, "draw discard")
    drawn = table.table.seq
    table.do(2, Leave(2))
    table.do(0, AskUndo())
    assert table.view().seats[2].players[0].bot
    assert table.table.undos[-1].reverted == (drawn,)


def test_missed_turn_that_is_undone_does_not_count_towards_a_stand_in():
    table = three(turn_seconds=10)
    seq = table.table.seq
    table.wait(10)
    table.do(0, AskUndo(seq))
    table.wait(10)
    assert not table.view().seats[0].stand_in


def test_target_is_the_end_of_an_earlier_command_of_the_running_round():
    table = three()
    deal = table.table.seq
    assert table.refusal(0, AskUndo()) == "nothing_to_undo"
    table.move(0, "draw discard", "discard 9S", Pause())
    assert table.refusal(0, AskUndo(deal - 1)) == "undo_outside_round"
    assert table.refusal(0, AskUndo(deal + 2)) == "undo_splits_command"
    for seq in (deal + 3, deal + 4, deal + 99):
        assert table.refusal(0, AskUndo(seq)) == "nothing_to_undo"


def test_finished_round_cannot_be_undone():
    table = rummy("9S", "KD")
    table.move(0, "draw main")
    assert table.refusal(0, AskUndo()) == "on_break"
    table.wait(15)
    assert table.refusal(0, AskUndo()) == "nothing_to_undo"


@pytest.mark.parametrize(
    ("script", "seen"),
    [
        ([(1, "pass 5H"), (2, "pass 5H"), (0, "draw main")], ["2C", "", ""]),
        ([(0, "draw discard"), (0, "discard 5H")], ["4H", "4H", "4H"]),
        ([(0, "draw discard"), (0, "discard 9S"), (1, "draw discard")], ["4H", "4H 9S", "4H 9S"]),
        (
            [(0, "draw discard"), (0, "discard 5H"), (1, "draw discard"), (1, "discard 5H")],
            ["4H"] * 3,
        ),
        ([(1, "buy 5H"), (0, "draw main")], ["4C 4H", "2C 3C 4H", "4H"]),
    ],
)
def test_rummy_undo_reports_who_saw_cards_that_are_hidden_again(script, seen):
    table = three()
    seq = table.table.seq
    for seat, move in script:
        table.move(seat, move)
    table.do(0, AskUndo(seq))
    assert exposed(table) == seen


def test_melds_that_are_taken_back_were_seen_by_the_other_seats():
    table = rummy("9S 9H 9D 4S 4H 4D 9C", "KD", main="2C", undo="host")
    table.move(0, "draw main")
    seq = table.table.seq
    table.move(0, "go_down set 9S 9H 9D, set 4S 4H 4D", "lay_off 9C 0", AskUndo(seq))
    assert exposed(table) == ["", "4D 4H 4S 9C 9D 9H 9S"]


@pytest.mark.parametrize(
    ("own", "moves", "seen"),
    [
        (layout("5D AS"), ["play AS nertz foundation"], "5D"),
        (layout(work="AS"), ["play AS work:0 foundation"], ""),
        (layout(stock="2C 3C 4C"), ["flip"] * 5, "2C"),
        (layout(waste="2C 3C"), ["flip"] * 2, ""),
        (layout("JK JK"), ["play JK nertz work:0"], "JK"),
        (layout("JK", stock="JK"), ["flip"], "JK"),
    ],
)
def test_nertz_undo_reports_each_card_that_was_turned_up_once(own, moves, seen):
    table = nertz(own, undo="host", jokers=True)
    table.move(0, *moves, AskUndo(table.table.seq))
    assert exposed(table) == [seen, seen]


def test_nertz_undo_reports_the_cards_of_a_rotation():
    table = nertz(layout("AS", stock="2C 3C"), undo="host")
    table.move(1, "stuck")
    table.move(0, "stuck", AskUndo())
    assert exposed(table) == ["3C", "3C"]


def test_exposed_cards_are_counted_at_once_and_named_when_the_round_is_over():
    table = rummy("9S", "KD", main="2C", undo="host")
    table.move(0, "draw main", AskUndo())
    (seen,) = undo_view(table.table, table.table.undos[0]).exposed
    assert (seen.seat, seen.count, seen.cards) == (0, 1, UNSET)
    table.move(0, "draw main", "discard 2C")
    table.move(1, "draw main")
    for _ in ("in the break", "in the next round"):
        assert undo_view(table.table, table.table.undos[0]).exposed[0].cards == cards("2C")
        table.wait(15)


def test_card_picked_up_in_plain_sight_does_not_excuse_its_hidden_twin():
    table = rummy("5H 9S", "KD", discards="5H", melds=["0 set 5S 5D 5C"], undo="host")
    table.move(0, "draw discard", "lay_off 5H 0", "discard 5H", AskUndo(table.table.seq))
    assert exposed(table) == ["", "5H"]


def test_undo_to_an_event_inside_a_pause_has_the_clock_as_the_pause_held_it():
    table = three(turn_seconds=60)
    table.wait(9)
    expected = moment(table)
    table.do(HOST, Pause())
    table.wait(100)
    table.do(2, Leave(2))
    seq = table.table.seq
    table.wait(100)
    table.do(HOST, Unpause())
    assert moment(table) == expected
    table.move(0, "draw discard", AskUndo(seq))
    assert moment(table) == expected


def test_move_that_took_the_seat_back_is_undone_and_the_player_stays():
    table = rummy("9S", "KD", main=MAIN, undo="host", turn_seconds=10)
    table.wait(30)
    table.move(1, "draw main", "discard KD")
    board = table.board
    assert names(table.move(0, "draw main", AskUndo()))[0] == "stand_in_ended"
    assert (table.board, table.view().seats[0].stand_in) == (board, False)


@pytest.mark.parametrize("to_seq", [5, 6, 67, 68, 69, 131, 132, 133, 199])
def test_a_long_round_comes_back_exactly_and_only_its_last_stretch_is_folded(to_seq):
    table = nertz(
        layout("KD", "KS, KH, KC, 7D", stock="2C 3C 4C 5C 6C 7C 8C 9C TC JC"), undo="host"
    )
    while table.table.seq < 200:
        table.move(0, "flip")
    then = table.steps[to_seq - 1].table
    table.do(0, AskUndo(to_seq))
    assert table.board == then.current.board
    assert table.table.undos[-1].reverted == tuple(range(to_seq + 1, 201))
    kept = table.table.current.history.up_to(to_seq)
    assert kept == then.current.history
    assert len(kept.tail) < 64
