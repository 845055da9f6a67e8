import pytest
from msgspec.structs import replace

from service.games.nertz import stock
from service.games.nertz.moves import Play, Stuck
from service.table.show import events_seen_by
from tests.support.driver import layout, nertz
from tests.unit.bots.playing import LEVELS, choice, seated, turns
from workers.bots.nertz.memory import MOST_SHIFTS, Memory

BLOCKED = "9C, 9S, 9H, 9D"
SOUND = pytest.mark.parametrize("level", ["normal", "expert"])


def plays(table, level, move):
    return choice(table, level) == table.parse(move)


def test_nertz_card_goes_first_and_to_a_foundation_unless_an_expert_parks_it():
    table = nertz(layout("KD AS", "2H, 9S, 9H, 9D", waste="AC"))
    assert plays(table, "normal", "play AS nertz foundation")
    assert choice(table, "expert").source == "nertz"


@SOUND
def test_piles_are_merged_to_make_a_space_which_is_kept_for_the_nertz_card(level):
    table = nertz(layout("KD KS", "9C, 8H, 4S, 4C", waste="QD"))
    assert plays(table, level, "play 8H work:1 work:0")
    table.move(0, "play 8H work:1 work:0")
    assert plays(table, level, "play KS nertz work:1")


@pytest.mark.parametrize("level", LEVELS)
def test_card_is_not_shuffled_between_twin_piles(level):
    assert plays(nertz(layout("KD", "9C 8H, 9S, 4S, 4C")), level, "stuck")


@pytest.mark.parametrize("level", LEVELS)
def test_stuck_is_said_only_when_no_flip_would_show_a_card_to_play(level):
    votes = 0
    for seed in "abcd":
        table = seated("nertz", [level], 2, seed=seed)
        for turn, move in turns(table):
            if isinstance(move, Stuck):
                votes += 1
                layouts, own = list(table.board.layouts), table.board.layouts[turn.seat]
                for _ in range(30):
                    layouts[turn.seat] = own
                    board = replace(table.board, layouts=tuple(layouts))
                    legal = [m for m in table.game.legal_moves(board, turn.seat) if type(m) is Play]
                    assert all(m.source[:4] == m.to[:4] == "work" for m in legal)
                    own = stock.flipped(own, 3) if own.stock else stock.turned_over(own)
    assert votes


@pytest.mark.parametrize("flip_count", [1, 3])
def test_remembered_stock_is_the_true_one_through_plays_and_rotations(flip_count):
    options = {"flip_count": flip_count, "stuck_seconds": 1.5}
    table = seated("nertz", LEVELS, 2, options, delay_ms=500)
    memory, seq = Memory(0, table.table.ruleset), 0
    for _ in turns(table):
        for event in events_seen_by(table.table, 0, seq):
            memory.observe(event)
        seq, own = table.table.seq, table.board.layouts[0]
        assert memory.turned == len(own.waste)
        for known, card in zip(memory.order, own.waste + own.stock[::-1], strict=True):
            assert known in (None, card)
    assert any(memory.order)
    assert "Rotated" in {type(event).__name__ for event in table.events()}


@SOUND
def test_bot_stops_moving_piles_that_a_partner_keeps_moving_back(level):
    table = nertz(layout("KD", "9C 8H, 9S, TD, 4C"))
    assert isinstance(choice(table, level), Play)
    for _ in range(MOST_SHIFTS):
        table.move(0, "play 8H work:0 work:1", "play 8H work:1 work:0")
    assert plays(table, level, "stuck")


def test_expert_plans_several_moves_to_free_its_nertz_card():
    """3D goes up, 3C moves off 4D, and 4D goes up."""
    own = layout("5D", "5S 4D 3C, 4H, 5H 4S 3D, QS", stock="9C")
    table = nertz(own, foundations=[("D", [1, 1])])
    for _ in range(3):
        table.do(0, choice(table, "expert"))
    assert plays(table, "expert", "play 5D nertz foundation:0")


def test_expert_does_not_open_a_foundation_for_a_rivals_last_card():
    own, rival = layout("KD", BLOCKED, stock="5C", waste="AS"), layout("2S", BLOCKED)
    assert plays(nertz(own, rival), "normal", "play AS waste foundation")
    assert plays(nertz(own, rival), "expert", "flip")


def test_expert_takes_a_place_that_a_rival_is_about_to_take():
    own, rival = layout("KD 8H", "9C, 9S, 9H, 9D", waste="2S"), layout("KD 2S", BLOCKED)
    table = nertz(own, rival, foundations=[("S", [1])])
    assert choice(table, "normal").source == "nertz"
    assert plays(table, "expert", "play 2S waste foundation:0")


@pytest.mark.parametrize(
    ("level", "owners", "target", "move"),
    [
        ("expert", [1, 1, 1], None, "flip"),
        ("expert", [1, 1, 1], 1, "flip"),
        ("expert", [1, 1, 1], 100, "call_nertz"),
        ("expert", [1, 0, 1], None, "call_nertz"),
        ("normal", [1, 1, 1], None, "call_nertz"),
    ],
)
def test_only_the_expert_delays_a_call_that_would_lose_the_game(level, owners, target, move):
    layouts = layout("", BLOCKED, stock="5C"), layout("KD", BLOCKED)
    assert plays(nertz(*layouts, foundations=[("S", owners)], target_score=target), level, move)


def test_expert_never_flips_while_its_nertz_card_has_a_place():
    table, chances = seated("nertz", ["expert"], 3, seed="s5", delay_ms=900), 0
    for turn, move in turns(table):
        if any(type(each) is Play and each.source == "nertz" for each in table.legal(turn.seat)):
            chances += 1
            assert type(move) is Play
    assert chances > 20
