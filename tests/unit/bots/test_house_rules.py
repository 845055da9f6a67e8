import random
from itertools import combinations_with_replacement

import pytest

from service.games.cards import DECK, JOKER
from service.games.errors import Invalid
from service.games.registry import GAMES
from service.games.rummy.contracts import Contract
from service.games.rummy.melding import Melding
from service.games.rummy.moves import Buy, Discard, Draw, GoDown, Pass, Swap
from service.table.show import events_seen_by
from tests.support.driver import layout, nertz, rummy
from tests.unit.bots.playing import LEVELS, choice, seated, turns
from tests.unit.bots.test_nertz import BLOCKED, plays
from tests.unit.bots.test_rummy import JUNK, MAIN, PAIRS, SOUND, after_drawing
from workers.bots.rummy import plans
from workers.bots.rummy.goal import Goal, shapes
from workers.bots.rummy.memory import Memory

JOKER_FOR_6S = ["1 run 4S 5S JK 7S"]
ALL_OUT = [{"runs": [4, 4], "all_out": True, "deal": 8}]


def some_options(game, chance):
    """Every single-valued rule at random, and one short round. The clocks are left alone."""
    options = {
        each.name: chance.choice(
            each.choices
            or ([False, True] if each.type == "boolean" else [])
            or [*range(each.minimum, each.maximum + 1), *[None] * 3 * each.nullable]
        )
        for each in GAMES[game].options
        if each.type != "seconds" and each.name not in ("rounds", "target_score")
    }
    if game == "nertz":
        return options
    kinds = chance.choices(["sets", "runs"], k=chance.randint(1, 3))
    contract = {kind: chance.choices([3, 3, 4, 5], k=kinds.count(kind)) for kind in kinds}
    contract |= {"deal": chance.randint(6, 15), "all_out": chance.random() < 0.3}
    options["contracts"] = [contract]
    try:
        GAMES[game].resolve_options(options)
    except Invalid:
        return some_options(game, chance)
    return options


@pytest.mark.parametrize(("game", "games"), [("rummy", 10), ("nertz", 5)])
def test_every_level_is_legal_and_finishes_under_options_drawn_at_random(game, games):
    for seed in range(games):
        options = some_options(game, random.Random(seed))
        table = seated(game, LEVELS, 6 if options.get("partners") else 3, options, seed=str(seed))
        for turn, move in turns(table):
            legal = table.game.legal_moves(table.board, turn.seat)
            assert isinstance(move, GoDown) or move in legal, options
        assert table.table.status == "finished", options


@SOUND
@pytest.mark.parametrize(
    ("swap", "own", "swaps"),
    [
        ("any_time", [], True),
        ("before_down", [], True),
        ("once_down", [], False),
        ("once_down", ["0 set 9S 9H 9D"], True),
        ("before_down", ["0 set 9S 9H 9D"], False),
    ],
)
def test_joker_is_swapped_for_whenever_the_table_allows(level, swap, own, swaps):
    table = after_drawing("KD QH 3C 6S", "2H 8H", melds=JOKER_FOR_6S + own, swap=swap, round=2)
    assert (choice(table, level) == Swap("6S", 0)) is swaps


@SOUND
def test_discard_that_wins_a_joker_is_taken(level):
    for swap, source in ("any_time", "discard"), ("never", "main"):
        table = rummy(PAIRS, "2H 8H", main=MAIN, discards="6S", melds=JOKER_FOR_6S, swap=swap)
        assert choice(table, level) == Draw(source)


@SOUND
def test_card_that_the_wild_limit_needs_is_not_swapped(level):
    rules = {"melds": JOKER_FOR_6S, "swap": "any_time", "wild_limit": "fewer"}
    table = after_drawing("6S 6H JK 9D 9C 9H KD", "2H", **rules)
    assert Swap("6S", 0) in table.legal(0)
    assert type(choice(table, level)) is not Swap


def test_expert_remembers_that_a_rival_holds_the_joker_that_it_swapped_for():
    table, memory = after_drawing("KD 6S", "2H", melds=JOKER_FOR_6S, swap="any_time"), Memory()
    table.do(0, Swap("6S", 0))
    for event in events_seen_by(table.table, 1, 0):
        memory.observe(event)
    assert memory.picked[0] == [JOKER]


