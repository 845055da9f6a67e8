"""The `normal` bot again, on bits. A test holds the two to the same values."""

import numpy as np

from tuning.compiling import Array, Record, inner
from tuning.nertz.plays import must_play, try_out
from tuning.nertz.table import FLIP, FOUNDATION, FROM_NERTZ, FROM_WASTE, PILES, parts_of
from workers.bots.nertz.bits import (
    ACES,
    cards_before,
    going_on,
    going_under,
    rank_of,
    wanted_after,
)
from workers.bots.nertz.features import Feature
from workers.bots.nertz.weights import NORMAL

_WEIGHTS = np.array([0, *(NORMAL.get(feature, 0) for feature in Feature)])


@inner
def choose(state: Record, scratch: Record) -> int:
    """Among the plays in the scratch, of which there is at least one."""
    found, highest = 0, -1e9
    for index in range(scratch.number):
        value = value_of(state, scratch, scratch.plays[index])
        if value > highest:
            found, highest = scratch.plays[index], value
    return found if highest > 0 or must_play(state) else FLIP


@inner
def value_of(state: Record, scratch: Record, play: int) -> float:
    card, source, target = parts_of(play)
    try_out(state, scratch, play)
    nertz, wanted = state.nertz_tops[state.turn], state.wanted
    then_wanted = wanted_after(card, wanted, state.twice) if target == FOUNDATION else wanted
    fitting, merges, spaces = _survey(state.piles[state.turn])
    then_fitting, then_merges, then_spaces = _survey(scratch.after)
    placed = spaces > 0 or nertz & (wanted | fitting) != 0
    then_placed = then_spaces > 0 or nertz & (then_wanted | then_fitting) != 0
    # The bot counts a joker among the openings.
    opened = then_fitting.bit_count() + (then_fitting > 0) - fitting.bit_count() - (fitting > 0)
    value = _worth(Feature.OPENINGS) * opened / 2
    if nertz and source != FROM_NERTZ:
        value += _worth(Feature.FREES_NERTZ) * (int(then_placed) - int(placed))
    if target == FOUNDATION:
        if source < PILES:
            value += _worth(Feature.MAKES_SPACE) * (then_spaces - spaces)
            value += _worth(Feature.POINT_ALLOWS_MERGE) * (then_merges - merges)
        return value + _on_foundation(state, card, source, then_wanted)
    if source == FROM_WASTE:
        value += _worth(Feature.WASTE_ALLOWS_MERGE) * (then_merges > merges)
        if nertz and not placed and not then_placed:
            needed = going_under(nertz)
            nearer = int(then_fitting & needed != 0) - int(fitting & needed != 0)
            value += _worth(Feature.NEARLY_FREES_NERTZ) * nearer
    return value + _on_work(state, scratch, card, source, state.piles[state.turn, target])


@inner
def _on_foundation(state: Record, card: int, source: int, then_wanted: int) -> float:
    nertz, wanted = state.nertz_tops[state.turn], state.wanted
    value: float = _worth(Feature.TAKES_ONLY_PLACE) * (card & (ACES | state.twice) == 0)
    if nertz and not card << 4 & wanted:
        between = cards_before(nertz, then_wanted)
        if nertz == card << 4:
            value += _worth(Feature.LEADS_TO_NERTZ)
        elif 0 < between < cards_before(nertz, wanted):
            value += _worth(Feature.HEADS_FOR_NERTZ) / between
    if source == FROM_NERTZ:
        return value + _worth(Feature.NERTZ_TO_FOUNDATION)
    if source == FROM_WASTE:
        return value + _worth(Feature.WASTE_TO_FOUNDATION)
    return value + _worth(Feature.WORK_TO_FOUNDATION)


@inner
def _on_work(state: Record, scratch: Record, card: int, source: int, onto: int) -> float:
    height = rank_of(card) / 12
    covered = 1 / (1 + cards_before(onto & -onto, state.wanted)) if onto else 0.0
    value = _worth(Feature.COVERS_POINT) * covered
    if source == FROM_NERTZ and onto:
        return value + _worth(Feature.NERTZ_TO_WORK) + _worth(Feature.NERTZ_RANK) * height
    if source == FROM_NERTZ:
        return value + _worth(Feature.NERTZ_TO_SPACE)
    if source == FROM_WASTE:
        value += _worth(Feature.WASTE_TO_WORK) + _worth(Feature.WASTE_RANK) * height
        value += _worth(Feature.WASTE_IS_LOW) * (rank_of(card) < 3)
        value += _worth(Feature.FILLS_SPACE) * (onto == 0)
        return value + _worth(Feature.COVERS_LONE_POINT) * covered * (onto & onto - 1 == 0)
    left = scratch.after[source]
    if not left:
        return value + _worth(Feature.MERGE)
    if left & -left & state.wanted:
        return value + _worth(Feature.SPLIT_FOR_POINT)
    return value + _worth(Feature.SPLIT_FOR_NERTZ)


@inner
def _survey(piles: Array) -> tuple[int, int, int]:
    """The cards that would go on a pile, the piles that would go on another, and the spaces."""
    tops = bases = spaces = 0
    for index in range(PILES):
        pile = piles[index]
        tops |= pile & -pile
        bases |= pile & ~going_on(pile)
        spaces += pile == 0
    fitting = going_on(tops)
    return fitting, (bases & fitting).bit_count(), spaces


@inner
def _worth(feature: Feature) -> float:
    weight: float = _WEIGHTS[feature.value]
    return weight
