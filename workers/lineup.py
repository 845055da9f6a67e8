"""The bots of one game, kept between jobs so that they need not see the whole round again."""

import logging
from random import Random

from service.app.play.clocks import command_id
from service.table import prospects, schedule
from service.table.commands import Actor, Command, Resume
from service.table.decide import Step, decide
from service.table.schedule import BotTurn
from service.table.state import Setup, Table
from workers.bots.bot import SeatedBot
from workers.bots.registry import BOTS

logger = logging.getLogger(__name__)


class Lineup:
    def __init__(self) -> None:
        self._bots: dict[Actor, SeatedBot] = {}
        """By seat as well as by player, because a player with a stand-in may change seats."""
        self._setup: Setup | None = None
        self._stored_seq = 0
        self._saw_unstored = False

    def go_back_to(self, table: Table) -> None:
        """Start from a stored table. Drop the bots if they saw events that its log lacks: either
        their moves were never stored, or Redis lost part of the log (the `Setup` is then new).
        """
        if self._saw_unstored or table.setup is not self._setup:
            self._bots.clear()
        self._setup, self._stored_seq, self._saw_unstored = table.setup, table.seq, False

    def stored(self) -> None:
        self._saw_unstored = False

    def play(self, table: Table, now: int) -> list[Step]:
        """The steps of the next bot's move, if one is due."""
        turn = schedule.next_bot(table)
        if turn is None or turn.at > now:
            return []
        self._saw_unstored = table.seq > self._stored_seq
        try:
            return decide(
                table, Command(command_id(), turn.by, self._bot(table, turn).move(table)), now
            )
        except Exception:
            # A faulty bot may play badly, but it must not stall the people at its table.
            logger.exception("the bot at seat %d of game %s failed", turn.seat, table.id)
            self._bots.pop(turn.by, None)
            legal = prospects.legal_moves(table, turn.seat, None)
            move = Random(table.seq).choice([m for m in legal if not isinstance(m, Resume)])
            return decide(table, Command(command_id(), turn.by, move), now)

    def _bot(self, table: Table, turn: BotTurn) -> SeatedBot:
        if turn.by not in self._bots:
            self._bots[turn.by] = SeatedBot(BOTS[table.game.name][turn.level], turn.seat)
        return self._bots[turn.by]
