"""The bots of each game, by level."""

from functools import partial

from service.table.commands import Level
from workers.bots.bot import MakeBot
from workers.bots.nertz import levels
from workers.bots.nertz.player import NertzBot
from workers.bots.rummy.easy import EasyBot
from workers.bots.rummy.expert import ExpertBot
from workers.bots.rummy.normal import NormalBot

BOTS: dict[str, dict[Level, MakeBot]] = {
    "nertz": {
        "easy": partial(NertzBot, levels.easy),
        "normal": partial(NertzBot, levels.normal),
        "expert": partial(NertzBot, levels.expert),
    },
    "rummy": {"easy": EasyBot, "normal": NormalBot, "expert": ExpertBot},
}
