"""The state of a round, and the rules that change it. There are no jokers and no partners."""

import numpy as np

from tuning import chance
from tuning.compiling import Record, inner, share
from tuning.simulator import MOST_SEATS, SEATING
from workers.bots.nertz import bits
from workers.bots.nertz.bits import ACES, going_on

share(bits)

PILES = 4
STATE = np.dtype(
    [
        *SEATING,
        *[
            (name, "i8")
            for name in ("seed", "step", "now", "stuck_at", "rotations", "over", "turn")
        ],
        ("checkpoint", "i8"),  # The learner's moves at the next.
        ("wanted", "i8"),
        ("twice", "i8"),
        ("stuck", "i8"),  # A bit for each seat that has said so.
        *[
            (name, "i8", MOST_SEATS)
            for name in ("due", "moves", "scores", "nertz_counts", "nertz_tops", "waste_tops")
        ],
        *[(name, "i8", MOST_SEATS) for name in ("sizes", "turned", "seen", "flips", "shifts")],
        ("piles", "i8", (MOST_SEATS, PILES)),
        ("places", "i1", 56),  # For each card, the foundations that take it.
        ("nertz", "i1", (MOST_SEATS, 16)),
        ("order", "i1", (MOST_SEATS, 52)),  # The waste, then the stock.
    ]
)

FLIP, STUCK, CALL = -1, -2, -3
FROM_NERTZ, FROM_WASTE, FOUNDATION = PILES, PILES + 1, PILES
MOVES_A_CHECKPOINT = 4
_PACE = 1700
_STUCK_MS = 45_000
_MOST_ROTATIONS = 3
_PENALTY = 2
_RULES, _PAUSES = 100, 200


@inner
def play_of(card: int, source: int, target: int) -> int:
    return card << 6 | source << 3 | target


@inner
def parts_of(play: int) -> tuple[int, int, int]:
    return play >> 6, play >> 3 & 7, play & 7


@inner
def deal(state: Record, seed: int, _number: int, varied: bool) -> None:
    size = 13 - (chance.below(7, seed, _RULES, 0) if varied else 0)
    state.step = 1 if varied and chance.below(3, seed, _RULES, 1) == 0 else 3
    state.seed, state.wanted, state.twice, state.stuck_at = seed, ACES, 0, _STUCK_MS
    state.now = state.rotations = state.over = state.stuck = 0
    state.checkpoint = 1 + chance.below(MOVES_A_CHECKPOINT, seed, _RULES, 2)
    for card in range(len(state.places)):
        state.places[card] = 0
    for seat in range(state.seats):
        order = state.order[seat]
        for card in range(52):
            other = chance.below(card + 1, seed, seat, card)
            order[card] = order[other]
            order[other] = card
        state.sizes[seat], state.seen[seat] = 52 - size - PILES, 0
        for index in range(size):
            state.nertz[seat, index] = order[51 - index]
        for pile in range(PILES):
            state.piles[seat, pile] = 1 << int(order[state.sizes[seat] + pile])
            state.seen[seat] |= state.piles[seat, pile]
        state.nertz_counts[seat], state.scores[seat] = size, -_PENALTY * size
        state.moves[seat] = state.turned[seat] = state.flips[seat] = state.shifts[seat] = 0
        _show(state, seat)
        _pause(state, seat)


@inner
def next_turn(state: Record) -> bool:
    """Moves the clock on to the next seat that is due. False once the round is over."""
    while not state.over:
        due = state.stuck_at
        for seat in range(state.seats):
            if state.due[seat] < due and not state.stuck >> seat & 1:
                due, state.turn = state.due[seat], seat
        state.now = due
        if due < state.stuck_at:
            return True
        _rotate(state)
    return False


