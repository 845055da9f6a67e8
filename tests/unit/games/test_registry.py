"""What a game must keep to, to fit beside the table and the other games."""

import dataclasses
from pathlib import Path
from typing import get_args

import pytest

from service.app.catalog.rules import most_seats
from service.games.game import Deal, Seating
from service.games.registry import GAMES
from service.table.commands import Level, TableAction
from service.table.options import TABLE_OPTIONS
from service.table.show import SHOWN
from workers.bots.registry import BOTS

WEB = Path(__file__).parents[3] / "service" / "web" / "games"
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def tags(kinds):
    return {kind.__struct_config__.tag for kind in kinds}


@every_game
def test_a_game_takes_no_name_of_the_tables(game):
    assert not tags(game.moves) & tags(get_args(TableAction))
    assert not tags(game.events) & tags(SHOWN)
    assert not {option.name for option in game.options} & {option.name for option in TABLE_OPTIONS}


@every_game
def test_a_game_has_one_name_in_its_folder_its_view_and_every_registry(game):
    assert game.position_type.__module__.startswith(f"service.games.{game.name}.")
    assert tags([game.board_view]) == {game.name}
    assert set(BOTS[game.name]) == set(get_args(Level))
    assert f'import("./{game.name}/game.js")' in (WEB / "registry.js").read_text()


@every_game
def test_a_deal_is_shown_with_its_round_for_a_replay_to_find_it_by(game):
    deals = [shown for stored, shown in game.events.items() if issubclass(stored, Deal)]
    assert deals
    assert all("round" in shown.__struct_fields__ for shown in deals)


def test_any_kind_of_option_may_add_seats():
    def seating(ruleset):
        return Seating(2, ruleset.flip_count + ruleset.jokers + 14 - ruleset.nertz_size)

    assert most_seats(dataclasses.replace(GAMES["nertz"], seating=seating)) == 3 + 2 + 13
