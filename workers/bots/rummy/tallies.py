"""What a seat knows, summed up for `facts`. Sets of cards are bits, as in `plans`.

`tuning` compiles these functions, so they use only plain numbers. After any change here, the
weights must be fitted again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from workers.bots.rummy.bits import EVERY_CARD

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
    count only for seats that are not down. The `others` may still buy.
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
    others_picked: int
    others_gave: int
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
    others_picked = others_gave = 0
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
            others_gave |= gave[rival] if buys[rival] else 0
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
        others_picked,
        others_gave,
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
    total = 0.0
    near_outs = far_outs = nearest = 0
    idle = EVERY_CARD
    for index in range(plans):
        if spare[index] & without == without:
            total += odds[index]
            if further[index]:
                far_outs |= outs[index]
            else:
                near_outs |= outs[index]
                idle &= spare[index]
                nearest += 1
    return Prospects(total, near_outs, far_outs & ~near_outs, idle if nearest else 0, nearest)
