"""Getting rid of as many cards as possible: the way down, and the order of the lay-offs."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from service.games.cards import ACE, JOKER, RANK, SUITS, Card, Pile, card_of, without
from service.games.rummy.contracts import Contract
from service.games.rummy.melding import HIGH_ACE, Melding
from service.games.rummy.melds import Meld, extended, openings
from service.games.rummy.moves import End, GoDown, LayOff
from service.games.rummy.points import Points
from service.games.rummy.search import ways_down
from service.games.tuples import put

NEARNESS = (1.0, 0.4, 0.15)
"""Of the cards that a run would take after one more, two and three."""


class Shedding(NamedTuple):
    moves: tuple[GoDown | LayOff, ...]
    deadwood: Pile
    """The cards that are left."""
    melds: tuple[Meld, ...]
    """The table afterwards."""


class RunEnd(NamedTuple):
    meld: int
    end: End
    cards: Pile
    """All that it could take, nearest first."""


def shed(
    hand: Pile, table: tuple[Meld, ...], contract: Contract | None, points: Points, melding: Melding
) -> Shedding | None:
    """`contract` is None for a seat that is down. None if the hand does not hold the contract."""
    if contract is None:
        return _lay_off(hand, table, (), points, melding)
    found = ways_down(hand, contract, points, melding)
    if not found:
        return None
    if not contract.all_out:
        # Cards that the table takes anyway are better left out, if the contract can spare them.
        unplaced = tuple(card for card in hand if card not in fitting(table, melding))
        found += ways_down(unplaced, contract, points, melding)
    ways = []
    for way in dict.fromkeys(found):
        rest = without(hand, [card for group in way.melds for card in group.cards])
        laid = tuple(Meld(0, group.kind, group.cards) for group in way.melds)
        ways.append(_lay_off(rest, table + laid, (way,), points, melding))
    return min(ways, key=lambda way: (len(way.deadwood), points.total(way.deadwood)))


@lru_cache(maxsize=64)
def fitting(melds: tuple[Meld, ...], melding: Melding) -> frozenset[Card]:
    """The natural cards that could be laid off."""
    return frozenset(
        each
        for meld in melds
        for end, card in openings(meld, melding).items()
        for each in ([card] if end else [card[0] + suit for suit in SUITS])
    )


def nearly_fitting(melds: tuple[Meld, ...], melding: Melding) -> dict[Card, float]:
    """How soon each card may fit, as the runs grow towards it."""
    nearness: dict[Card, float] = {}
    for end in run_ends(melds, melding):
        for card, amount in zip(end.cards[1:], NEARNESS, strict=False):
            nearness[card] = nearness.get(card, 0) + amount
    return nearness


def run_ends(melds: tuple[Meld, ...], melding: Melding) -> list[RunEnd]:
    ends = []
    for index, meld in enumerate(melds):
        for end, card in openings(meld, melding).items():
            if end == "low":
                ranks = range(RANK[card], melding.lowest - 1, -1)
            elif end == "high":
                ranks = range(HIGH_ACE if RANK[card] == ACE else RANK[card], HIGH_ACE + 1)
            else:
                continue
            ends.append(RunEnd(index, end, tuple(card_of(rank, card[1]) for rank in ranks)))
    return ends


def _lay_off(
    hand: Pile, melds: tuple[Meld, ...], first: tuple[GoDown, ...], points: Points, melding: Melding
) -> Shedding:
    """Runs first: a card that fits both a set and a run may open the run for another card."""
    sets = {
        card[0]: index
        for index, meld in enumerate(melds)
        if meld.kind == "set"
        for card in meld.cards
        if card not in melding.wilds
    }
    # Every wild is planned as a joker, and the costliest are played first.
    wilds = sorted((card for card in hand if card in melding.wilds), key=points.of)
    left = [JOKER if card in wilds else card for card in hand]
    ends = run_ends(melds, melding)
    moves: list[LayOff] = []
    while stretch := _best_stretch(left, ends, sets, points):
        index, cards = stretch
        end = ends[index]
        ends[index] = end._replace(cards=end.cards[len(cards) :])
        for card in cards:
            left.remove(card)
            moves.append(LayOff(card, end.meld, end.end))
    deadwood = []
    for card in sorted(left, key=lambda card: card == JOKER):
        if card == JOKER and (sets or any(end.cards for end in ends)):
            moves.append(LayOff(card, min(sets.values())) if sets else _joker_on_run(ends))
        elif card != JOKER and card[0] in sets:
            moves.append(LayOff(card, sets[card[0]]))
        else:
            deadwood.append(card)
    moves = [replace(move, card=wilds.pop()) if move.card == JOKER else move for move in moves]
    deadwood = [wilds.pop() if card == JOKER else card for card in deadwood]
    for move in moves:
        melds = put(melds, move.meld, extended(melds[move.meld], move.card, move.end))
    return Shedding((*first, *moves), tuple(deadwood), melds)


def _best_stretch(
    hand: list[Card], ends: list[RunEnd], sets: dict[str, int], points: Points
) -> tuple[int, Pile] | None:
    """Cards for one end of a run: a natural one, or else jokers that bridge to the most cards."""
    for index, end in enumerate(ends):
        if end.cards and end.cards[0] in hand:
            return index, end.cards[:1]
    jokers = hand.count(JOKER)
    bridges = []
    for index, end in enumerate(ends if jokers else ()):
        cards = tuple(card if card in hand else JOKER for card in end.cards)
        for length in range(2, len(cards) + 1):
            if (wild := cards[:length].count(JOKER)) > jokers:
                break
            freed = [card for card in cards[:length] if card != JOKER and card[0] not in sets]
            if freed and cards[length - 1] != JOKER:
                bridges.append((len(freed) / wild, points.total(freed), index, cards[:length]))
    return max(bridges)[2:] if bridges else None


def _joker_on_run(ends: list[RunEnd]) -> LayOff:
    """On the end with least room, which leaves rivals the fewest places."""
    index = min((i for i, end in enumerate(ends) if end.cards), key=lambda i: len(ends[i].cards))
    end = ends[index]
    ends[index] = end._replace(cards=end.cards[1:])
    return LayOff(JOKER, end.meld, end.end)
