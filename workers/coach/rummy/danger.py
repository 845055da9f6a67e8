"""What a discard would give a rival, going by what lies on the table and what they took face up."""

from typing import NamedTuple

from service.games.cards import Card, Pile
from workers.bots.rummy.shedding import fitting
from workers.coach.rummy.situation import PARTNERS, Situation


class Want(NamedTuple):
    rival: int
    taken: Pile
    """The cards that they took face up, and that it would go with."""


def next_can_lay_off(now: Situation, card: Card) -> bool:
    """Only the next seat counts: any other would have to buy it, and so gain cards."""
    hand, rival = now.hand, now.hand.rivals.get(now.next_seat)
    if not rival or not rival.down or now.ruleset.once_down == "no_discards":
        return False
    melds = hand.board.melds
    takes = fitting(melds, hand.melding)
    return card in takes or (card in hand.wilds and bool(takes))


def wanted(now: Situation, card: Card) -> Want | None:
    """The next seat can have it for nothing. Any other must buy it, so there it takes two signs."""
    for want in _wants(now, card):
        may_buy = now.hand.rivals[want.rival].buys_left != 0
        if want.rival == now.next_seat or (may_buy and len(want.taken) > 1):
            return want
    return None


def next_can_play(now: Situation, card: Card) -> bool:
    """A card that it can swap in is as good to the next seat as the joker that it gets."""
    rival = now.hand.rivals.get(now.next_seat)
    if not rival or (rival.down and now.ruleset.once_down == "no_discards"):
        return False
    may_swap = now.ruleset.swap in ("any_time", "once_down" if rival.down else "before_down")
    return next_can_lay_off(now, card) or (may_swap and card in now.hand.swappable())


def is_safe(now: Situation, card: Card) -> bool:
    return not (card in now.hand.wilds or next_can_play(now, card) or _wants(now, card))


def _wants(now: Situation, card: Card) -> list[Want]:
    """Of the rivals who are not down, in the order of play."""
    rivals, seats = now.hand.rivals, len(now.hand.board.hands)
    return [
        Want(rival, taken)
        for rival in sorted(rivals, key=lambda seat: (seat - now.next_seat) % seats)
        if not rivals[rival].down and (taken := _goes_with(now, rival, card))
    ]


def _goes_with(now: Situation, rival: int, card: Card) -> Pile:
    """A pick-up is no sign once they have let this card go, or for a set any of its rank."""
    hand, memory = now.hand, now.memory
    if card in hand.wilds:
        return ()
    picked = [
        each
        for each in memory.picked[rival]
        if each not in hand.wilds and card not in memory.discarded_since(rival, each)
    ]
    of_rank = tuple(
        each
        for each in picked
        if each[0] == card[0]
        and all(other[0] != card[0] for other in memory.discarded_since(rival, each))
    )
    if hand.contract.sets and of_rank:
        return of_rank
    if card in memory.picked[rival]:
        return ()
    near = (
        each for each in picked if each[0] != card[0] and hand.affinity(card, [each]) >= PARTNERS
    )
    return tuple(dict.fromkeys(near))
