"""Sets and runs (rules 1 to 4), and what can be laid off on them (rule 7)."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from service.games.cards import ACE, JOKER, RANK, SUITS, Card, Pile, card_of
from service.games.errors import Refusal
from service.games.rummy.moves import End, Kind, RummyError
from service.games.words import counted

HIGH_ACE = 14


class Meld(Struct, frozen=True):
    """A valid set or run on the table. A run's cards are in order, low to high."""

    owner: int
    kind: Kind
    cards: Pile


def meld_of(owner: int, kind: Kind, cards: Pile, fewest: int) -> Meld:
    """The meld that these cards make. Raises `Refusal` if they make none, or are too few."""
    written = " ".join(cards)
    if len(cards) < fewest:
        raise Refusal(
            RummyError.MELD_TOO_SHORT,
            f"A {kind} needs at least {counted(fewest, 'card')}; "
            f"this one has {counted(len(cards), 'card')}.",
        )
    naturals = _naturals(cards)
    if not naturals:
        raise Refusal(
            RummyError.MELD_NEEDS_NATURAL, "A meld needs at least one card that is no joker."
        )
    if kind == "set":
        if len({RANK[card] for card in naturals}) > 1:
            raise Refusal(
                RummyError.SET_MIXES_RANKS, f"{written} is no set: a set is all of one rank."
            )
        return Meld(owner, kind, cards)
    if len({card[1] for card in naturals}) > 1:
        raise Refusal(RummyError.RUN_MIXES_SUITS, f"{written} is no run: a run is all of one suit.")
    return Meld(owner, kind, _in_order(cards))


@cache
def run_windows(size: int) -> list[Pile]:
    """Every run of this many natural cards."""
    lows = range(ACE, HIGH_ACE - size + 2)
    return [tuple(card_of(low + n, suit) for n in range(size)) for suit in SUITS for low in lows]


def openings(meld: Meld) -> dict[End | None, Card]:
    """A natural card for each place where the meld can grow. On a set any suit will do."""
    natural = _naturals(meld.cards)[0]
    if meld.kind == "set":
        return {None: natural}
    depth = meld.cards.index(natural)
    low = (HIGH_ACE if RANK[natural] == ACE and depth else RANK[natural]) - depth
    ranks: dict[End, int] = {"low": low - 1, "high": low + len(meld.cards)}
    return {
        end: card_of(rank, natural[1]) for end, rank in ranks.items() if ACE <= rank <= HIGH_ACE
    }


def places(meld: Meld, card: Card) -> list[End | None]:
    """Where the card can be laid off: on ends of a run, or None for a set."""
    return [
        end
        for end, needed in openings(meld).items()
        if card in (JOKER, needed) or (end is None and RANK[card] == RANK[needed])
    ]


def extended(meld: Meld, card: Card, end: End | None) -> Meld:
    return replace(meld, cards=(card, *meld.cards) if end == "low" else (*meld.cards, card))


def _naturals(cards: Pile) -> list[Card]:
    return [card for card in cards if card != JOKER]


def _in_order(cards: Pile) -> Pile:
    orders = _run_orders(cards)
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
    raise Refusal(
        RummyError.RUN_NOT_IN_SEQUENCE,
        f"{' '.join(cards)} is no run: its ranks must follow each other, with an Ace high or "
        "low but never between King and 2.",
    )


def _run_orders(cards: Pile) -> set[Pile]:
    """Every order in which cards of one suit are a run."""
    naturals = _naturals(cards)
    orders = set()
    for low in range(ACE, HIGH_ACE - len(cards) + 2):
        slots = [card_of(low + step, naturals[0][1]) for step in range(len(cards))]
        # In a run from Ace to Ace a single Ace fits either end, so fill from both sides.
        for direction in (1, -1):
            left, order = list(naturals), []
            for slot in slots[::direction]:
                order.append(left.pop(left.index(slot)) if slot in left else JOKER)
            if not left:
                orders.add(tuple(order[::direction]))
    return orders
