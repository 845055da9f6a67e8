"""A club's totals over any span of time: the running totals at its end, less those at its start.

Each of the two is a checkpoint and fewer than `CHECKPOINT_EVERY` results, however many there are.
"""

from collections.abc import Iterable

import msgspec

from service.app.results.result import Finish
from service.store.standings import ClubResults, Item, Prefix, Series

CHECKPOINT_EVERY = 8
MOST_PLAYERS = 1000
"""Of one club at one game. Every checkpoint names them all, and guests could come without end."""
_PAGE = 128 * CHECKPOINT_EVERY

Tally = tuple[int, int, int, int]
"""Games played, won and left, and the sum of their scores. This is stored format."""
Totals = dict[str, Tally]

_NOTHING: Tally = (0, 0, 0, 0)
_decode_totals = msgspec.json.Decoder(Totals).decode
_decode_finishes = msgspec.json.Decoder(list[Finish]).decode


def between(stored: ClubResults, series: Series, start: int, end: int) -> Totals:
    """Of those who played from `start` until just before `end`."""
    earlier, later = map(_sum, stored.before(series, start, end))
    found = {}
    for player, (played, won, left, score) in later.items():
        was = earlier.get(player, _NOTHING)
        if played > was[0]:
            found[player] = (played - was[0], won - was[1], left - was[2], score - was[3])
    return found


def add_checkpoints(stored: ClubResults, series: Series) -> None:
    """All that are missing. Any number of processes may do this at once."""
    while len((tail := stored.tail(series, _PAGE)).results) >= CHECKPOINT_EVERY:
        totals, checkpoints = _at_checkpoint(tail), []
        for end in range(CHECKPOINT_EVERY, len(tail.results) + 1, CHECKPOINT_EVERY):
            _add(totals, tail.results[end - CHECKPOINT_EVERY : end])
            checkpoints.append(Item(tail.results[end - 1].position, msgspec.json.encode(totals)))
        stored.extend(series, tail, checkpoints)


def _sum(prefix: Prefix) -> Totals:
    totals = _at_checkpoint(prefix)
    _add(totals, prefix.results)
    return totals


def _at_checkpoint(prefix: Prefix) -> Totals:
    return _decode_totals(prefix.checkpoint.data) if prefix.checkpoint else {}


def _add(totals: Totals, results: Iterable[Item]) -> None:
    for result in results:
        for finish in _decode_finishes(result.data):
            if finish.player not in totals and len(totals) >= MOST_PLAYERS:
                continue
            played, won, left, score = totals.get(finish.player, _NOTHING)
            totals[finish.player] = (
                played + 1,
                won + (finish.outcome == "won"),
                left + (finish.outcome == "left"),
                score + finish.score,
            )
