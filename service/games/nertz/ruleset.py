"""Every figure that one table plays by. The rules and the bots read this, and never the options.

It is not stored: each node resolves it again from the stored options. So what `resolve` gives for
options that a release could store must never change.
"""

from msgspec import Struct

from service.games.cards import DECK, JOKER, Pile
from service.games.game import Seating
from service.games.nertz.options import Options


class Ruleset(Struct, frozen=True, kw_only=True, cache_hash=True):
    jokers: int
    """In each seat's deck."""
    nertz_size: int
    work_piles: int
    flip_count: int
    sequence_to_space: bool
    partners: bool
    nertz_penalty: int
    """Points lost for each card left in a Nertz pile."""
    call_bonus: int
    target_score: int | None
    most_rounds: int
    most_rotations: int
    """In a row, with no progress between them."""
    stuck_ms: int | None
    countdown_ms: int

    @property
    def deck(self) -> Pile:
        return DECK + (JOKER,) * self.jokers


def resolve(options: Options) -> Ruleset:
    return Ruleset(
        jokers=2 if options.jokers else 0,
        nertz_size=options.nertz_size,
        work_piles=options.work_piles,
        flip_count=options.flip_count,
        sequence_to_space=options.sequence_to_space,
        partners=options.partners,
        nertz_penalty=options.nertz_penalty,
        call_bonus=options.call_bonus,
        target_score=options.target_score,
        most_rounds=50,
        most_rotations=3,
        stuck_ms=options.stuck_ms,
        countdown_ms=options.countdown_ms,
    )


def seating(ruleset: Ruleset) -> Seating:
    return Seating(2, 6, places=2) if ruleset.partners else Seating(2, 12)
