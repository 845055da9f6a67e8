"""What each round deals, and the melds that it asks for."""

from msgspec import Struct

from service.games.rummy.moves import Kind
from service.games.rummy.presets import PRINTED_ROUNDS
from service.games.words import counted

PRINTED_SIZE: dict[Kind, int] = {"set": 3, "run": 4}
PRINTED_DEAL = 11
MOST_ROUNDS = 15


class Contract(Struct, frozen=True, cache_hash=True):
    """One round. The sizes are the fewest cards of each meld that going down takes."""

    set_sizes: tuple[int, ...]
    run_sizes: tuple[int, ...]
    deal: int
    """The cards dealt to each seat."""
    buys: int | None
    """For each seat. None is no limit."""
    all_out: bool = False
    """Whether going down takes every card in the hand."""

    @property
    def sets(self) -> int:
        return len(self.set_sizes)

    @property
    def runs(self) -> int:
        return len(self.run_sizes)

    @property
    def cards(self) -> int:
        """The fewest that going down takes."""
        return sum(self.set_sizes) + sum(self.run_sizes)

    def sizes(self, kind: Kind) -> tuple[int, ...]:
        """Longest first."""
        return tuple(sorted(self.set_sizes if kind == "set" else self.run_sizes, reverse=True))

    def shortest(self, kind: Kind) -> int:
        """The fewest cards of a meld in a prepared position, which need not meet the contract."""
        return min((PRINTED_SIZE[kind], *self.sizes(kind)))

    def __str__(self) -> str:
        return in_words(self.sets, self.runs)


def printed_contracts(buys: int | None) -> tuple[Contract, ...]:
    return tuple(
        Contract(tuple(each["sets"]), tuple(each["runs"]), PRINTED_DEAL, buys)
        for each in PRINTED_ROUNDS
    )


def in_words(sets: int, runs: int) -> str:
    parts = [counted(n, kind) for n, kind in ((sets, "set"), (runs, "run")) if n]
    return " and ".join(parts) or "no meld"
