"""The `normal` bot again, on bits. A test holds the two to the same choices."""

from math import log

import numpy as np

from service.games.cards import DECK
from tuning.compiling import Array, Record, inner
from tuning.rummy.piles import (
    ENDS,
    JOKER,
    JOKERS,
    POINTS,
    SETS,
    card_at,
    cards_at,
    copies_in,
    lowest,
)
from tuning.rummy.plans import nearest_outs
from tuning.rummy.shedding import NONE, plays, shed
from tuning.rummy.table import DECLINE, OFFER, TAKE, discard_move, on_move, on_offer
from tuning.simulator import is_turned
from workers.bots.rummy import normal
from workers.bots.rummy.bits import of_ranks
from workers.bots.rummy.hand import run_affinity
from workers.bots.rummy.shedding import NEARNESS
from workers.bots.rummy.tallies import count

FEEDS_LAST_CARD = 1
_AFFINITY = np.array([[run_affinity(card, other) for other in DECK] for card in DECK])
_HOLDS_CONTRACT = -2


@inner
def choose(state: Record, found: Record) -> int:
    seat = on_move(state)
    if state.phase == OFFER:
        return TAKE if wants(state, found, seat, on_offer(state)) else DECLINE
    if not shed(state, found, seat, NONE, 0):
        return discard_move(least_needed(state, found, seat))
    move: int = discard_move(costliest(state, found)) if found.first == NONE else found.first
    return move


@inner
def wants(state: Record, found: Record, seat: int, card: int) -> bool:
    if state.down[seat]:
        state.wants[seat] = _HOLDS_CONTRACT
    elif state.wants[seat] == NONE:
        holds = shed(state, found, seat, NONE, 0)
        state.wants[seat] = _HOLDS_CONTRACT if holds else nearest_outs(found, 0)
    if state.wants[seat] != _HOLDS_CONTRACT:
        return card == JOKER or bool(state.wants[seat] >> card & 1)
    return not state.place and shed(state, found, seat, NONE, 0) and plays(state, found, seat, card)


@inner
def costliest(state: Record, found: Record) -> int:
    """Of the deadwood in `found`."""
    best, highest, cards = JOKER, -1e9, found.hand[0]
    while cards:
        card, cards = lowest(cards), cards & cards - 1
        value = POINTS[card] / 10 + normal.NEARLY_FITS * _nearness(state.melds, card)
        if value > highest:
            best, highest = card, value
    return best


@inner
def least_needed(state: Record, found: Record, seat: int) -> int:
    """By the plans in `found`."""
    best, highest, cards = JOKER, -1e9, state.hands[seat, 0]
    fitting = state.melds[SETS] | cards_at(state.melds, 0)
    while cards:
        card, cards = lowest(cards), cards & cards - 1
        outs = nearest_outs(found, 1 << card)
        value = uselessness(state, seat, card, outs, fitting)
        if value > highest:
            best, highest = card, value
            state.wants[seat] = outs
    return best


@inner
def uselessness(state: Record, seat: int, card: int, outs: int, fitting: int) -> float:
    hand, follower = state.hands[seat], (seat + 1) % state.seats
    held, fits = copies_in(hand), fitting >> card & 1
    is_late = state.melds[SETS] or state.melds[ENDS]
    value: float = (normal.POINTS_ONCE_A_RIVAL_IS_DOWN if is_late else normal.POINTS) * POINTS[card]
    value = value / 10 + normal.FITS_TABLE * fits
    if outs != NONE:
        copies = 2 * outs.bit_count() - count(held, outs) + JOKERS - hand[2]
        value += 100 + normal.OUTS * log((1 + copies) / 10)
    of_rank = count(held, of_ranks(1 << card))
    value += normal.LENGTHENS_SET * (state.sets > 0 and of_rank > 3)
    if not (state.runs and hand[1] >> card & 1):
        in_sets = (of_rank - 1) * (0.5 if state.runs else 1.0) * (state.sets > 0)
        value += normal.HAND_AFFINITY * (in_sets + (_in_runs(hand, card) if state.runs else 0.0))
    is_careless = is_turned(state, seat, FEEDS_LAST_CARD)
    if fits and state.down[follower] and state.counts[follower] == 1 and not is_careless:
        value -= 1000
    return value


@inner
def _in_runs(hand: Array, card: int) -> float:
    total = 0.0
    for other in range(card - card % 13, card - card % 13 + 13):
        total += _AFFINITY[card, other] * ((hand[0] >> other & 1) + (hand[1] >> other & 1))
    return total


@inner
def _nearness(melds: Array, card: int) -> float:
    total = 0.0
    for end in range(melds[ENDS]):
        for depth in range(len(NEARNESS)):
            total += NEARNESS[depth] * (card_at(melds, end, depth + 1) == card)
    return total
