"""Results that were never played, and games that are over at once."""

from datetime import datetime

from service.app.results.result import Finish, Result
from service.store import keys

QUICK_NERTZ = {"nertz_size": 1, "target_score": None, "countdown_seconds": 0, "stuck_seconds": 1}


def result(club, when, *finishes, game="rummy"):
    """`when` is Unix milliseconds or RFC 3339, and each finish a player's id, outcome and score."""
    at = when if isinstance(when, int) else round(datetime.fromisoformat(when).timestamp() * 1000)
    return Result(keys.new_game_id(), 9, at, game, tuple(Finish(*f) for f in finishes), club)
