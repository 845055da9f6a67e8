"""The rules, the views, the bots and the audit follow a table's ruleset, whatever it holds."""

import pytest

from service.app.fairness.audit import audit
from service.app.log import codec
from service.games.errors import Invalid, Refusal
from service.games.nertz.events import LayoutsDealt, Played, Rotated
from service.games.registry import GAMES
from service.games.rummy.events import Bought, HandsDealt, WentDown
from service.games.rummy.moves import GoDown
from service.games.rummy.points import Points
from service.store.log import Entry
from service.table.audience import PUBLIC
from service.table.events import RoundEnded
from service.table.show import show
from tests.support.driver import house_rules, layout, nertz, rummy
from tests.unit.bots.playing import LEVELS, choice, seated, turns
from tests.unit.rummy.contracts import OTHERS

LOW_CARDS_COST = Points(tuple(range(13, 0, -1)), joker=7)
COSTS = dict(zip("A23456789TJQK", range(13, 0, -1), strict=True))
RUMMY_CHANGES = {"contracts": OTHERS, "points": LOW_CARDS_COST, "buy_cards": 1}


def played_by_bots(game, options=None):
    table = seated(game, LEVELS, 3, options)
    list(turns(table))
    assert table.table.status == "finished"
    return table


def steps_of(table, kind):
    return [step for step in table.steps if isinstance(step.record.event, kind)]


def fault_in(table):
    entries, previous = [], codec.GENESIS
    for seq, data in enumerate(map(codec.canonical, table.records), 1):
        previous = codec.chained(previous, data)
        entries.append(Entry(seq, previous, data))
    findings = audit(entries)
    assert findings.too_new is None
    return findings.fault


@pytest.mark.parametrize("game", GAMES)
def test_table_has_one_hashable_ruleset_which_every_board_carries(game):
    table = seated(game, LEVELS, 2).play(30)
    ruleset = table.table.ruleset
    assert all(step.table.round.board.ruleset is ruleset for step in table.steps[4:])
    assert {ruleset} == {GAMES[game].ruleset_for({})}


@pytest.fixture(scope="module")
def house_rummy():
    with house_rules("rummy", **RUMMY_CHANGES):
        return played_by_bots("rummy")


def test_each_round_is_dealt_and_shown_by_its_own_contract(house_rummy):
    for step, contract in zip(steps_of(house_rummy, HandsDealt), OTHERS, strict=True):
        shown = show(step, PUBLIC)
        assert {(h.count, h.buys_left) for h in shown.hands} == {(contract.deal, contract.buys)}
        assert (shown.contract.sets, shown.contract.runs) == (contract.sets, contract.runs)


def test_bots_go_down_and_out_under_other_contracts(house_rummy):
    for step in steps_of(house_rummy, WentDown):
        for kind in ("set", "run"):
            laid = sorted(len(m.cards) for m in step.record.event.melds if m.kind == kind)
            sizes = sorted(OTHERS[step.table.round.number - 1].sizes(kind))
            assert all(length >= size for length, size in zip(laid, sizes, strict=True))
    assert {ended.reason for ended in house_rummy.events(RoundEnded)} == {"went_out"}


def test_scores_and_buys_follow_the_ruleset(house_rummy):
    assert {bought.extras for bought in house_rummy.events(Bought)} == {1}
    for step in steps_of(house_rummy, RoundEnded):
        hands = step.table.round.board.hands
        costs = [sum(7 if card == "JK" else COSTS[card[0]] for card in hand) for hand in hands]
        assert list(step.record.event.scores) == costs


def test_audit_judges_by_the_ruleset(house_rummy):
    assert fault_in(house_rummy) is not None
    with house_rules("rummy", **RUMMY_CHANGES):
        assert fault_in(house_rummy) is None


