"""All that a transport may name from below the use cases: what it must parse, describe or turn
into an error. Whatever decides, reads or stores is reached through `wiring.Service`.
"""

from service.games.cards import SUITS, Card, read_card
from service.games.errors import Forbidden, Invalid, Missing, Problem, Refusal
from service.games.game import AnyGame, Event, Move
from service.games.options import Option
from service.games.registry import GAMES
from service.store.keys import is_id
from service.store.outage import Unavailable
from service.table.commands import Level, TableError, TableMove
from service.table.names import is_visible
from service.table.opening import Plan
from service.table.options import TABLE_OPTIONS
from service.table.show import SHOWN
from service.table.state import Status
from service.table.times import timestamp
from service.table.undo_view import UndoView
from service.table.view import View

__all__ = [
    "GAMES",
    "SHOWN",
    "SUITS",
    "TABLE_OPTIONS",
    "AnyGame",
    "Card",
    "Event",
    "Forbidden",
    "Invalid",
    "Level",
    "Missing",
    "Move",
    "Option",
    "Plan",
    "Problem",
    "Refusal",
    "Status",
    "TableError",
    "TableMove",
    "Unavailable",
    "UndoView",
    "View",
    "is_id",
    "is_visible",
    "read_card",
    "timestamp",
]
