"""All the games of one command, and which process plays each."""

import random
import sys
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from service.games.options import Given
from service.games.registry import GAMES
from service.table.opening import Plan
from workers.arena import functions, ladder, processes, report
from workers.arena.cores import usable_cores
from workers.arena.entrants import ReadMove, entrant
from workers.arena.faults import BadEntry, BotFault, Stopped
from workers.arena.ladder import Lineup, Outcomes
from workers.arena.match import Match, Outcome, Standing
from workers.arena.playout import Playout, usual_id
from workers.arena.saving import GameFile, SavedPlayout

GAMES_A_BATCH = 10
"""Fixed, because a function starts afresh with each batch, and the cores must change no result."""
_GAMES_WORTH_A_PROCESS = 25


class Terms(Struct, frozen=True):
    """What the user asked for, in a form that another process can be sent."""

    game: str
    names: tuple[str, ...]
    read_move: ReadMove
    options: Given
    games: int
    seed: int
    ladder: bool
    save: Path | None

    @property
    def plan(self) -> Plan:
        return Plan(GAMES[self.game], self.options)

    def match(self, lineup: Lineup) -> Match:
        entrants = [entrant(self.plan.game, self.names[each], self.read_move) for each in lineup]
        return Match(self.plan, entrants, self.games, self.seed)


class Played(Struct, frozen=True):
    lineup: Lineup
    outcome: Outcome
    file: GameFile | None


class _Batch(Struct, frozen=True):
    terms: Terms
    lineup: Lineup
    numbers: range


class Contest:
    def __init__(self, terms: Terms) -> None:
        """Raises `BadEntry`, or `Invalid` for an option."""
        self._terms = terms
        everyone, path = tuple(range(len(terms.names))), list(sys.path)
        lineups = ladder.pairs(terms.plan, len(everyone)) if terms.ladder else [everyone]
        self._matches = {lineup: terms.match(lineup) for lineup in lineups}
        self.games = sum(match.games for match in self._matches.values())
        if terms.ladder:
            # A new process inherits the path, on which a user's `service.py` would hide ours.
            sys.path[:] = path

    def play(self) -> Generator[Played, None, None]:
        """In one order, whoever plays them. Raises `Stopped`."""
        terms = self._terms
        if count := self._processes():
            yield from self._play_apart(count)
        else:
            [(lineup, match)] = self._matches.items()
            yield from _games(match, _Batch(terms, lineup, range(match.games)))

    def standings(self, outcomes: Outcomes) -> list[Standing]:
        [(lineup, match)] = self._matches.items()
        return match.standings(outcomes[lineup])

    def _processes(self) -> int:
        """Besides this one. In a plain match, a function may count on seeing every game."""
        if self._terms.ladder:
            return usable_cores()
        count = min(usable_cores(), self.games // _GAMES_WORTH_A_PROCESS)
        return 0 if count < 2 or any(map(functions.is_name, self._terms.names)) else count

    def _play_apart(self, count: int) -> Iterator[Played]:
        batches = (
            _Batch(self._terms, lineup, range(match.games)[start : start + GAMES_A_BATCH])
            for lineup, match in self._matches.items()
            for start in range(0, match.games, GAMES_A_BATCH)
        )
        try:
            yield from processes.in_order(_afresh, batches, count)
        except processes.Died as died:
            batch = died.task
            game = _game_text(self._terms, batch.lineup, batch.numbers.start + died.done)
            raise Stopped(f"The process that played {game} {died}.") from None


def _afresh(batch: _Batch) -> Iterator[Played]:
    """What the process played before must not show in a function's moves."""
    terms = batch.terms
    for name in filter(functions.is_name, terms.names):
        functions.forget(name)
    random.seed(f"{terms.seed}:{batch.lineup}:{batch.numbers.start}")
    try:
        match = terms.match(batch.lineup)
    except BadEntry as error:
        raise Stopped(str(error)) from None
    return _games(match, batch)


def _games(match: Match, batch: _Batch) -> Iterator[Played]:
    for number in batch.numbers:
        try:
            yield _game(match, batch.terms, batch.lineup, number)
        except BotFault as fault:
            game = _game_text(batch.terms, batch.lineup, number)
            raise Stopped(report.fault_text(fault, game)) from None


def _game(match: Match, terms: Terms, lineup: Lineup, number: int) -> Played:
    seated, seed = match.seated(number), match.seed(number)
    if terms.save is None:
        # A function that keeps notes by the id meets each deal once for every rival.
        game_id = usual_id(seed) + ("-{}v{}".format(*lineup) if terms.ladder else "")
        table = Playout(terms.plan, seated, seed, game_id).finish()
        return Played(lineup, match.outcome(number, table), None)
    deal, shift = divmod(number, len(lineup))
    playout = SavedPlayout(terms.plan, seated, seed, (*lineup, shift))
    outcome = match.outcome(number, playout.finish())
    try:
        return Played(lineup, outcome, playout.file(terms.save, deal + 1))
    except OSError as error:
        raise Stopped(f"Cannot read {error.filename}: {error.strerror}.") from None


def _game_text(terms: Terms, lineup: Sequence[int], number: int) -> str:
    pair = " against ".join(terms.names[each] for each in lineup)
    return f"game {number + 1}{f' of {pair}' if terms.ladder else ''}"
