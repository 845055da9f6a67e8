"""Bots at the test driver's table."""

from itertools import cycle

from service.table import schedule
from service.table.commands import AddBot, Start
from tests.support.driver import HOST, Driver
from workers.bots.bot import SeatedBot
from workers.bots.registry import BOTS

LEVELS = ("easy", "normal", "expert")


def fresh(table, level, seat=0):
    return SeatedBot(BOTS[table.game.name][level], seat)


def choice(table, level, seat=0):
    return fresh(table, level, seat).move(table.table)


def seated(game, levels, places, options=None, position=None, *, seed="seed", delay_ms=0):
    table = Driver(game, options, position, seed=seed)
    for level, _ in zip(cycle(levels), range(places)):
        table.do(HOST, AddBot(level, delay_ms))
    table.do(HOST, Start())
    return table


def turns(table):
    """Plays to the end. Yields each bot's turn and its move, before the move is made."""
    bots = {}
    while not table.table.ended:
        turn = schedule.next_bot(table.table)
        if turn is None or schedule.next_tick(table.table).at <= turn.at:
            table.run_due()
            continue
        bot = bots.setdefault(turn.by.player, fresh(table, turn.level, turn.seat))
        move = bot.move(table.table)
        yield turn, move
        table.now = max(table.now, turn.at)
        table.command(turn.by, move)
