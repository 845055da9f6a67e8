import random
from collections import defaultdict

import pytest

from service.games.game import Deal
from service.games.registry import GAMES
from service.table.opening import Plan
from workers.arena import intervals
from workers.arena.entrants import built_in
from workers.arena.match import Match
from workers.arena.playout import Entrant

RUMMY = GAMES["rummy"]


def watched(level, dealt):
    """An entrant that notes each hand that it is dealt, by deal, round and seat."""

    def take_seat(seat):
        mover = built_in(RUMMY, level).take_seat(seat)

        def move(table):
            deal = table.current.history.after(0)[0].event
            assert isinstance(deal, Deal)
            dealt[level][table.id, deal.round, seat] = deal.hands[seat]
            return mover(table)

        return move

    return Entrant(level, level, take_seat)


def test_every_bot_gets_every_hand_of_every_round():
    dealt = defaultdict(dict)
    entrants = [watched("easy", dealt), watched("normal", dealt)]
    list(Match(Plan(RUMMY, {"rounds": 3}), entrants, games=4, seed=1).outcomes())
    assert dealt["easy"] == dealt["normal"]
    assert len(set(dealt["easy"].values())) == 2 * 3 * 2


@pytest.mark.parametrize(("game", "options"), [("nertz", {}), ("rummy", {"rounds": 2})])
def test_equal_bots_get_exactly_equal_results(game, options):
    entrants = [built_in(GAMES[game], "easy")] * 3
    match = Match(Plan(GAMES[game], options), entrants, games=6, seed=1)
    first, *others = match.standings(list(match.outcomes()))
    assert first.win_share == pytest.approx(1 / 3)
    assert others == [first, first]


@pytest.mark.parametrize(("game", "games"), [("nertz", 12), ("rummy", 4)])
def test_result_is_credited_to_the_bot_wherever_it_sat(game, games):
    entrants = [built_in(GAMES[game], level) for level in ("easy", "normal")]
    match = Match(Plan(GAMES[game], {}), entrants, games, seed=1)
    easy, normal = match.standings(list(match.outcomes()))
    assert normal.win_share > 0.6
    assert (normal.mean_score < easy.mean_score) == GAMES[game].lowest_wins


def test_mean_interval_is_students():
    assert intervals.of_mean([1, 2, 3]) == pytest.approx((-0.484, 4.484), abs=0.001)
    assert intervals.of_mean(range(11)) == pytest.approx((5 - 2.228, 5 + 2.228), abs=0.005)
    assert intervals.of_mean([4]) is None


def test_clean_sweep_of_a_few_deals_is_not_certainty():
    assert intervals.of_share([1] * 10, games=20) == pytest.approx((0.722, 1), abs=0.001)


def test_share_interval_covers_the_truth_when_the_games_of_a_deal_go_together():
    chance, covered = random.Random(1), 0
    for _ in range(400):
        deals = [float(chance.random() < 0.3) for _ in range(50)]
        low, high = intervals.of_share(deals, games=200)
        covered += low <= 0.3 <= high
    assert 0.92 <= covered / 400 <= 0.98
