"""Sets and runs (rules 1 to 4), and what can be laid off on them (rule 7) or swapped into them."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from service.games.cards import ACE, JOKER, RANK, SUITS, Card, Pile, card_of
from service.games.errors import Refusal
from service.games.rummy.melding import HIGH_ACE, Melding
from service.games.rummy.moves import End, Kind, RummyError
from service.games.tuples import put
from service.games.words import counted


class Meld(Struct, frozen=True):
    """A valid set or run on the table. A run's cards are in order, low to high."""

    owner: int
    kind: Kind
    cards: Pile


def meld_of(owner: int, kind: Kind, cards: Pile, fewest: int, melding: Melding) -> Meld:
    """The meld that these cards make. Raises `Refusal` if they make none, or are too few."""
    written = " ".join(cards)
    if len(cards) < fewest:
        raise Refusal(
            RummyError.MELD_TOO_SHORT,
            f"A {kind} needs at least {counted(fewest, 'card')}; "
            f"this one has {counted(len(cards), 'card')}.",
        )
    naturals = _naturals(cards, melding)
    if not naturals:
        wild = "neither a joker nor a two" if melding.wild_twos else "no joker"
        raise Refusal(
            RummyError.MELD_NEEDS_NATURAL, f"A meld needs at least one card that is {wild}."
        )
    if kind == "set":
        if len({RANK[card] for card in naturals}) > 1:
            raise Refusal(
                RummyError.SET_MIXES_RANKS, f"{written} is no set: a set is all of one rank."
            )
        return Meld(owner, kind, cards)
    if len({card[1] for card in naturals}) > 1:
        raise Refusal(RummyError.RUN_MIXES_SUITS, f"{written} is no run: a run is all of one suit.")
    return Meld(owner, kind, _in_order(cards, melding))


@cache
def run_windows(size: int, melding: Melding) -> list[Pile]:
    """The cards that every run of this size stands for. A wild two is among them, by its place."""
    lows = range(melding.lowest, HIGH_ACE - size + 2)
    return [tuple(card_of(low + n, suit) for n in range(size)) for suit in SUITS for low in lows]


def span(run: Meld, melding: Melding) -> tuple[str, range]:
    """A run's suit, and the ranks that its cards stand for, from 1 to 14."""
    natural = _naturals(run.cards, melding)[0]
    depth = run.cards.index(natural)
    low = (HIGH_ACE if RANK[natural] == ACE and depth else RANK[natural]) - depth
    return natural[1], range(low, low + len(run.cards))


def openings(meld: Meld, melding: Melding) -> dict[End | None, Card]:
    """The card for each place where the meld can grow. On a set any suit will do."""
    if meld.kind == "set":
        return {None: _naturals(meld.cards, melding)[0]}
    suit, ranks = span(meld, melding)
    ends: dict[End, int] = {"low": ranks.start - 1, "high": ranks.stop}
    lowest = melding.lowest
    return {end: card_of(rank, suit) for end, rank in ends.items() if lowest <= rank <= HIGH_ACE}


def places(meld: Meld, card: Card, melding: Melding) -> list[End | None]:
    """Where the card can be laid off: on ends of a run, or None for a set."""
    wild = card in melding.wilds
    return [
        end
        for end, needed in openings(meld, melding).items()
        if wild or card == needed or (end is None and RANK[card] == RANK[needed])
    ]


def extended(meld: Meld, card: Card, end: End | None) -> Meld:
    return replace(meld, cards=(card, *meld.cards) if end == "low" else (*meld.cards, card))


def swaps(meld: Meld, melding: Melding) -> dict[Card, int]:
    """Each natural card that a joker stands for in a run, and the lowest such joker's index."""
    if meld.kind == "set" or JOKER not in meld.cards:
        return {}
    suit, ranks = span(meld, melding)
    found: dict[Card, int] = {}
    for index, (card, rank) in enumerate(zip(meld.cards, ranks, strict=True)):
        if card == JOKER and card_of(rank, suit) not in melding.wilds:
            found.setdefault(card_of(rank, suit), index)
    return found


def swapped(run: Meld, card: Card, melding: Melding) -> Meld:
    return replace(run, cards=put(run.cards, swaps(run, melding)[card], card))


def _naturals(cards: Pile, melding: Melding) -> list[Card]:
    wilds = melding.wilds
    return [card for card in cards if card not in wilds]


def _in_order(cards: Pile, melding: Melding) -> Pile:
    orders = _run_orders(cards, melding)
    if cards in orders:
        return cards
    if len(orders) == 1:
        return orders.pop()
    if orders:
        first, second = (" ".join(order) for order in sorted(orders)[:2])
        raise Refusal(
            RummyError.RUN_AMBIGUOUS,
            f"Write the run from low to high: these cards could be {first} or {second}.",
        )
    ends = (
        "with an Ace high or low but never between King and 2"
        if melding.lowest == ACE
        else f"from no lower than the {melding.lowest} to no higher than the Ace"
    )
    raise Refusal(
        RummyError.RUN_NOT_IN_SEQUENCE,
        f"{' '.join(cards)} is no run: its ranks must follow each other, {ends}.",
    )


def _run_orders(cards: Pile, melding: Melding) -> set[Pile]:
    """Every order in which cards of one suit are a run. Wilds fill the gaps as they are written."""
    naturals = _naturals(cards, melding)
    wilds = [card for card in cards if card not in naturals]
    orders = set()
    for low in range(melding.lowest, HIGH_ACE - len(cards) + 2):
        slots = [card_of(low + step, naturals[0][1]) for step in range(len(cards))]
        # In a run from Ace to Ace a single Ace fits either end, so fill from both sides.
        for direction in (1, -1):
            left = list(naturals)
            order = [left.pop(left.index(s)) if s in left else None for s in slots[::direction]]
            if not left:
                fillers = iter(wilds)
                orders.add(tuple(card or next(fillers) for card in order[::direction]))
    return orders
