"""Fitting, and the two ways of running what was fitted: the bot's and the simulator's."""

import numpy as np
import pytest

from tuning import choices
from tuning.commands import GAMES
from tuning.compiling import records
from tuning.fitting import Fit
from tuning.rollouts import PAIR
from workers.bots.network import Network, read_weights, weights_file


def worth(facts):
    return abs(facts[..., 0] - 2) - facts[..., 1] / 2


def test_fit_finds_the_worth_of_moves_from_noisy_differences():
    rng, pairs = np.random.default_rng(1), np.zeros(20_000, PAIR)
    pairs["width"], pairs["rated"] = 4, 1
    pairs["rated"][::2, 1] = 0
    pairs["facts"][..., :4] = rng.integers(5, size=(len(pairs), 2, 4))
    values = worth(pairs["facts"]) * pairs["rated"]
    pairs["gain"] = values[:, 0] - values[:, 1] + rng.normal(size=len(pairs))
    fit = Fit(pairs, rng)
    for samples in (100_000, 20_000):
        fit.train(pairs, samples, 0.01)
    network, tried = Network(fit.layers()), rng.integers(5, size=(50, 4))
    assert [network.rate(each) for each in tried.tolist()] == pytest.approx(worth(tried), abs=0.3)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_simulator_and_bot_rate_alike_with_the_weights_that_ship(game):
    weights, rng = read_weights(weights_file(game.name)), np.random.default_rng(2)
    assert weights.command.endswith(f"1 --generations {game.generations} --pairs {game.pairs}")
    networks = [weights.networks[each.name] for each in game.decisions]
    offered, loaded = records(choices.CHOICES)[0], choices.loaded(networks)[0]
    for index, layers in enumerate(networks):
        choices.begin(offered, 0, index)
        offered.width = len(layers[0].weights)
        choices.add_pass(offered, 0)
        rows = rng.integers(-3, 9, size=(3, offered.width))
        for move, row in enumerate(rows, 1):
            choices.add(offered, move)[: offered.width] = row
        values = [0, *(Network(layers).rate(row) for row in rows.tolist())]
        assert Network(layers).rate_each(rows.tolist()) == values[1:]
        assert choices.best(offered, loaded) == np.argmax(values)
        assert offered["values"][:4] == pytest.approx(values, abs=1e-3)
