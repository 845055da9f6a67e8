"""Many games: each deal is played once with every entrant at every seat."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec import Struct

from service.table.opening import Plan, opened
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
        checked = opened(plan, game_id="arena", host="arena", seed="arena", invite="arena")
        seating = plan.game.seating(plan.game.ruleset(checked.game_options))
        if not seating.fewest <= len(entrants) <= seating.most:
            raise BadEntry(
                f"{plan.game.title} takes {seating.fewest} to {seating.most} bots, "
                f"not {len(entrants)}{', with these options' if plan.options else ''}."
            )
        self._plan, self._entrants, self._seed = plan, list(entrants), seed
        self.games = games + -games % len(entrants)

    def outcomes(self) -> Iterator[Outcome]:
        """Plays the games, one at a time. Raises `BotFault`."""
        seats = len(self._entrants)
        for number in range(self.games):
            deal, shift = divmod(number, seats)
            seated = [self._entrants[(seat - shift) % seats] for seat in range(seats)]
            table = play(self._plan, seated, f"{self._seed}-{deal}")
            places = [(entrant + shift) % seats for entrant in range(seats)]
            yield Outcome(
                tuple(1 / len(table.winners) if seat in table.winners else 0 for seat in places),
                tuple(table.totals[seat] for seat in places),
            )

    def standings(self, outcomes: Sequence[Outcome]) -> list[Standing]:
        seats = len(self._entrants)
        deals = [outcomes[start : start + seats] for start in range(0, len(outcomes), seats)]
        standings = []
        for index, entrant in enumerate(self._entrants):
            shares = [fmean(game.shares[index] for game in deal) for deal in deals]
            scores = [fmean(game.scores[index] for game in deal) for deal in deals]
            standings.append(
                Standing(
                    entrant.name,
                    fmean(shares),
                    intervals.of_share(shares, len(outcomes)),
                    fmean(scores),
                    intervals.of_mean(scores),
                )
            )
        return standings