@pytest.mark.parametrize("level", LEVELS)
def test_wild_two_is_never_the_discard_even_when_it_costs_most(level):
    for other in "3H", "4D", "5C", "6H", "7D":
        table = after_drawing(f"2S 2H 9D KC {other}", JUNK, wild_twos=True, points={"2": 50})
        assert choice(table, level).card[0] != "2"


@SOUND
def test_wild_two_is_taken_and_bridges_a_gap(level):
    table = rummy(JUNK.replace("2D", "3H"), "KH", main=MAIN, discards="2S", wild_twos=True)
    assert choice(table, level) == Draw("discard")
    table = after_drawing("2H 9S KD", JUNK, melds=["0 run 4S 5S 6S 7S"], round=2, wild_twos=True)
    for _ in range(3):
        table.do(0, choice(table, level))
    assert table.table.current.result == "went_out"


@pytest.mark.parametrize(
    ("hand", "sets", "runs", "rules", "printed", "house"),
    [
        ("9S JK JK", (3,), (), {"wild_limit": "half"}, 0, 1),
        ("5S 6S JK JK", (), (4,), {"wild_limit": "half"}, 0, 0),
        ("5S 6S JK JK", (), (4,), {"wild_limit": "fewer"}, 0, 1),
        ("9S 9H 2D", (3,), (), {"wild_twos": True}, 1, 0),
        ("AS 2S 3S 4S", (), (4,), {"aces": "high"}, 0, 1),
        ("3S 4S 5S 6S 7S 8S 9S TS", (), (4, 4), {"run_gap": 1}, 0, 1),
        ("3S 4S 5S 6S 8S 9S TS JS", (), (4, 4), {"run_gap": 1}, 0, 0),
        ("3S 4S 5S 6S 8S 9S TS JS", (), (4, 4), {"run_gap": 2}, 0, 1),
        ("AS 2S 3S 4S JS QS KS AS", (), (4, 4), {"run_gap": 2}, 0, 0),
    ],
)
def test_plans_count_what_the_rules_on_melds_leave_missing(hand, sets, runs, rules, printed, house):
    cards, contract = tuple(hand.split()), Contract(sets, runs, 11, 2)
    goals = (Goal.of(contract, each, len(cards)) for each in (Melding(), Melding(**rules)))
    assert [plans.missing(cards, goal) for goal in goals] == [printed, house]


@SOUND
def test_bot_that_must_wait_to_lay_off_keeps_what_it_will_lay_off(level):
    rules = {"exact_melds": True, "lay_off": "next_turn"}
    table = after_drawing("KS KH KD KC 8D 8C 8S 3H 4D", JUNK, **rules)
    table.do(0, choice(table, level))
    assert table.board.is_down(0)
    assert choice(table, level) in (Discard("3H"), Discard("4D"))


@pytest.mark.parametrize(("rest", "move"), [("3H 4D 9C", Discard), ("3H 4D", GoDown)])
def test_expert_shows_its_contract_a_turn_sooner_where_lay_offs_must_wait(rest, move):
    table = after_drawing(f"5S 5H 5D 8D 8C 8S {rest}", JUNK, lay_off="next_turn")
    assert type(choice(table, "expert")) is move


@SOUND
def test_with_no_deadwood_it_gives_up_the_far_end_and_keeps_its_joker(level):
    rules = {"exact_melds": True, "lay_off": "next_turn", "contracts": [{"runs": [4]}]}
    table = after_drawing("3S 4S 5S 6S 7S 8S JK", JUNK, **rules)
    table.do(0, choice(table, level))
    move = choice(table, level)
    assert type(move) is Discard
    assert move.card != JOKER


@SOUND
def test_bot_that_may_not_take_a_discard_draws_from_the_main_pile(level):
    for once_down, source in ("free", "discard"), ("no_discards", "main"):
        cards = {"main": MAIN, "discards": "5D", "melds": ["0 set 5S 5H 5C"]}
        assert choice(rummy("KD QH", JUNK, once_down=once_down, **cards), level) == Draw(source)


