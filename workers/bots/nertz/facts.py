"""What an expert's network is told about a play. Cards are sets of `bits`.

`tuning` compiles these functions, so they use only plain numbers. Each fact fits a signed byte,
and no tuple is written with more than 30. After any change here, the weights must be fitted again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from workers.bots.nertz.bits import ACES, KINGS, cards_before, going_on, going_under, rank_of
from workers.bots.nertz.flipping import Stock, outlook_of
from workers.bots.network import Facts

NERTZ, WASTE, WORK = 0, 1, 2
_LOW_CARDS = (1 << 12) - 1
_FEW_CARDS = 4


class Rivals(NamedTuple):
    number: int
    lead: int
    """The seat's score in this round, less the best rival's."""
    mean_lead: int
    fewest: int
    """Cards in the shortest Nertz pile."""
    leader_has: int
    nertz: int
    leader_nertz: int
    last_nertz: int
    """The Nertz cards of rivals that have few left."""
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
    total = nertz = last_nertz = waste = tops = lone = work = 0
    for step in range(1, seats):
        rival = (seat + step) % seats
        leader = rival if scores[rival] > scores[leader] else leader
        fewest = min(fewest, nertz_counts[rival])
        total += scores[seat] - scores[rival]
        nertz |= nertz_tops[rival]
        last_nertz |= nertz_tops[rival] if nertz_counts[rival] <= _FEW_CARDS else 0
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
        nertz_counts[leader],
        nertz,
        nertz_tops[leader],
        last_nertz,
        waste,
        tops,
        lone,
        work,
    )


def of_table(rivals: Rivals, nertz_count: int, wanted: int, size: int, to_flip: int) -> Facts:
    return (
        nertz_count,
        12 // (1 + nertz_count),
        size,
        min(12, to_flip),
        wanted.bit_count(),
        rivals.number,
        rivals.lead,
        rivals.mean_lead,
        rivals.fewest,
        12 // (1 + rivals.fewest),
        rivals.leader_has,
        (wanted & (rivals.nertz | rivals.tops)).bit_count(),
    )


def of_play(
    card: int, source: int, lifted: int, onto: int, wanted: int, twice: int, rivals: Rivals
) -> Facts:
    """`lifted` is the card with all above it. `onto` is the work pile, or -1 for a foundation."""
    scores = onto < 0
    taken = card & ~(twice | ACES) if scores else 0
    opened = card << 4 & ~wanted if scores else 0
    nearer = opened << 4 & ~wanted
    further = (nearer << 4 | nearer << 8) & ~wanted
    covered = 0 if scores else onto & -onto
    in_play = rivals.nertz | rivals.tops | rivals.waste
    return (
        scores and source == NERTZ,
        scores and source == WASTE,
        scores and source == WORK,
        not scores and source == NERTZ,
        not scores and source == WASTE,
        not scores and source == WORK,
        onto == 0,
        rank_of(card),
        card & ACES != 0,
        lifted.bit_count(),
        0 if scores else onto.bit_count(),
        6 // (1 + cards_before(covered, wanted)) if covered else 0,
        0 if scores else 6 // (1 + cards_before(card, wanted)),
        taken != 0,
        taken & rivals.nertz != 0,
        taken & (rivals.last_nertz | rivals.leader_nertz) != 0,
        taken & (rivals.tops | rivals.waste) != 0,
        taken & rivals.lone != 0,
        opened != 0,
        opened & rivals.nertz != 0,
        opened & rivals.leader_nertz != 0,
        opened & rivals.last_nertz != 0,
        opened & rivals.tops != 0,
        opened & rivals.lone != 0,
        opened & (rivals.work | rivals.waste) != 0,
        nearer & rivals.nertz != 0,
        nearer & rivals.tops != 0,
        further & rivals.nertz != 0,
        (wanted & ~twice & ~ACES & in_play & ~card).bit_count(),
    )


def of_layout(
    piles: Sequence[int],
    wanted: int,
    nertz: int,
    unseen: int,
    order: Sequence[int],
    stock: Stock,
    in_stock: int,
    rivals: Rivals,
) -> Facts:
    """The network gets these as they are before a play, and by how much the play changes them.

    `nertz` is 0 for a card that is not yet turned up. `unseen` is what the seat has never seen,
    and `in_stock` what it knows to be in its stock or waste.
    """
    tops = bases = lone = work = spaces = heights = waits = 0
    easiest = 20
    for pile in piles:
        if pile:
            top, base = pile & -pile, pile & ~going_on(pile)
            tops, bases, work = tops | top, bases | base, work | pile
            lone |= top & base
            heights += rank_of(base)
            waits += 6 // (1 + cards_before(top, wanted))
            easiest = min(easiest, cards_before(base, wanted) + pile.bit_count())
        else:
            spaces += 1
    reach, exposed, points, emptied = _cleared(piles, wanted)
    fitting, above_bases = going_on(tops), going_under(bases)
    places, later_places = fitting | wanted, reach | going_on(exposed)
    bridges = fitting & above_bases
    # A key is a card whose play would make a place for the Nertz card.
    keys = bridges | fitting & going_under(nertz) | wanted & (nertz | lone) >> 4
    goals = (nertz | bases) & ~places
    ahead = outlook_of(order, stock, wanted, fitting, tops, keys, goals)
    ready, unknown = rivals.nertz | rivals.tops | rivals.waste, max(1, unseen.bit_count())
    soon = (wanted & ready) << 4
    soon = (soon | (soon & (ready | rivals.work | tops)) << 4) & ~wanted
    hidden = in_stock & ~ahead.shown
    about_piles = (
        spaces,
        work.bit_count(),
        fitting.bit_count(),
        (bases & fitting).bit_count(),
        (bases & going_on(exposed)).bit_count(),
        (tops & wanted).bit_count(),
        points,
        emptied,
        (work & ~tops & wanted).bit_count(),
        lone.bit_count(),
        (lone & wanted << 4).bit_count(),
        4 * heights // len(piles),
        waits,
        easiest,
        (bases & KINGS).bit_count(),
        (tops & _LOW_CARDS).bit_count(),
        bridges.bit_count(),
        32 * (unseen & fitting).bit_count() // unknown,
        32 * (unseen & wanted).bit_count() // unknown,
        32 * (unseen & later_places & ~places).bit_count() // unknown,
        (unseen & keys).bit_count(),
    )
    about_next_cards = (
        nertz & wanted != 0,
        nertz & fitting != 0,
        nertz & later_places != 0,
        12 // (1 + cards_before(nertz, wanted)) if nertz else 0,
        nertz & wanted & ready != 0,
        nertz & soon != 0,
        (bases & soon).bit_count(),
        (work & soon).bit_count(),
        ahead.top & keys != 0,
        ahead.top & wanted != 0,
        ahead.top & fitting != 0,
        ahead.top == 0,
        ahead.key // 2,
        ahead.chain // 2,
        min(60, ahead.points // 4),
        min(60, ahead.fits // 4),
        min(100, ahead.unknown // 4),
        (ahead.shown & keys).bit_count(),
        (ahead.shown & wanted << 4).bit_count(),
        (ahead.shown & soon).bit_count(),
        (ahead.shown & bridges).bit_count(),
        (ahead.shown & (going_under(nertz) | nertz >> 4)).bit_count(),
        (hidden & keys).bit_count(),
        (hidden & wanted).bit_count(),
        (in_stock & fitting).bit_count(),
        (in_stock & going_under(nertz)).bit_count(),
    )
    return about_piles + about_next_cards


def _cleared(piles: Sequence[int], wanted: int) -> tuple[int, int, int, int]:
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
