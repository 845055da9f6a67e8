"""A hint: the expert's move, unless a review would remark on it."""

from random import Random

from service.app.coaching.hints import Hint
from service.games.errors import Refusal
from service.table.audience import Audience
from service.table.commands import TableMove
from service.table.sentences import names_of
from service.table.show import events_seen_by
from service.table.state import Table
from service.table.view import view
from workers.bots.registry import BOTS
from workers.coach.registry import COACHES

_MOST_CORRECTIONS = 3


def advise(table: Table, seat: int) -> Hint | None:
    seen = view(table, Audience(seat=seat))
    if all(isinstance(move, TableMove) for move in seen.legal_moves):
        return None
    bot = BOTS[table.game.name]["expert"](seat, table.ruleset)
    coach, names = COACHES[table.game.name](seat, table.ruleset), names_of(table)
    for event in events_seen_by(table, seat, 0):
        bot.observe(event)
        coach.observe(event)
    move = bot.choose(seen, Random(table.seq))
    for _ in range(_MOST_CORRECTIONS):
        if not (mistake := coach.judge(seen, move, names)):
            break
        move = mistake.better
    try:
        table.game.decide(table.current.board, seat, move)
    except Refusal:
        # A bot expects to be asked only while it is awaited: a stuck seat would vote again.
        return None
    return Hint(move, coach.explain(seen, move, names), table.seq)
