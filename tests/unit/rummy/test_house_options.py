"""How presets, contracts and points resolve, and how bad ones are refused."""

import pytest

from service.app.catalog.indexes import summary
from service.app.log import codec
from service.games.errors import Invalid
from service.games.rummy.game import RUMMY
from service.games.rummy.presets import PRESETS, PRINTED_ROUNDS
from service.table.commands import Start
from tests.support.driver import HOST, Driver, rummy


def shown(**options):
    return Driver("rummy", options).view().options


def one(**contract):
    return {"contracts": [{"sets": [3]}, contract]}


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"contracts": []}, "contracts"),
        ({"contracts": None}, "contracts"),
        ({"contracts": [{"sets": [3]}] * 16}, "contracts"),
        ({"contracts": [[3]]}, "contracts.0"),
        (one(), "contracts.1"),
        (one(sets=[3] * 3, runs=[3] * 3, buys=None), "contracts.1"),
        (one(sets=3), "contracts.1.sets"),
        (one(sets=[3, 9]), "contracts.1.sets.1"),
        (one(runs=[2]), "contracts.1.runs.0"),
        (one(runs=[True]), "contracts.1.runs.0"),
        (one(runs=[4], deal=16), "contracts.1.deal"),
        (one(runs=[4], all_out=1), "contracts.1.all_out"),
        (one(runs=[4], buys=11), "contracts.1.buys"),
        (one(runs=[4], dael=10), "contracts.1.dael"),
        (one(runs=[13, 6]), "contracts.1"),
        (one(runs=[13]) | {"aces": "high", "wild_twos": True}, "contracts.1"),
        (one(runs=[4]) | {"rounds": 3}, "rounds"),
        ({"preset": "may_i", "rounds": 7}, "rounds"),
        ({"preset": "shanghai", "buys": 0}, "contracts.7"),
        ({"points": [15]}, "points"),
        ({"points": {"10": 5}}, "points.10"),
        ({"points": {"A": 201}}, "points.A"),
        ({"points": {"A": None}}, "points.A"),
    ],
)
def test_a_bad_option_is_named(options, field):
    with pytest.raises(Invalid) as raised:
        shown(**options)
    assert raised.value.field == f"options.{field}"
    assert raised.value.detail.endswith(".")


def test_a_contract_is_judged_by_what_a_hand_can_hold_and_only_if_it_is_played():
    assert shown(**one(runs=[13, 5]))["rounds"] == 2
    assert shown(**one(runs=[13] * 5, buys=None))["rounds"] == 2
    assert shown(**one(runs=[13] * 5), rounds=1)["rounds"] == 1


def test_given_buys_leave_a_contracts_own_and_rounds_moves_no_all_out():
    buys = [each["buys"] for each in shown(preset="shanghai", buys=5)["contracts"]]
    assert buys == [5] * 8 + [4, 4]
    played = RUMMY.ruleset_for({"preset": "classic", "rounds": 5}).contracts
    assert [(each.deal, each.all_out) for each in played] == [(10, False)] * 4 + [(12, False)]


def test_given_contracts_replace_a_presets_whole():
    assert shown(preset="classic", contracts=[{"runs": [5]}])["contracts"] == [
        {"sets": [], "runs": [5], "deal": 11, "all_out": False, "buys": None}
    ]


def test_a_rank_takes_the_given_points_then_the_presets_then_those_of_number_cards():
    points = shown(preset="may_i", number_cards="five", points={"A": 1})["points"]
    assert [points[rank] for rank in ("A", "2", "3", "T", "JK")] == [1, 20, 5, 10, 50]


def test_the_printed_game_spelled_out_is_stored_as_if_nothing_were_said():
    spelled = {"contracts": PRINTED_ROUNDS, "points": {"A": 20, "9": 5}, "preset": "printed"}
    plain, table = (Driver("rummy", each | {"number_cards": "five"}) for each in ({}, spelled))
    assert codec.canonical(table.records[0]) == codec.canonical(plain.records[0])
    assert not {"contracts", "points"} & table.view().options.keys()


@pytest.mark.parametrize("preset", [each.name for each in PRESETS[1:]])
def test_a_preset_shows_its_contracts_and_points_in_a_view_and_not_in_a_list(preset):
    table = Driver("rummy", {"preset": preset})
    assert table.view().options.keys() - summary(table.table).options.keys() == {
        "contracts",
        "points",
    }


@pytest.mark.parametrize(
    ("game", "options", "version"),
    [
        ("rummy", {"preset": "shanghai"}, 1),
        ("rummy", {"preset": "classic"}, 2),
        ("rummy", one(runs=[4], deal=7) | {"rounds": 1}, 1),
        ("nertz", {"call_bonus": 5}, 1),
        ("nertz", {"work_piles": 5}, 2),
    ],
)
def test_only_another_deal_takes_format_2(game, options, version):
    assert Driver(game, options).events()[0].format == version


def test_a_contract_that_takes_a_buy_takes_three_seats_unless_prepared():
    with pytest.raises(Invalid, match="3 to 6 seats"):
        Driver("rummy", {"preset": "shanghai"}, max_seats=2)
    lobby = Driver("rummy", {"preset": "shanghai"}).join("p0", "p1")
    assert lobby.refusal(HOST, Start()) == "too_few_seats"
    assert Driver("rummy", {"preset": "shanghai", "rounds": 7}).start(2).table.status == "playing"
    assert rummy("9S", "KD", preset="shanghai", round=10).board.contract.run_sizes == (5, 5, 5)
