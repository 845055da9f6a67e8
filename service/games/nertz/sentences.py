"""Nertz's events in English, from the form in which an audience sees them."""

from typing import assert_never

from service.games.names import Names
from service.games.nertz import events
from service.games.nertz.moves import WORK, index_of
from service.games.nertz.view import LayoutsSeen
from service.games.words import written

ENDINGS = {
    "nertz_called": "Nertz is called",
    "no_progress_possible": "no card can be played any more",
    "rotations_used_up": "shifting the stocks has not helped",
}


def sentence(event: LayoutsSeen | events.PlayEvent, names: Names) -> str:
    match event:
        case LayoutsSeen():
            return f"Round {event.round} is dealt."
        case events.CountdownEnded():
            return "Play begins."
        case events.Played(seat, cards, source, to):
            way = f"from {_pile(source)} to {_pile(to)}"
            return f"{names.mover(seat)} plays {written(*cards)} {way}."
        case events.Flipped(seat):
            return f"{names.mover(seat)} flips to {written(event.top)}."
        case events.WasteTurned(seat):
            return f"{names.mover(seat)} turns the waste over."
        case events.StuckSaid(seat):
            return f"{names.mover(seat)} is stuck."
        case events.StuckTimedOut():
            return "Nobody has made progress for a while."
        case events.Rotated():
            return "Every stock shifts by one card."
        case events.NertzCalled(seat):
            return f"{names.mover(seat)} calls Nertz!"
        case _:
            assert_never(event)


def _pile(name: str) -> str:
    if name in WORK:
        return f"work pile {index_of(name) + 1}"
    return {"nertz": "the Nertz pile", "waste": "the waste"}.get(name, "a foundation")
