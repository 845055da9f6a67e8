"""The state of a round, and the rules that change it. Two decks, and the printed contracts."""

import numpy as np

from service.games.rummy.contracts import PRINTED_DEAL, printed_contracts
from tuning import chance
from tuning.compiling import Array, Record, inner
from tuning.rummy.piles import (
    ENDS,
    JOKER,
    JOKERS,
    MELDS_SIZE,
    SETS,
    add_run,
    card_at,
    cards_at,
    lengthen,
    lowest,
    put,
    size_of,
    take,
    take_all,
)
from tuning.rummy.plans import WINDOWS, WINDOWS_A_SUIT
from tuning.simulator import MOST_SEATS, SEATING
from workers.bots.rummy.bits import ACES, EVERY_CARD

_CARDS = 2 * JOKER + JOKERS
STATE = np.dtype(
    [
        *SEATING,
        *[(name, "i8") for name in ("seed", "sets", "runs", "dealt", "buy_cards", "over")],
        *[(name, "i8") for name in ("turn", "turns", "phase", "discard_count", "main_count")],
        ("checkpoint", "i8"),  # The turns before which there is none.
        ("place", "i8"),  # In the line for the offer, of the seat that is asked.
        *[(name, "i8", MOST_SEATS) for name in ("counts", "down", "buys", "gave", "picked_once")],
        ("wants", "i8", MOST_SEATS),  # The outs of a `normal` seat, or -1 if they are not known.
        ("drawn", "i8", MOST_SEATS),
        ("hands", "i8", (MOST_SEATS, 3)),
        ("picked", "i8", (MOST_SEATS, 3)),
        ("buried", "i8", 3),
        ("main", "i8", 3),
        ("melds", "i8", MELDS_SIZE),
        ("in_main", "i1", _CARDS),
        ("discards", "i1", _CARDS),
        ("order", "i1", (MOST_SEATS, _CARDS)),
    ]
)

OFFER, PLAY, END_OF_TURN = 0, 1, 2
TAKE, DECLINE, GO_DOWN, LAY_OFF, HOLD, DISCARD = range(6)
"""A move is one of these, and above its three bits the melds, or the card and the end of a run."""
ON_SET = 63
_SETS, _RUNS = np.array([(each.sets, each.runs) for each in printed_contracts(2)]).T.copy()
_MOST_TURNS = 50
_RULES = 100


@inner
def lay_off_move(card: int, end: int) -> int:
    return LAY_OFF | card << 3 | end << 9


@inner
def discard_move(card: int) -> int:
    return DISCARD | card << 3


@inner
def deal(state: Record, seed: int, number: int, varied: bool) -> None:
    state.seed, state.sets, state.runs = seed, _SETS[number], _RUNS[number]
    state.dealt, state.buy_cards, buys = PRINTED_DEAL, 2, 2
    if varied:
        fewest = max(9, 3 * state.sets + 4 * state.runs - 1)
        state.dealt = fewest + chance.below(13 - fewest, seed, _RULES, 0)
        state.buy_cards = 1 + (chance.below(3, seed, _RULES, 1) == 0)
        buys = 1 + chance.below(4, seed, _RULES, 2)
    state.turn, state.turns, state.phase = number % state.seats, 0, OFFER
    state.over = state.place = state.discard_count = state.melds[SETS] = state.melds[ENDS] = 0
    state.main_count, state.checkpoint = _CARDS, 0
    state.main[0], state.main[1], state.main[2] = EVERY_CARD, EVERY_CARD, JOKERS
    for card in range(_CARDS):
        state.in_main[card] = 1
        for seat in range(state.seats):
            state.order[seat, card] = card
    for seat in range(state.seats):
        state.counts[seat] = state.down[seat] = state.gave[seat] = state.drawn[seat] = 0
        state.buys[seat], state.picked_once[seat] = buys, 0
        for layer in range(3):
            state.hands[seat, layer] = state.picked[seat, layer] = state.buried[layer] = 0
        for _ in range(state.dealt):
            _draw(state, seat)
    _bury(state, _from_main(state, state.turn))


@inner
def on_move(state: Record) -> int:
    seat: int = state.turn + state.place
    return seat if seat < state.seats else seat - state.seats


@inner
def on_offer(state: Record) -> int:
    return int(state.discards[state.discard_count - 1])


@inner
def apply(state: Record, move: int) -> None:
    seat, kind = on_move(state), move & 7
    hand = state.hands[seat]
    if kind == TAKE:
        _take(state, seat)
    elif kind == DECLINE:
        _ask_next(state)
    elif kind == HOLD:
        state.phase = END_OF_TURN
    elif kind == DISCARD:
        _discard(state, seat, move >> 3)
    else:
        once, twice, jokers = hand[0], hand[1], hand[2]
        if kind == GO_DOWN:
            go_down(hand, state.melds, state.sets, state.runs, move >> 3)
            state.down[seat] = 1
        else:
            lay_off(hand, state.melds, move)
        _forget(state, seat, once ^ hand[0] | twice ^ hand[1], jokers - hand[2])
        state.counts[seat] = size_of(hand)
    state.over |= state.counts[seat] == 0


