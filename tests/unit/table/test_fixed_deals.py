"""With `shuffle: by_round`, nothing that happens after the start changes a deal."""

import pytest

from service.games.game import Deal
from service.games.registry import GAMES
from service.games.rummy.events import Reshuffled
from service.table.commands import AskUndo, Join, Leave, Pause, Unpause
from tests.support.driver import HOST, INVITE, Driver, rummy

LONG = {"nertz": {"target_score": 10_000, "nertz_size": 2, "stuck_seconds": 1}, "rummy": {}}


def two_deals(game, shuffle, meddle=False, entropy="salt"):
    table = Driver(game, LONG[game] | {"shuffle": shuffle}).join("p0", entropy=entropy)
    if meddle:
        table.join("guest").do("guest", Leave(1))
    table.start(bots=2)
    if meddle:
        table.do(HOST, Pause())
        table.do("late", Join("Late", 1, INVITE, "more salt"))
        table.do(HOST, Unpause())
    while table.table.current.number < 2:
        table.play(1)
    return table.events(Deal), table.table.setup.opened.format


@pytest.mark.parametrize("game", GAMES)
def test_only_the_seed_the_lobbys_entropy_and_the_round_decide_a_deal(game):
    deals, version = two_deals(game, "by_round")
    assert version == 2
    assert two_deals(game, "by_round", meddle=True)[0] == deals
    assert not set(two_deals(game, "by_round", entropy="other")[0]) & set(deals)


@pytest.mark.parametrize("game", GAMES)
def test_by_event_every_event_does(game):
    deals, version = two_deals(game, "by_event")
    assert version == 1
    assert not set(two_deals(game, "by_event", meddle=True)[0]) & set(deals)


def reshuffling(discards):
    return rummy("9S", "KD", discards=discards, buys_left=[0, 0], shuffle="by_round", undo="host")


def test_a_reshuffle_depends_on_its_cards_and_its_number_and_an_undone_one_counts():
    plain, meddled = reshuffling("2C 3C 4C 5C 6C 7C 8C 5H"), reshuffling("8C 7C 6C 5C 4C 3C 2C 5H")
    meddled.do(HOST, Pause())
    meddled.do(HOST, Unpause())
    for table in (plain, meddled):
        table.move(0, "draw main")
    assert plain.events(Reshuffled) == meddled.events(Reshuffled)
    plain.do(0, AskUndo())
    plain.move(0, "draw main")
    first, second = plain.events(Reshuffled)
    assert first != second
