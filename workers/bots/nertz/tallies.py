"""What a seat sees of the table, summed up for `facts`. Cards are sets of `bits`.

`tuning` compiles these functions, so they use only plain numbers. After any change here, the
weights must be fitted again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from workers.bots.nertz.bits import (
    EVERY_CARD,
    cards_before,
    going_on,
    going_under,
    path_to,
    rank_of,
)
from workers.bots.network import Facts


class Rivals(NamedTuple):
    number: int
    lead: int
    """The seat's score in this round, less the best rival's."""
    mean_lead: int
    fewest: int
    """Cards in the shortest Nertz pile."""
    nertz: int
    leader_nertz: int
    waste: int
    tops: int
    lone: int
    work: int


def rivals_of(
    seat: int,
    seats: int,
    scores: Sequence[int],
    nertz_counts: Sequence[int],
    nertz_tops: Sequence[int],
    waste_tops: Sequence[int],
    piles: Sequence[Sequence[int]],
) -> Rivals:
    leader, fewest = (seat + 1) % seats, 13
    total = nertz = waste = tops = lone = work = 0
    for step in range(1, seats):
        rival = (seat + step) % seats
        leader = rival if scores[rival] > scores[leader] else leader
        fewest = min(fewest, nertz_counts[rival])
        total += scores[seat] - scores[rival]
        nertz |= nertz_tops[rival]
        waste |= waste_tops[rival]
        for pile in piles[rival]:
            tops |= pile & -pile
            lone |= 0 if pile & pile - 1 else pile
            work |= pile
    return Rivals(
        min(seats - 1, 5),
        max(-30, min(30, scores[seat] - scores[leader])),
        max(-30, min(30, total // (seats - 1))),
        fewest,
        nertz,
        nertz_tops[leader],
        waste,
        tops,
        lone,
        work,
    )


class Forecast(NamedTuple):
    """The cards that the foundations do not take yet, by how soon the rivals may bring them on."""

    soon: int
    later: int
    far: int


def forecast_of(wanted: int, ready: int, buried: int) -> Forecast:
    """A foundation passes a card in one beat if it is `ready` to be played, in two if it is
    `buried` in a work pile, and otherwise in four.
    """
    seen = ready | buried
    first = wanted | (wanted & ready) << 4
    second = first | (first & ready | wanted & seen) << 4
    third = second | (second & ready | first & seen) << 4
    fourth = third | (third & ready | second & seen | wanted) << 4
    fifth = fourth | (fourth & ready | third & seen | first) << 4
    sixth = fifth | (fifth & ready | fourth & seen | second) << 4
    return Forecast(
        second & ~wanted & EVERY_CARD, fourth & ~second & EVERY_CARD, sixth & ~fourth & EVERY_CARD
    )


class Piles(NamedTuple):
    """A seat's work piles."""

    tops: int
    bases: int
    cards: int
    free: int
    """The tops, and the cards whose cover could move to another pile."""
    spaces: int
    heights: int
    """The mean rank of the bases, in quarters."""


def piles_of(piles: Sequence[int]) -> Piles:
    tops = bases = cards = spaces = heights = 0
    for pile in piles:
        if pile:
            base = pile & ~going_on(pile)
            tops, bases, cards = tops | pile & -pile, bases | base, cards | pile
            heights += rank_of(base)
        else:
            spaces += 1
    free = cards & going_under(going_on(tops)) | tops
    return Piles(tops, bases, cards, free, spaces, 4 * heights // len(piles))


def making_space(piles: Sequence[int], tops: int, wanted: int, ready: int, live: int) -> Facts:
    """How near the piles are to going: onto the foundations, or onto each other."""
    waits = clearing = easiest = speed = joining = far_joining = stranded = 0
    for pile in piles:
        if pile:
            waits += 6 // (1 + cards_before(pile & -pile, wanted))
            path, size = path_to(pile, wanted) & ~pile, pile.bit_count()
            ease = 48 // (1 + size + path.bit_count())
            clearing, easiest = clearing + ease, max(easiest, ease)
            speed += pace(path, ready, size)
            odds = nearness(pile & ~going_on(pile), tops, live)
            joining += min(odds, 32)
            far_joining += odds if odds < 32 else 0
            stranded += odds == 0
    return waits, clearing // 2, easiest, speed // 2, joining // 2, far_joining // 2, stranded


def pace(path: int, ready: int, moves: int) -> int:
    """How soon cards could go that wait for those of the path, and then take so many moves."""
    return 96 // (3 + moves + path.bit_count() + 3 * (path & ~ready).bit_count())


def nearness(card: int, tops: int, live: int) -> int:
    """64 if it goes on one of the tops, and less for each of the `live` cards that it waits for."""
    odds, above = 64, going_under(card)
    while odds and not above & tops:
        odds, above = odds * (above & live).bit_count() // 4, going_under(above)
    return odds


def cleared(piles: Sequence[int], wanted: int) -> tuple[int, int, int, int]:
    """If the work piles gave the foundations all they could: the cards that these would take
    along the way, the cards laid bare, the points, and the spaces made.
    """
    reach = wanted
    exposed = points = emptied = 0
    for _ in range(2):
        points = emptied = 0
        for pile in piles:
            rest = pile
            while rest & -rest & reach:
                reach |= (rest & -rest) << 4
                rest &= rest - 1
                exposed |= rest & -rest
                points += 1
            emptied += pile != 0 and rest == 0
        if not points:
            break
    return reach, exposed, points, emptied
