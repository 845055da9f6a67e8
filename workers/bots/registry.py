"""The bots of each game, by level."""

from functools import partial
from typing import get_args

from service.table.commands import Level
from workers.bots.bot import MakeBot
from workers.bots.nertz import normal
from workers.bots.nertz.player import NertzBot
from workers.bots.rummy.normal import NormalBot

BOTS: dict[str, dict[Level, MakeBot]] = {
    "nertz": dict.fromkeys(get_args(Level), partial(NertzBot, normal.choose)),
    "rummy": dict.fromkeys(get_args(Level), NormalBot),
}
