"""What the critic is told at a checkpoint, which is the start of the learner's turn."""

from math import log

from tuning.compiling import Array, Record, inner, store
from tuning.rummy.piles import JOKER, SETS, cards_at, copies_in, points_in, size_of
from tuning.rummy.plans import odds_of_plan
from tuning.rummy.shedding import NONE, shed, shed_as_planned
from tuning.rummy.table import on_offer
from workers.bots.network import Facts
from workers.bots.rummy.bits import EVERY_CARD, HIGH_CARDS, of_ranks, step_away
from workers.bots.rummy.tallies import Copies, count

_TURNS_TO_GO = 0
"""The first fact about a seat."""


@inner
def survey(state: Record, found: Record, row: Array) -> int:
    seat, seats = state.learner, state.seats
    state.checkpoint = state.turns + 1
    follower, previous = (seat + 1) % seats, (seat - 1) % seats
    nearest, width = follower, 0
    others_dead = others_outs = down_dead = 0
    for step in range(1, seats):
        rival = (seat + step) % seats
        width = store(found.seats[rival], 0, _of_seat(state, found, rival, 0))
        if found.seats[rival, _TURNS_TO_GO] < found.seats[nearest, _TURNS_TO_GO]:
            nearest = rival
        others_dead |= found.seat_dead[rival]
        others_outs |= 0 if state.down[rival] else found.seat_outs[rival]
        down_dead |= found.seat_dead[rival] if state.down[rival] else 0
    for fact in range(width):
        total = 0
        for rival in range(seats):
            total += int(found.seats[rival, fact]) if rival != seat else 0
        row[fact] = 2 * total // (seats - 1)
        row[width + fact] = found.seats[follower, fact]
        row[2 * width + fact] = found.seats[nearest, fact]
    end = store(row, 3 * width, _of_seat(state, found, seat, 1))
    main, outs, dead = copies_in(state.main), found.seat_outs[seat], found.seat_dead[seat]
    fitting, offer = state.melds[SETS] | cards_at(state.melds, 0), on_offer(state)
    hidden = (found.melds[SETS] | cards_at(found.melds, 0)) & ~fitting
    about_table = (
        state.sets,
        state.runs,
        state.sets == 0,
        state.runs == 0,
        12 // (seats - 1),
        min(20, state.turns // seats),
        state.buy_cards,
        state.main[2],
        state.main_count // 4,
        (nearest - seat) % seats,
        offer == JOKER or outs >> offer & 1 != 0,
        min(30, count(main, outs & HIGH_CARDS)),
        min(30, count(main, outs & fitting)),
        min(30, count(main, outs & others_outs)),
        (outs & others_dead).bit_count(),
        (outs & found.seat_dead[previous]).bit_count(),
        (dead & others_outs).bit_count(),
        (dead & found.seat_outs[follower]).bit_count(),
        (dead & HIGH_CARDS).bit_count(),
        (hidden & down_dead).bit_count(),
        (hidden & others_dead).bit_count(),
        (dead & of_ranks(others_outs)).bit_count() if state.sets else 0,
        (dead & step_away(others_outs)).bit_count() if state.runs else 0,
    )
    return store(row, end, about_table)


@inner
def _of_seat(state: Record, found: Record, seat: int, slack: int) -> Facts:
    hand, main = state.hands[seat], copies_in(state.main)
    holds = shed(state, found, seat, NONE, slack)
    missing, odds, outs, far_outs = 0, 1.0, 0, 0
    if holds:
        outs = found.melds[SETS] | cards_at(found.melds, 0)
    else:
        missing = found.fewest - hand[2]
        odds, outs, far_outs, likeliest = _prospects(found, main, hand[2])
        shed_as_planned(state, found, seat, likeliest)
    found.seat_outs[seat], found.seat_dead[seat] = outs, found.hand[0]
    dead = max(0, size_of(found.hand) - missing)
    chance = 32 * (count(main, outs) + main.wilds) // max(1, count(main, EVERY_CARD) + main.wilds)
    return (
        min(60, 5 * missing + 2 * min(8, dead) + (not state.down[seat])),
        state.down[seat],
        holds,
        missing,
        missing == 1,
        max(-60, int(4 * log(odds))),
        int(12 * log(1 + count(main, outs) + main.wilds)) if missing else 0,
        min(40, count(main, far_outs)),
        chance * (missing == 1),
        chance * (holds and dead <= 1),
        chance * holds,
        min(60, points_in(hand) // 4),
        min(60, points_in(found.hand) // 2),
        dead,
        holds and dead <= 1,
        (found.hand[0] & cards_at(found.melds, 1)).bit_count(),
        hand[2],
        0 if holds else min(3, state.buys[seat]),
        state.counts[seat],
    )


@inner
def _prospects(found: Record, main: Copies, jokers: int) -> tuple[float, int, int, int]:
    """The odds, the outs, those of further plans, and the likeliest of the nearest plans."""
    total = highest = 0.0
    outs = far_outs = likeliest = 0
    for index in range(found.plans):
        odds = odds_of_plan(found, index, main, jokers, 0)
        total += odds
        far_outs |= found.outs[index]
        if not found.further[index]:
            outs |= found.outs[index]
            if odds > highest:
                likeliest, highest = index, odds
    return total, outs, far_outs & ~outs, likeliest
