"""Rule 9, `stuck_seconds` and `countdown_seconds`."""

import pytest

from tests.support.driver import EPOCH, cards, layout, names, nertz

FULL = "KS, KH, KC, 7D"
HOPELESS = layout("KD", FULL, stock="2C 3C")


def stalled(**options):
    """Seat 0 could make progress, so a stuck table rotates."""
    return nertz(layout("6S", "8H, 7C, 7D, KS", stock="2C 3C 4C AS", waste="6C"), **options)


def vote(table):
    return names([event for seat in (0, 1) for event in table.do(seat, "stuck")])[2:]


def votes(table):
    return [each.stuck for each in table.view().board.layouts]


def test_table_is_stuck_only_when_every_seat_has_said_so():
    table = stalled()
    assert names(table.move(0, "stuck")) == ["stuck_said"]
    assert table.view().waiting_for == (1,)
    assert names(table.move(1, "stuck")) == ["stuck_said", "rotated"]


def test_seat_cannot_say_stuck_twice():
    table = stalled()
    table.move(0, "stuck")
    assert table.refusal(0, "stuck") == "already_stuck"


def test_rotation_puts_the_first_card_last_and_flips_at_every_seat():
    table = nertz(layout("AS", stock="2C 3C 4C", waste="8D 9D"), layout(stock="2H 3H"), layout())
    *_, rotated = [event for seat in range(3) for event in table.do(seat, "stuck")]
    first, second, third = table.board.layouts
    assert (first.waste, first.stock) == (cards("9D 4C 3C"), cards("8D 2C"))
    assert (second.waste, second.stock) == (cards("2H 3H"), ())
    assert (third.waste, third.stock) == ((), ())
    assert rotated.tops == ("3C", "3H", None)


def test_rotation_flips_one_card_under_flip_count_one():
    table = nertz(layout("AS", stock="2C 3C 4C"), flip_count=1)
    vote(table)
    assert table.board.layouts[0].waste == table.events()[-1].tops[:1] == ("3C",)


def test_rotation_clears_the_votes():
    table = stalled()
    vote(table)
    assert votes(table) == [False, False]


@pytest.mark.parametrize(
    "moves",
    [
        ["play 6S nertz work:2"],
        ["play 6C waste work:2"],
        ["play AS work:3 foundation"],
        ["play AS work:3 foundation", "play 6S nertz work:3"],
    ],
)
def test_progress_clears_the_votes(moves):
    table = nertz(layout("6S", "8H, 7C, 7D, AS", waste="6C"))
    table.move(1, "stuck")
    table.move(0, *moves)
    assert votes(table) == [False, False]


def test_flips_and_moves_between_work_piles_are_no_progress():
    table = stalled(stuck_seconds=45)
    table.move(0, "stuck")
    table.wait(44)
    table.move(0, "flip", "flip", "flip", "flip", "play 7C work:1 work:0")
    assert votes(table) == [True, False]
    assert names(table.wait(1)) == ["stuck_timed_out", "rotated"]


def test_stuck_clock_runs_from_the_last_progress_or_rotation():
    table = stalled(stuck_seconds=10)
    table.wait(9)
    table.move(0, "play 6S nertz work:2")
    for _ in range(2):
        assert table.wait(9.999) == []
        assert names(table.wait(0.001)) == ["stuck_timed_out", "rotated"]


def test_without_stuck_seconds_only_the_vote_counts():
    table = stalled(stuck_seconds=None)
    assert table.view().deadline is None
    assert table.wait(86_400) == []


def test_stuck_table_ends_the_round_if_no_card_could_make_progress():
    table = nertz(HOPELESS)
    assert vote(table) == ["round_ended", "game_finished"]
    assert table.view().round_result == "no_progress_possible"
    assert votes(table) == [True, True]


@pytest.mark.parametrize(
    "hope",
    [
        layout("6S", FULL),
        layout("AS", FULL),
        layout("KD", FULL, stock="2C QD 3C"),
        layout("KD", FULL, waste="QD 3C"),
        layout("KD", FULL, stock="2H 3C"),
        layout("KD", "KS, KH, KC, 3S 2H"),
        layout("KD", "KS, KH, KC, AS"),
        layout("KD", "KS, KH, KC"),
    ],
)
def test_one_card_that_could_make_progress_at_any_seat_earns_a_rotation(hope):
    assert vote(nertz(HOPELESS, hope, foundations=[("H", [0])])) == ["rotated"]


@pytest.mark.parametrize(
    "false_hope",
    [layout("AS KD", FULL), layout("KD", "KS, QH, KC, 7D"), layout("KD", "KS, KH, KC, 2H JK")],
)
def test_buried_cards_and_moves_between_work_piles_are_not_tried(false_hope):
    table = nertz(HOPELESS, false_hope, foundations=[("H", [0])], jokers=True)
    assert vote(table) == ["round_ended", "game_finished"]


def test_stuck_table_ends_the_round_after_three_rotations():
    table = stalled()
    assert [vote(table)[0] for _ in range(4)] == ["rotated"] * 3 + ["round_ended"]
    assert table.view().round_result == "rotations_used_up"


def test_progress_earns_three_more_rotations():
    table = stalled()
    for _ in range(3):
        vote(table)
    table.move(0, "play 6S nertz work:2")
    assert [vote(table)[0] for _ in range(4)] == ["rotated"] * 3 + ["round_ended"]


def test_countdown_refuses_moves_until_it_ends():
    table = stalled(countdown_seconds=3)
    table.wait(2.999)
    seen = table.view(0)
    assert (seen.deadline.kind, seen.legal_moves, seen.waiting_for) == ("countdown", [], ())
    assert table.refusal(0, "flip") == "countdown_running"
    assert names(table.wait(0.001) + table.move(0, "flip")) == ["countdown_ended", "flipped"]


def test_stuck_clock_starts_when_the_countdown_ends():
    table = stalled(countdown_seconds=3, stuck_seconds=10)
    table.wait(3)
    assert "rotated" in names(table.run_due())
    assert table.now == EPOCH + 13_000
