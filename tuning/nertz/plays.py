"""The plays that a bot considers, and when it would rather flip."""

import numpy as np

from tuning.compiling import Record, inner
from tuning.nertz.table import (
    FOUNDATION,
    FROM_NERTZ,
    FROM_WASTE,
    PILES,
    lifted_by,
    parts_of,
    places_of,
    play_of,
    tops_of,
)
from tuning.simulator import MOST_SEATS
from workers.bots.nertz.bits import EVERY_CARD, going_on
from workers.bots.nertz.memory import MOST_SHIFTS, PATIENT_FLIPS

SCRATCH = np.dtype(
    [
        ("number", "i8"),
        ("plays", "i8", 64),
        ("after", "i8", PILES),
        ("known", "i8", 52),
        ("before", "i1", 96),
        ("rivals", "i1", (MOST_SEATS, 16)),
    ]
)


@inner
def list_plays(state: Record, scratch: Record) -> None:
    """Those that `features.kind` has a name for, in the order of the legal moves."""
    seat = state.turn
    scratch.number = 0
    places = places_of(state, seat)
    uses_spaces = places == EVERY_CARD and (
        state.experts >> seat & 1 != 0 or state.nertz_tops[seat] == 0
    )
    if state.nertz_tops[seat] & places:
        _list_single(state, scratch, state.nertz_tops[seat], FROM_NERTZ)
    if state.waste_tops[seat] & places:
        _list_single(state, scratch, state.waste_tops[seat], FROM_WASTE)
    fitting = going_on(tops_of(state, seat)) if state.shifts[seat] < MOST_SHIFTS else 0
    for source in range(PILES):
        pile = state.piles[seat, source]
        top = pile & -pile
        if pile & fitting or (uses_spaces and pile & state.wanted):
            _list_shifts(state, scratch, source, uses_spaces)
        if top & state.wanted:
            _add(scratch, play_of(top, source, FOUNDATION))


@inner
def try_out(state: Record, scratch: Record, play: int) -> int:
    """Puts the work piles after the play in the scratch, and gives the cards that moved."""
    card, source, target = parts_of(play)
    for index in range(PILES):
        scratch.after[index] = state.piles[state.turn, index]
    if source < PILES:
        card = lifted_by(scratch.after[source], card)
        scratch.after[source] ^= card
    if target < PILES:
        scratch.after[target] |= card
    return card


@inner
def coming_to(state: Record, seat: int) -> int:
    """The cards that flipping alone will show."""
    size, cards = state.sizes[seat], 0
    for first in (state.turned[seat], 0):
        for start in range(first, size, state.step):
            cards |= 1 << int(state.order[seat, min(start + state.step, size) - 1])
    return cards


@inner
def flipping_may_help(state: Record) -> bool:
    seat = state.turn
    return bool(coming_to(state, seat) & (places_of(state, seat) | ~state.seen[seat]))


@inner
def must_play(state: Record) -> bool:
    """Whether a poor play is better than none."""
    return bool(state.flips[state.turn] >= PATIENT_FLIPS) or not flipping_may_help(state)


@inner
def _list_single(state: Record, scratch: Record, card: int, source: int) -> None:
    if card & state.wanted:
        _add(scratch, play_of(card, source, FOUNDATION))
    has_space = False
    for target in range(PILES):
        pile = state.piles[state.turn, target]
        if card & going_on(pile & -pile) or not (pile or has_space):
            _add(scratch, play_of(card, source, target))
        has_space = has_space or not pile


@inner
def _list_shifts(state: Record, scratch: Record, source: int, uses_spaces: bool) -> None:
    seat = state.turn
    pile, nertz = state.piles[seat, source], state.nertz_tops[seat]
    for target in range(PILES if state.shifts[seat] < MOST_SHIFTS else 0):
        onto = state.piles[seat, target]
        card = pile & going_on(onto & -onto) if onto else pile & -pile if uses_spaces else 0
        uses_spaces = uses_spaces and onto != 0
        left = pile ^ lifted_by(pile, card)
        bare = left & -left
        if card and (bare & state.wanted or (onto and (not left or going_on(bare) & nertz))):
            _add(scratch, play_of(card, source, target))


@inner
def _add(scratch: Record, play: int) -> None:
    scratch.plays[scratch.number] = play
    scratch.number += 1
