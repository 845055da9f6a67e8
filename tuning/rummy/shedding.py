"""The way down and the order of the lay-offs, much as `workers.bots.rummy.shedding` has them."""

from tuning.compiling import Array, Record, inner
from tuning.rummy.piles import (
    ENDS,
    FIRST_END,
    JOKER,
    POINTS,
    SETS,
    card_at,
    lowest,
    points_in,
    put,
    size_of,
)
from tuning.rummy.plans import search
from tuning.rummy.table import GO_DOWN, ON_SET, go_down, lay_off, lay_off_move

NONE = -1


@inner
def shed(state: Record, found: Record, seat: int, extra: int, slack: int) -> bool:
    """Whether the seat holds its contract, with the card `extra` unless that is `NONE`.

    If so, `found` has its deadwood, the melds afterwards, and the first move. If not, it has the
    plans.
    """
    _begin(state, found, seat, extra)
    if state.down[seat]:
        _lay_all(found)
        return True
    search(found, found.hand[0], found.hand[1], state.sets, state.runs, slack)
    if found.fewest > found.hand[2]:
        return False
    best, least, last = 0, 1 << 30, 0
    for index in range(found.plans):
        if not found.further[index]:
            last = _picks_of(found, index)
            _try_way(state, found, seat, extra, last)
            left = 1000 * size_of(found.hand) + points_in(found.hand)
            if left < least:
                best, least = last, left
    if best != last:
        _try_way(state, found, seat, extra, best)
    found.first = GO_DOWN | best << 3
    return True


@inner
def shed_as_planned(state: Record, found: Record, seat: int, plan: int) -> None:
    """As if the cards that a plan lacks had come, and none had been given up for them."""
    _begin(state, found, seat, NONE)
    found.hand[2] = found.fewest
    go_down(found.hand, found.melds, state.sets, state.runs, _picks_of(found, plan))
    _lay_all(found)


@inner
def plays(state: Record, found: Record, seat: int, card: int) -> bool:
    """For a seat whose deadwood is in `found`: whether one more card would not add to it."""
    deadwood = size_of(found.hand)
    shed(state, found, seat, card, 0)
    return size_of(found.hand) <= deadwood


@inner
def next_lay_off(hand: Array, melds: Array) -> int:
    for end in range(melds[ENDS]):
        card = card_at(melds, end, 0)
        if card >= 0 and hand[0] >> card & 1:
            return lay_off_move(card, end)
    end = _best_bridge(hand, melds) if hand[2] else NONE
    if end != NONE:
        return lay_off_move(JOKER, end)
    if hand[0] & melds[SETS]:
        return lay_off_move(lowest(hand[0] & melds[SETS]), ON_SET)
    if not hand[2]:
        return NONE
    end = ON_SET if melds[SETS] else _shortest_end(melds)
    return NONE if end == NONE else lay_off_move(JOKER, end)


@inner
def _picks_of(found: Record, plan: int) -> int:
    picks: int = found.picks[plan, 0] | found.picks[plan, 1] << 6 | found.picks[plan, 2] << 12
    return picks


@inner
def _begin(state: Record, found: Record, seat: int, extra: int) -> None:
    for layer in range(3):
        found.hand[layer] = state.hands[seat, layer]
    if extra != NONE:
        put(found.hand, extra)
    for index in range(FIRST_END + state.melds[ENDS]):
        found.melds[index] = state.melds[index]


@inner
def _try_way(state: Record, found: Record, seat: int, extra: int, picks: int) -> None:
    _begin(state, found, seat, extra)
    go_down(found.hand, found.melds, state.sets, state.runs, picks)
    _lay_all(found)


@inner
def _lay_all(found: Record) -> None:
    move = found.first = next_lay_off(found.hand, found.melds)
    while move != NONE:
        lay_off(found.hand, found.melds, move)
        move = next_lay_off(found.hand, found.melds)


@inner
def _best_bridge(hand: Array, melds: Array) -> int:
    """The end at which jokers would free the most cards for each one spent."""
    best, most = NONE, 0.0
    for end in range(melds[ENDS]):
        jokers = freed = points = 0
        for depth in range(13):
            card = card_at(melds, end, depth)
            if card < 0 or jokers > hand[2]:
                break
            if not hand[0] >> card & 1:
                jokers += 1
                continue
            if not melds[SETS] >> card & 1:
                freed, points = freed + 1, points + POINTS[card]
            if freed and 10_000 * freed / jokers + points > most:
                best, most = end, 10_000 * freed / jokers + points
    return best


@inner
def _shortest_end(melds: Array) -> int:
    for room in range(1, 13):
        for end in range(melds[ENDS]):
            if card_at(melds, end, room - 1) >= 0 and card_at(melds, end, room) < 0:
                return end
    return NONE
