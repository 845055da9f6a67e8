"""The table's own rules, by edition. Times are in milliseconds.

An audit decides every command again, so a released edition never changes. To correct a rule, give
`Edition` a field for it, add an edition, and name that in a new version of each game.
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from service.games.game import AnyGame
from service.table.commands import Level
from service.table.times import DAY, MINUTE


class Edition(Struct, frozen=True, kw_only=True):
    events_a_round: int
    events_a_game: int
    undos_a_round: int
    missed_turns: int
    """Turns in a row that the clock finishes before a bot stands in."""
    patience: int
    """How long a seat may keep the table waiting before the host can hand it to a bot."""
    idle_lobby: int
    idle_game: int
    """How long a table may have no event before it is abandoned."""
    substitute: Level
    """The bot that replaces a leaver, or stands in for an absent player."""
    racing_pace: Mapping[Level, int]
    turn_pace: Mapping[Level, int]
    """A bot's default mean pause: `racing_pace` in a real-time game, `turn_pace` in any other."""
    pauses_a_break: int
    """With no human to wait for, a break lasts this many of the slowest bot's pauses at most."""
    long_turn: int | None = None
    """A turn limit above this takes the place of `patience` in a running game."""
    stalling_counts: bool = True
    """Whether a move with no progress restarts the patience, once all other seats are stuck."""
    restores_seats: bool = False
    """Whether a latecomer who leaves gives the seat back to its bot, and returns to that seat."""
    host_claims: int = 0
    """For each player."""
    credits_outages: bool = False
    seats_bot_accounts: bool = False


FIRST = Edition(
    events_a_round=50_000,
    events_a_game=250_000,
    undos_a_round=3,
    missed_turns=2,
    patience=MINUTE,
    idle_lobby=DAY,
    idle_game=30 * DAY,
    substitute="normal",
    racing_pace={"easy": 2400, "normal": 1700, "expert": 1200},
    turn_pace={"easy": 1200, "normal": 1000, "expert": 800},
    pauses_a_break=5,
)

SECOND = replace(
    FIRST,
    long_turn=5 * MINUTE,
    stalling_counts=False,
    restores_seats=True,
    host_claims=3,
    credits_outages=True,
    seats_bot_accounts=True,
)

EDITIONS = {1: FIRST, 2: SECOND}
LATEST = EDITIONS[max(EDITIONS)]


def usual_pace(game: AnyGame, level: Level) -> int:
    edition = EDITIONS[game.table_edition]
    return (edition.racing_pace if game.real_time else edition.turn_pace)[level]
