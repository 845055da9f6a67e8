"""What a seat knows, summed up for `facts`. Sets of cards are bits, as in `plans`.

`tuning` compiles these functions, so they use only plain numbers. After any change here, the
weights must be fitted again.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from workers.bots.rummy.bits import ACES, EVERY_CARD, step_down, step_up

_RESHUFFLE_ODDS = 0.012
"""A card with no unseen copy may still come back."""
_COPY_ODDS = 2.6
"""Divided by the number of unseen cards, the odds that one copy arrives before the round ends."""


class Copies(NamedTuple):
    """The natural cards of which there is at least one, two and three."""

    once: int
    twice: int
    thrice: int
    wilds: int


class Rivals(NamedTuple):
    """`picked` is what a seat took face up and still holds, and `gave` what it discarded. Both
    count only for seats that are not down. The `others` are all but the next, and the `buyers` are
    those of them that may still buy.
    """

    number: int
    down: int
    with_one: int
    with_two: int
    pressure: int
    """Grows as those that are down have fewer cards."""
    most_picked: int
    all_picked: int
    extra_cards: int
    next_has: int
    """Its cards if it is down, and otherwise 0."""
    next_picked: int
    next_gave: int
    next_may_buy: int
    others_picked: int
    buyers: int
    buyers_picked: int
    buyers_gave: int
    previous_down: int


class Openings(NamedTuple):
    """The cards that the melds take, and those that a run would take after one more or two."""

    sets: int
    runs: int
    near: int
    far: int


class Sight(NamedTuple):
    """All that a seat knows."""

    held: Copies
    unseen: Copies
    buried: int
    """In the discard pile."""
    rivals: Rivals
    table: Openings
    sets: int
    runs: int
    surplus: int
    """The cards held, less those that the contract takes."""
    points: int
    """In the hand."""
    buys: int
    buy_cards: int
    turns: int
    """Of each seat."""


class Prospects(NamedTuple):
    """The good plans for a hand, or for what would be left of it."""

    odds: float
    near_odds: float
    """Of the nearest alone."""
    outs: int
    """The cards that would bring the nearest of them nearer."""
    far_outs: int
    """And those that would help the others."""
    idle: int
    """The cards that every nearest plan can spare."""
    nearest: int
    """How many are no further than the best plan of the whole hand."""


def count(copies: Copies, cards: int) -> int:
    total = (copies.once & cards).bit_count() + (copies.twice & cards).bit_count()
    return total + (copies.thrice & cards).bit_count() if copies.thrice else total


def odds_of(unseen_copies: int, all_unseen: int) -> float:
    """That one of these cards arrives in time."""
    return _RESHUFFLE_ODDS + _COPY_ODDS * unseen_copies / max(8, all_unseen)


def run_appeal(card: int, picked: int, gave: int, unseen: Copies) -> int:
    """From 0 to 30, how likely it is that the card would finish a run of four for a rival."""
    up, down = step_up(card), step_down(card)
    up2, down2 = step_up(up & ~ACES), step_down(down & ~ACES)
    above = _held(up, picked, gave, unseen)
    above2 = above * _held(up2, picked, gave, unseen)
    above3 = above2 * _held(step_up(up2 & ~ACES), picked, gave, unseen)
    below = _held(down, picked, gave, unseen)
    below2 = below * _held(down2, picked, gave, unseen)
    below3 = below2 * _held(step_down(down2 & ~ACES), picked, gave, unseen)
    ways = above3 + below3 + (0 if card & ACES else above2 * below + above * below2)
    return min(30, int(sqrt(ways // (100 if card & picked else 30 if card & gave else 10))))


def _held(card: int, picked: int, gave: int, unseen: Copies) -> int:
    """In sixteenths, the odds that a rival has it or a joker for it."""
    if card & picked:
        return 16
    if card & unseen.once & ~gave:
        return 7 if card & unseen.twice else 4
    return 2 if card else 0


def rivals_of(
    seat: int,
    seats: int,
    counts: Sequence[int],
    down: Sequence[int],
    buys: Sequence[int],
    picked: Sequence[int],
    gave: Sequence[int],
    dealt: int,
) -> Rivals:
    laid = with_one = with_two = pressure = most_picked = all_picked = extra_cards = 0
    others_picked = buyers = buyers_picked = buyers_gave = 0
    for step in range(1, seats):
        rival = (seat + step) % seats
        if down[rival]:
            laid += 1
            with_one += counts[rival] == 1
            with_two += counts[rival] == 2
            pressure += 12 // max(1, counts[rival])
            continue
        most_picked = max(most_picked, picked[rival].bit_count())
        all_picked += picked[rival].bit_count()
        extra_cards += counts[rival] - dealt
        if step > 1:
            others_picked |= picked[rival]
        if step > 1 and buys[rival]:
            buyers += 1
            buyers_picked |= picked[rival]
            buyers_gave |= gave[rival]
    follower = (seat + 1) % seats
    return Rivals(
        min(5, seats - 1),
        min(5, laid),
        min(4, with_one),
        min(4, with_two),
        min(48, pressure),
        min(8, most_picked),
        min(20, all_picked),
        max(0, min(24, extra_cards)),
        min(12, counts[follower]) if down[follower] else 0,
        0 if down[follower] else picked[follower],
        0 if down[follower] else gave[follower],
        0 if down[follower] else min(1, buys[follower]),
        others_picked,
        min(4, buyers),
        buyers_picked,
        buyers_gave,
        down[(seat - 1) % seats] + 0,
    )


def prospects_of(
    plans: int,
    odds: Sequence[float],
    spare: Sequence[int],
    outs: Sequence[int],
    further: Sequence[int],
    without: int,
) -> Prospects:
    """Of the plans that can spare the card `without`, or of all if that is 0."""
    total = near_odds = 0.0
    near_outs = far_outs = nearest = 0
    idle = EVERY_CARD
    for index in range(plans):
        if spare[index] & without == without:
            total += odds[index]
            if further[index]:
                far_outs |= outs[index]
            else:
                near_odds += odds[index]
                near_outs |= outs[index]
                idle &= spare[index]
                nearest += 1
    return Prospects(
        total, near_odds, near_outs, far_outs & ~near_outs, idle if nearest else 0, nearest
    )