@inner
def go_down(hand: Array, melds: Array, sets: int, runs: int, picks: int) -> None:
    """`picks` has six bits for each meld. Jokers fill the gaps, and natural cards lengthen runs."""
    first_end = melds[ENDS]
    for _ in range(runs):
        window, picks = picks & 63, picks >> 6
        hand[2] -= (WINDOWS[window] & ~hand[0]).bit_count()
        take_all(hand, WINDOWS[window])
        low = window % WINDOWS_A_SUIT + 1
        add_run(melds, window // WINDOWS_A_SUIT, low, low + 3)
    fitting = cards_at(melds, 0)
    for _ in range(sets):
        rank, picks = ACES << (picks & 63), picks >> 6
        melds[SETS] |= rank
        for _ in range(3):
            cards = hand[0] & rank & ~fitting or hand[0] & rank
            take(hand, lowest(cards) if cards else JOKER)
    for end in range(first_end, melds[ENDS]):
        card = card_at(melds, end, 0)
        while card >= 0 and hand[0] >> card & 1:
            take(hand, card)
            lengthen(melds, end)
            card = card_at(melds, end, 0)


@inner
def lay_off(hand: Array, melds: Array, move: int) -> None:
    take(hand, move >> 3 & 63)
    if move >> 9 != ON_SET:
        lengthen(melds, move >> 9)


@inner
def _take(state: Record, seat: int) -> None:
    card = on_offer(state)
    state.discard_count -= 1
    take(state.buried, card)
    put(state.picked[seat], card)
    state.picked_once[seat] = state.picked[seat, 0]
    _receive(state, seat, card)
    if state.place:
        state.buys[seat] -= 1
        for _ in range(state.buy_cards):
            _draw(state, seat)
        state.over = not _draw(state, state.turn)
    state.phase, state.place = PLAY, 0


@inner
def _ask_next(state: Record) -> None:
    line = state.seats - (state.turns > 0)
    state.place += 1
    while state.place < line and not state.buys[on_move(state)]:
        state.place += 1
    if state.place >= line:
        state.over = not _draw(state, state.turn)
        state.phase, state.place = PLAY, 0


@inner
def _discard(state: Record, seat: int, card: int) -> None:
    take(state.hands[seat], card)
    state.counts[seat] -= 1
    natural = 0 if card == JOKER else 1 << card
    state.gave[seat] |= natural
    _forget(state, seat, natural, int(card == JOKER))
    _bury(state, card)
    state.turn, state.phase = (seat + 1) % state.seats, OFFER
    state.turns += 1
    state.over = state.turns >= _MOST_TURNS * state.seats


@inner
def _forget(state: Record, seat: int, cards: int, jokers: int) -> None:
    picked = state.picked[seat]
    take_all(picked, cards)
    picked[2] = max(0, picked[2] - jokers)
    for layer in range(2):
        picked[layer] &= state.hands[seat, layer]
    state.picked_once[seat] = picked[0]


@inner
def _bury(state: Record, card: int) -> None:
    state.discards[state.discard_count] = card
    state.discard_count += 1
    put(state.buried, card)


@inner
def _receive(state: Record, seat: int, card: int) -> None:
    put(state.hands[seat], card)
    state.counts[seat] += 1
    state.wants[seat] = -1


@inner
def _draw(state: Record, seat: int) -> bool:
    if not state.main_count:
        _reshuffle(state)
    if not state.main_count:
        return False
    _receive(state, seat, _from_main(state, seat))
    return True


@inner
def _from_main(state: Record, seat: int) -> int:
    """Each seat has a shuffle of its own, and gets the first card of it that is still there. That
    is as fair as one pile, and a seat's luck then hardly depends on what the others do.
    """
    order = state.order[seat]
    while True:
        at = state.drawn[seat]
        other = at + chance.below(_CARDS - at, state.seed, seat, at)
        order[at], order[other] = order[other], order[at]
        state.drawn[seat] += 1
        card = int(order[at])
        if state.in_main[card]:
            state.in_main[card] = 0
            state.main_count -= 1
            card = card if card < JOKER else min(JOKER, card - JOKER)
            take(state.main, card)
            return card


@inner
def _reshuffle(state: Record) -> None:
    for index in range(state.discard_count - 1):
        card = int(state.discards[index])
        take(state.buried, card)
        put(state.main, card)
        place = 2 * JOKER if card == JOKER else card
        while state.in_main[place]:
            place += 1 if card == JOKER else JOKER
        state.in_main[place] = 1
        state.main_count += 1
    if state.discard_count:
        state.discards[0], state.discard_count = on_offer(state), 1
    state.seed = chance.roll(state.seed, _RULES, 3)
    for seat in range(state.seats):
        state.drawn[seat] = 0
