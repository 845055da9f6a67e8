"""Storing a result beside each of its players and beside its club.

These may be on different servers. Each takes a game's id only once, and only while its account or
its club exists, so a result is counted again and again until all of them have it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from service.app.results import totals
from service.app.results.result import Finish, Result
from service.store.database import Unavailable
from service.store.standings import Series
from service.store.store import Store


@dataclass
class Counted:
    added: set[Result] = field(default_factory=set)
    """Those that a player or a club did not have yet."""
    waiting: dict[Result, Unavailable] = field(default_factory=dict)

    def note(self, result: Result, reply: int | Unavailable | None) -> None:
        if isinstance(reply, Unavailable):
            self.waiting[result] = reply
        elif reply:
            self.added.add(result)


def count(store: Store, results: Sequence[Result]) -> Counted:
    counted = Counted()
    _for_clubs(store, _for_players(store, results, counted), counted)
    return counted


def _for_players(
    store: Store, results: Sequence[Result], counted: Counted
) -> dict[Result, list[Finish]]:
    """Returns each result's finishes, less those of erased accounts and bot accounts."""
    wanted = [(result, finish) for result in results for finish in result.finishes]
    replies = store.records.add_each(
        [
            (each.player, result.game, f"{result.game_name} {each.outcome}")
            for result, each in wanted
        ]
    )
    kept = defaultdict(list)
    for (result, finish), reply in zip(wanted, replies, strict=True):
        counted.note(result, reply)
        if reply is not None and finish.player not in result.bots:
            kept[result].append(finish)
    return kept


def _for_clubs(store: Store, kept: dict[Result, list[Finish]], counted: Counted) -> None:
    wanted = {result: Series(result.club, result.game_name) for result in kept if result.club}
    replies = store.club_results.add_each(
        [(s, each.game, each.at, msgspec.json.encode(kept[each])) for each, s in wanted.items()]
    )
    for result, reply in zip(wanted, replies, strict=True):
        counted.note(result, reply)
    # Also after a repeat: the first try may have died just here.
    for series in {series for result, series in wanted.items() if result not in counted.waiting}:
        try:
            totals.add_checkpoints(store.club_results, series)
        except Unavailable as error:
            counted.waiting |= {result: error for result in wanted if wanted[result] == series}