@inner
def apply(state: Record, move: int) -> None:
    seat = state.turn
    state.moves[seat] += 1
    _pause(state, seat)
    if move == CALL:
        state.over = 1
    elif move == STUCK:
        state.stuck |= 1 << seat
        if state.stuck + 1 == 1 << state.seats:
            _rotate(state)
    elif move != FLIP:
        _play(state, seat, move)
    elif state.turned[seat] == state.sizes[seat]:
        state.turned[seat] = 0
    else:
        state.turned[seat] = min(state.turned[seat] + state.step, state.sizes[seat])
        state.flips[seat] += 1
    _show(state, seat)


@inner
def tops_of(state: Record, seat: int) -> int:
    tops = 0
    for index in range(PILES):
        tops |= state.piles[seat, index] & -state.piles[seat, index]
    return tops


@inner
def places_of(state: Record, seat: int) -> int:
    """The single cards that would go somewhere."""
    for index in range(PILES):
        if not state.piles[seat, index]:
            return bits.EVERY_CARD
    places: int = state.wanted | going_on(tops_of(state, seat))
    return places


@inner
def lifted_by(pile: int, card: int) -> int:
    return pile & 2 * card - 1


@inner
def _play(state: Record, seat: int, move: int) -> None:
    card, source, target = parts_of(move)
    lifted = card
    if source == FROM_NERTZ:
        state.nertz_counts[seat] -= 1
        state.scores[seat] += _PENALTY
    elif source == FROM_WASTE:
        state.turned[seat] -= 1
        state.sizes[seat] -= 1
        for place in range(state.turned[seat], state.sizes[seat]):
            state.order[seat, place] = state.order[seat, place + 1]
    else:
        lifted = lifted_by(state.piles[seat, source], card)
        state.piles[seat, source] ^= lifted
    if target == FOUNDATION:
        _build(state, card)
        state.scores[seat] += 1
    else:
        state.piles[seat, target] |= lifted
    if source < PILES and target < PILES:
        state.shifts[seat] += 1
        return
    state.rotations = 0
    for each in range(state.seats):
        state.flips[each] = 0
    _start_afresh(state)


@inner
def _build(state: Record, card: int) -> None:
    index = (card - 1).bit_count()
    state.wanted = bits.wanted_after(card, state.wanted, state.twice)
    state.places[index + 4] += 1
    state.places[index] -= index >= 4
    if state.places[index] < 2:
        state.twice &= ~card
    if state.places[index + 4] > 1:
        state.twice |= card << 4 & bits.EVERY_CARD


@inner
def _rotate(state: Record) -> None:
    state.over = state.rotations == _MOST_ROTATIONS or not _any_card_fits(state)
    state.rotations += 1
    for seat in range(state.seats):
        order, size = state.order[seat], state.sizes[seat]
        for place in range(size - 1):
            order[place], order[place + 1] = order[place + 1], order[place]
        state.turned[seat] = min(state.step, size)
        _show(state, seat)
    _start_afresh(state)


@inner
def _any_card_fits(state: Record) -> bool:
    for seat in range(state.seats):
        cards = state.nertz_tops[seat]
        for place in range(state.sizes[seat]):
            cards |= 1 << int(state.order[seat, place])
        if cards & places_of(state, seat) or tops_of(state, seat) & state.wanted:
            return True
    return False


@inner
def _start_afresh(state: Record) -> None:
    for seat in range(state.seats):
        state.shifts[seat] = 0
        if state.stuck >> seat & 1:
            _pause(state, seat)
    state.stuck, state.stuck_at = 0, state.now + _STUCK_MS


@inner
def _pause(state: Record, seat: int) -> None:
    pause = chance.below(_PACE, state.seed, _PAUSES + seat, state.moves[seat])
    state.due[seat] = state.now + _PACE // 2 + pause


@inner
def _show(state: Record, seat: int) -> None:
    count, turned = state.nertz_counts[seat], state.turned[seat]
    state.nertz_tops[seat] = 1 << int(state.nertz[seat, count - 1]) if count else 0
    state.waste_tops[seat] = 1 << int(state.order[seat, turned - 1]) if turned else 0
    state.seen[seat] |= state.nertz_tops[seat] | state.waste_tops[seat]
