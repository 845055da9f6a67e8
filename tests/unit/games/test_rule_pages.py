"""The rule pages keep up with the games that they describe."""

import re
from pathlib import Path
from typing import Union, get_args

import msgspec
import pytest

from service.games.registry import GAMES
from service.table.commands import TableMove
from service.table.options import TABLE_OPTIONS

DOCS = Path(__file__).parents[3] / "docs"
PAGES = {
    **{name: (game.moves, game.options) for name, game in GAMES.items()},
    "tables": (get_args(TableMove), TABLE_OPTIONS),
}


def page(name):
    """With its part of the page of house rules."""
    house_rules = (DOCS / "house-rules.md").read_text(encoding="utf-8").split("\n## ")
    own = [part for part in house_rules if name in GAMES and part.startswith(GAMES[name].title)]
    return "\n".join([(DOCS / f"{name}.md").read_text(encoding="utf-8"), *own])


@pytest.mark.parametrize("name", PAGES)
def test_page_has_a_valid_example_of_every_move(name):
    moves, _ = PAGES[name]
    examples = re.findall(r'^\{"type".*', page(name), re.MULTILINE)
    assert {type(msgspec.json.decode(line, type=Union[*moves])) for line in examples} == set(moves)


@pytest.mark.parametrize("name", PAGES)
def test_page_gives_every_option_with_its_default(name):
    defaults = dict(re.findall(r"^\| `(\w+)` \| `?(.+?)`? \|.*\|$", page(name), re.MULTILINE)[::-1])
    for option in PAGES[name][1]:
        written = msgspec.json.encode(option.default).decode().strip('"')
        assert defaults[option.name] in (written, "Two a deck" if option.default is None else "")
