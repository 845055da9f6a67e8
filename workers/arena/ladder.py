"""Every pair of entrants plays the same deals, and all are ranked by the games that they won."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import asdict

from service.table.opening import Plan
from workers.arena.faults import BadEntry
from workers.arena.match import Outcome, Standing, seating, standing

FEWEST_ENTRANTS = 3
MOST_ENTRANTS = 20

Lineup = tuple[int, ...]
"""The entrants of one match, by their places on the command line."""
Outcomes = dict[Lineup, list[Outcome]]


class HeadToHead(Standing, frozen=True):
    """How a bot did against the one that `level` and `entrant` name."""

    entrant: int


class Rung(Standing, frozen=True):
    entrant: int
    rank: int
    against: list[HeadToHead]


def pairs(plan: Plan, entrants: int) -> list[Lineup]:
    """Raises `BadEntry`, or `Invalid` for an option."""
    if not FEWEST_ENTRANTS <= entrants <= MOST_ENTRANTS:
        hint = " For two, leave out --ladder." if entrants == 2 else ""
        raise BadEntry(
            f"A ladder takes {FEWEST_ENTRANTS} to {MOST_ENTRANTS} bots, not {entrants}.{hint}"
        )
    if (fewest := seating(plan).fewest) > 2:
        raise BadEntry(
            f"A ladder seats two bots at a time, and with these options {plan.game.title} takes "
            f"at least {fewest}."
        )
    return list(combinations(range(entrants), 2))


def ranked(names: Sequence[str], outcomes: Outcomes) -> list[Rung]:
    """The best first. Those with equal shares have one rank."""
    matches = [
        {
            pair[1 - pair.index(entrant)]: (games, pair.index(entrant))
            for pair, games in outcomes.items()
            if entrant in pair
        }
        for entrant in range(len(names))
    ]
    # Unlike the means, these sums of halves are exact.
    wins = [
        sum(game.shares[place] for games, place in own.values() for game in games)
        for own in matches
    ]
    rungs = []
    for entrant, own in enumerate(matches):
        overall = standing(names[entrant], list(own.values()))
        against = [
            HeadToHead(**asdict(standing(names[rival], [match])), entrant=rival)
            for rival, match in own.items()
        ]
        rank = 1 + sum(other > wins[entrant] for other in wins)
        rungs.append(Rung(**asdict(overall), entrant=entrant, rank=rank, against=against))
    return sorted(rungs, key=lambda rung: rung.rank)
