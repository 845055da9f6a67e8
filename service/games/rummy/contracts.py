"""The melds that each round asks for."""

from msgspec import Struct

from service.games.words import counted


class Contract(Struct, frozen=True):
    """The sets and runs that going down takes."""

    sets: int
    runs: int

    def __str__(self) -> str:
        parts = [counted(n, kind) for n, kind in ((self.sets, "set"), (self.runs, "run")) if n]
        return " and ".join(parts) or "no meld"


CONTRACTS = {
    1: Contract(2, 0),
    2: Contract(1, 1),
    3: Contract(0, 2),
    4: Contract(3, 0),
    5: Contract(2, 1),
    6: Contract(1, 2),
    7: Contract(0, 3),
}
