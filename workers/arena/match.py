"""Many games: each deal is played once with every entrant at every seat."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec import Struct

from service.games.game import Seating
from service.table.opening import Plan, opened
from service.table.state import Table
from workers.arena import intervals
from workers.arena.faults import BadEntry
from workers.arena.intervals import Interval
from workers.arena.playout import Entrant, play


class Outcome(Struct, frozen=True):
    """One game, in the order of the entrants. Those who tie for the win share it."""

    shares: tuple[float, ...]
    scores: tuple[int, ...]


class Standing(Struct, frozen=True):
    level: str
    win_share: float
    win_share_interval: Interval
    mean_score: float
    mean_score_interval: Interval | None


class Match:
    def __init__(self, plan: Plan, entrants: Sequence[Entrant], games: int, seed: int) -> None:
        """`games` is rounded up to whole deals. Raises `BadEntry`, or `Invalid` for an option."""
        allowed = seating(plan)
        if not allowed.fewest <= len(entrants) <= allowed.most:
            raise BadEntry(
                f"{plan.game.title} takes {allowed.fewest} to {allowed.most} bots, "
                f"not {len(entrants)}{', with these options' if plan.options else ''}."
            )
        self._plan, self._entrants, self._seed = plan, list(entrants), seed
        self.games = games + -games % len(entrants)

    def outcomes(self) -> Iterator[Outcome]:
        """Plays the games, one at a time. Raises `BotFault`."""
        for number in range(self.games):
            yield self.outcome(number, play(self._plan, self.seated(number), self.seed(number)))

    def seed(self, number: int) -> str:
        return f"{self._seed}-{number // len(self._entrants)}"

    def seated(self, number: int) -> list[Entrant]:
        seats = len(self._entrants)
        return [self._entrants[(seat - number) % seats] for seat in range(seats)]

    def outcome(self, number: int, table: Table) -> Outcome:
        seats = len(self._entrants)
        places = [(entrant + number) % seats for entrant in range(seats)]
        return Outcome(
            tuple(1 / len(table.winners) if seat in table.winners else 0 for seat in places),
            tuple(table.totals[seat] for seat in places),
        )

    def standings(self, outcomes: Sequence[Outcome]) -> list[Standing]:
        return [
            standing(entrant.name, [(outcomes, index)])
            for index, entrant in enumerate(self._entrants)
        ]


def seating(plan: Plan) -> Seating:
    """Raises `Invalid` for an option."""
    checked = opened(plan, game_id="arena", host="arena", seed="arena", invite="arena")
    return plan.game.seating(plan.game.ruleset(checked.game_options))


def standing(name: str, matches: Sequence[tuple[Sequence[Outcome], int]]) -> Standing:
    """Over matches of the same deals, each given with the entrant's place in its outcomes."""
    games, seats = len(matches[0][0]), len(matches[0][0][0].shares)
    deals = [
        [(game, place) for outcomes, place in matches for game in outcomes[start : start + seats]]
        for start in range(0, games, seats)
    ]
    shares = [fmean(game.shares[place] for game, place in deal) for deal in deals]
    scores = [fmean(game.scores[place] for game, place in deal) for deal in deals]
    return Standing(
        name,
        fmean(shares),
        intervals.of_share(shares, games * len(matches)),
        fmean(scores),
        intervals.of_mean(scores),
    )