@pytest.mark.parametrize("order", [1, -1])
def test_melds_in_any_order_are_paired_with_the_contracts_sizes(order):
    with house_rules("rummy", contracts=OTHERS[2:]):
        table = rummy("2S 3S 4S 5S 7H 8H 9H TH JH", "KD", main="KC")
    table.move(0, "draw main")
    with pytest.raises(Refusal, match="at least five cards; this one has four"):
        table.move(0, "go_down " + ", ".join(["run 2S 3S 4S", "run 7H 8H 9H TH"][::order]))
    table.move(0, "go_down " + ", ".join(["run 2S 3S 4S", "run 7H 8H 9H TH JH"][::order]))
    assert table.board.is_down(0)


def test_ways_down_are_ranked_by_the_rulesets_points():
    with house_rules("rummy", search_points=LOW_CARDS_COST):
        table = rummy("2S 2H 2D 3S 3H 3D KS KH KD", "KC", main="9C")
    table.move(0, "draw main")
    first = next(move for move in table.legal(0) if isinstance(move, GoDown))
    assert [meld.cards[0][0] for meld in first.melds] == ["2", "3"]


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_bot_sheds_the_card_that_the_ruleset_makes_costliest(level):
    with house_rules("rummy", points=Points((1, 90, *[1] * 11), joker=1)):
        table = rummy("2C KH", "KC", main="QD", melds=["0 set 7S 7H 7D", "1 set 8S 8H 8D"])
    table.move(0, "draw main")
    assert choice(table, level).card == "2C"


def test_round_ends_at_the_rulesets_cap_on_turns():
    with house_rules("rummy", most_turns_a_seat=1):
        table = rummy("9S", "KD", main="2C 3C 4C", buys_left=[0, 0])
    table.move(0, "draw main", "discard 9S")
    table.move(1, "draw main", "discard KD")
    assert [ended.reason for ended in table.events(RoundEnded)] == ["turns_used_up"]


@pytest.mark.parametrize(("piles", "penalty"), [(3, 0), (6, 5)])
def test_bots_play_nertz_with_other_piles_penalty_and_rounds(piles, penalty):
    with house_rules("nertz", work_piles=piles, nertz_penalty=penalty, most_rounds=2):
        table = played_by_bots("nertz", {"target_score": 10_000})
    deals = table.events(LayoutsDealt)
    assert len(deals) == 2
    sizes = {(len(own.work), len(own.stock)) for deal in deals for own in deal.layouts}
    assert sizes == {(piles, 52 - 13 - piles)}
    used = {play.to for play in table.events(Played) if play.to.startswith("work")}
    assert used == {f"work:{n}" for n in range(piles)}
    for step in steps_of(table, RoundEnded):
        board = step.table.round.board
        due = [board.played(n) - penalty * len(own.nertz) for n, own in enumerate(board.layouts)]
        assert list(step.record.event.scores) == due


def test_audit_judges_nertz_by_the_ruleset():
    with house_rules("nertz", nertz_penalty=3):
        table = played_by_bots("nertz")
        assert any(own.nertz for own in table.board.layouts), "The penalty must matter."
        assert fault_in(table) is None
    assert fault_in(table).check == "decisions"


def test_work_pile_that_the_ruleset_lacks_is_invalid():
    with house_rules("nertz", work_piles=3):
        table = nertz(layout("9S", "TH"), layout("KD"))
        with pytest.raises(Invalid, match=r"layouts\.0\.work: A seat has three work piles"):
            nertz(layout("9S", "2H, 3H, 4H, 5H"), layout("KD"))
    for move, field in (("play 9S nertz work:3", "to"), ("play 9S work:3 work:0", "from")):
        with pytest.raises(Invalid, match=f"{field}: A seat has three work piles"):
            table.move(0, move)


def test_round_ends_after_the_rulesets_rotations():
    with house_rules("nertz", most_rotations=1):
        table = nertz(layout("9S", stock="AS 2C"), stuck_seconds=1)
    table.wait(10)
    assert len(table.events(Rotated)) == 1
    assert table.view().round_result == "rotations_used_up"
