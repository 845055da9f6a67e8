"""What a view asks of a bot account."""

from enum import Enum, auto

from service.games.registry import GAMES
from service.table.editions import usual_pace
from workers.arena.functions import Json

_SHORTEST_PACE_MS = 100


class Duty(Enum):
    VOTE = auto()
    UNPAUSE = auto()
    RESUME = auto()
    READY = auto()
    MOVE = auto()


def is_over(view: Json) -> bool:
    """For the reader, who may have been removed."""
    return view["you"] is None or view["status"] in ("finished", "abandoned")


def is_race(view: Json) -> bool:
    return GAMES[view["game"]].real_time


def duty(view: Json, player: str) -> Duty | None:
    awaited = view["you"] in view["waiting_for"]
    if view["undo"]:
        votes = view["host"] == player if view["options"]["undo"] == "host" else awaited
        return Duty.VOTE if votes else None
    if view["paused"]:
        # A person who is away would come back to a game that was played without them.
        alone = all(each["account"] != "person" for each in _occupants(view))
        return Duty.UNPAUSE if alone and view["pause_reason"] != "host" else None
    kinds = {move["type"] for move in view["legal_moves"]}
    if "resume" in kinds:
        return Duty.RESUME
    if "ready" in kinds:
        return Duty.READY
    return Duty.MOVE if kinds and (awaited or not is_race(view)) else None


def pace_seconds(view: Json) -> float:
    """The mean pause before a move in a race: that of the table's quickest bot, which the host
    chose, or else that of a `normal` one.
    """
    paces = [each["delay_ms"] for each in _occupants(view) if each["bot"]]
    pace: int = min(paces, default=usual_pace(GAMES[view["game"]], "normal"))
    return max(pace, _SHORTEST_PACE_MS) / 1000


def _occupants(view: Json) -> list[Json]:
    return [each for seat in view["seats"] for each in seat["players"]]