@pytest.mark.parametrize("level", LEVELS)
def test_any_card_is_bought_when_the_contract_is_longer_than_the_hand(level):
    for run, answer in (8, Buy), (4, Pass):
        contracts = [{"runs": [run], "deal": 6}]
        table = rummy(
            JUNK, "3H 4H 5H 6H 7H 8H", "KD", main=MAIN, discards="QS", contracts=contracts
        )
        assert type(choice(table, level, seat=1)) is answer


@SOUND
def test_buys_without_limit_stop_before_the_hand_is_bloated(level):
    rules = {"main": MAIN, "discards": "5D", "round": 4, "buys": None, "buy_cards": 1}
    for more, answer in ("", Buy), ("AH 6S 9H TH JS", Pass):
        table = rummy("KH", f"{PAIRS} {more}", "KS", **rules)
        assert type(choice(table, level, seat=1)) is answer


@SOUND
def test_all_out_hand_keeps_a_long_run_whole_and_takes_the_card_that_ends_it(level):
    table = after_drawing("9S TS JS QS KS 3H 4H 5H 3D", JUNK, contracts=ALL_OUT)
    assert choice(table, level) == Discard("3D")
    table = rummy("9S TS JS QS 3H 4H 5H 6H", JUNK, main=MAIN, discards="KS", contracts=ALL_OUT)
    for _ in range(2):
        table.do(0, choice(table, level))
    assert table.table.current.result == "went_out"


@SOUND
def test_all_out_hand_that_is_nearly_made_buys_no_more_cards_to_place(level):
    hand = "9S TS JS QS 3H 4H 5H KD"
    table = rummy("KH", hand, "KC", main=MAIN, discards="6H", contracts=ALL_OUT, buys=None)
    assert type(choice(table, level, seat=1)) is Pass


@SOUND
def test_all_out_hand_lets_go_of_a_wild_that_the_limit_leaves_no_place_for(level):
    contracts = [{"sets": [3], "all_out": True}]
    table = after_drawing("9S 9H JK JK JK", JUNK, contracts=contracts, wild_limit="half")
    assert choice(table, level) == Discard(JOKER)


def test_all_out_shapes_are_every_way_to_share_the_hand_among_the_melds():
    goal = Goal.of(Contract((), (4, 4, 4), 11, None, all_out=True), Melding(), 17)
    every = combinations_with_replacement(range(13, 3, -1), 3)
    assert {shape.runs for shape in shapes(goal)} == {runs for runs in every if sum(runs) == 17}


@pytest.mark.parametrize(
    ("sets", "runs"), [((), (13,) * 5), ((), (3, 4, 5, 6, 7)), ((3, 4, 8), (3, 4))]
)
def test_planning_a_huge_hand_stops_after_a_fixed_number_of_steps(sets, runs, monkeypatch):
    steps, step = [], plans._Search._with
    monkeypatch.setattr(plans._Search, "_with", lambda *given: steps.append(1) or step(*given))
    hand = tuple(random.Random(1).sample([*DECK * 3, *[JOKER] * 6], 70))
    goal = Goal.of(Contract(sets, runs, 15, None, True), Melding(run_gap=2), len(hand))
    assert plans.plans(hand, goal, slack=1)
    assert 0 < len(steps) <= 2 * (plans.MOST_STEPS + 1)


@SOUND
def test_nertz_card_goes_to_the_sixth_work_pile(level):
    table = nertz(layout("KD 3H", f"{BLOCKED}, QC, 4S"), work_piles=6)
    assert plays(table, level, "play 3H nertz work:5")


@pytest.mark.parametrize(
    ("level", "options", "move"),
    [
        ("expert", {}, "flip"),
        ("expert", {"call_bonus": 1}, "call_nertz"),
        ("expert", {"nertz_penalty": 3}, "call_nertz"),
        ("normal", {}, "call_nertz"),
        ("normal", {"nertz_penalty": 0}, "flip"),
        ("normal", {"nertz_penalty": 0, "call_bonus": 5}, "call_nertz"),
    ],
)
def test_call_counts_the_bonus_and_the_penalty(level, options, move):
    layouts = layout("", BLOCKED, stock="5C"), layout("KD", BLOCKED)
    assert plays(nertz(*layouts, foundations=[("S", [1, 1, 1])], **options), level, move)
