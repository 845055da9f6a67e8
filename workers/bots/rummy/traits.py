"""What speaks for and against each choice of an expert. `weights.py` says how much."""

from collections.abc import Iterator
from enum import Enum, auto
from math import log

from service.games.cards import JOKER, Card
from service.games.rummy.contracts import Contract
from workers.bots.rummy.hand import Hand, breadth
from workers.bots.rummy.plans import BIT, missing
from workers.bots.rummy.reading import Reading
from workers.bots.rummy.shedding import Shedding, fitting, nearly_fitting


class Trait(Enum):
    """*Near* and *far* are from the contract, and *pressure* is a rival that is about to go out."""

    TAKE = auto()
    TAKE_HELPS = auto()
    TAKE_GAIN = auto()
    TAKE_GAIN_WHEN_NEAR = auto()
    TAKE_POINTS = auto()
    TAKE_POINTS_UNDER_PRESSURE = auto()

    BUY_IN_ROUND_1 = auto()
    BUY_IN_ROUND_2 = auto()
    BUY_IN_ROUND_3 = auto()
    BUY_IN_ROUND_4 = auto()
    BUY_IN_ROUND_5 = auto()
    BUY_IN_ROUND_6 = auto()
    BUY_IN_ROUND_7 = auto()
    BUY_HELPS = auto()
    BUY_GAIN = auto()
    BUY_POINTS = auto()
    BUY_UNDER_PRESSURE = auto()
    BUY_WHEN_FAR_UNDER_PRESSURE = auto()
    LAST_BUY = auto()
    LAST_BUY_WHEN_FAR = auto()

    PROSPECTS_KEPT = auto()
    SPARE = auto()
    OUTS = auto()
    OUTS_ARE_HIGH = auto()
    OUTS_FIT_TABLE = auto()
    OUTS_ARE_SPURNED = auto()
    COMPANY = auto()
    LENGTHENS_SET = auto()
    RANK_UNSEEN = auto()
    POINTS = auto()
    POINTS_WHEN_FAR = auto()
    POINTS_UNDER_PRESSURE = auto()
    POINTS_WHEN_FAR_UNDER_PRESSURE = auto()
    POINTS_WHEN_LATE = auto()
    POINTS_WITH_JOKERS = auto()
    FITS = auto()
    FITS_WHEN_NEAR = auto()
    FITS_FOR_NEXT = auto()
    FITS_FOR_NEXT_GOING_OUT = auto()
    FEEDS_NEXT = auto()
    SPURNED_BY_NEXT = auto()
    FEEDS_BUYER = auto()

    DEAD_POINTS = auto()
    DEAD_POINTS_UNDER_PRESSURE = auto()
    DEAD_NEARLY_FITS = auto()
    DEAD_COLLECTED = auto()
    DEAD_RANK_UNSEEN = auto()
    DEAD_FEEDS_NEXT = auto()
    DEAD_SPURNED_BY_NEXT = auto()

    WAIT = auto()
    WAIT_ON_COLLECTOR = auto()
    WAIT_ON_COLLECTOR_LATE = auto()
    WAIT_WITH_BIG_CONTRACT = auto()
    WAIT_ON_ONE_CARD = auto()
    WAIT_ON_ITS_CHANCE = auto()
    WAIT_ON_TWO_CARDS = auto()
    WAIT_ON_MORE_CARDS = auto()


Traits = Iterator[tuple[Trait, float]]
_BUY_FOR_CONTRACT = {
    (2, 0): Trait.BUY_IN_ROUND_1,
    (1, 1): Trait.BUY_IN_ROUND_2,
    (0, 2): Trait.BUY_IN_ROUND_3,
    (3, 0): Trait.BUY_IN_ROUND_4,
    (2, 1): Trait.BUY_IN_ROUND_5,
    (1, 2): Trait.BUY_IN_ROUND_6,
    (0, 3): Trait.BUY_IN_ROUND_7,
}


def of_taking(hand: Hand, reading: Reading, card: Card) -> Traits:
    """Having the card on offer, against letting it go. The seat does not hold its contract."""
    contract, short = hand.contract, max(1, missing(hand.cards, hand.contract))
    now, then = (
        sum(odds for odds, _ in reading.prospects(cards))
        for cards in (hand.cards, (*hand.cards, card))
    )
    gain, helps, tens = log(then / now), hand.is_helped_by(card), hand.tens(card)
    if hand.on_turn:
        yield Trait.TAKE, 1
        yield Trait.TAKE_HELPS, helps
        yield Trait.TAKE_GAIN, gain
        yield Trait.TAKE_GAIN_WHEN_NEAR, gain / short
        yield Trait.TAKE_POINTS, tens
        yield Trait.TAKE_POINTS_UNDER_PRESSURE, tens * reading.pressure
        return
    is_last = hand.board.hands[hand.seat].buys_left == 1
    yield _buy_for(contract), 1
    yield Trait.BUY_HELPS, helps
    yield Trait.BUY_GAIN, gain
    yield Trait.BUY_POINTS, tens
    yield Trait.BUY_UNDER_PRESSURE, reading.pressure
    yield Trait.BUY_WHEN_FAR_UNDER_PRESSURE, (short - 1) * reading.pressure
    yield Trait.LAST_BUY, is_last
    yield Trait.LAST_BUY_WHEN_FAR, is_last * short / 3


def of_discards(hand: Hand, reading: Reading, cards: list[Card], turns: float) -> list[Traits]:
    """Each of these discards, for a seat that does not hold its contract."""
    prospects, short = reading.prospects(hand.cards), max(1, missing(hand.cards, hand.contract))
    total, fits = sum(odds for odds, _ in prospects), fitting(hand.board.melds)
    follower = hand.rivals[reading.next]

    def of_discard(card: Card) -> Traits:
        bit, tens = BIT[card], hand.tens(card)
        kept = sum([odds for odds, spare in prospects if spare & bit]) / total
        yield Trait.PROSPECTS_KEPT, log(kept + (1 - kept) * reading.odds(card))
        yield from _of_outs(hand, reading, card)
        yield Trait.COMPANY, hand.company(card)
        yield Trait.LENGTHENS_SET, hand.lengthens_set(card)
        yield Trait.RANK_UNSEEN, bool(hand.contract.sets) * reading.unseen_of_rank(card[0]) / 4
        yield Trait.POINTS, tens
        yield Trait.POINTS_WHEN_FAR, tens * short / 3
        yield Trait.POINTS_UNDER_PRESSURE, tens * reading.pressure
        yield Trait.POINTS_WHEN_FAR_UNDER_PRESSURE, tens * short * reading.pressure
        yield Trait.POINTS_WHEN_LATE, tens * turns / 10
        yield Trait.POINTS_WITH_JOKERS, tens * hand.cards.count(JOKER)
        if card in fits:
            yield Trait.FITS, 1
            yield Trait.FITS_WHEN_NEAR, 1 / short
            yield Trait.FITS_FOR_NEXT, follower.down
            yield Trait.FITS_FOR_NEXT_GOING_OUT, follower.down / follower.count
        for seat in reading.collecting:
            if seat == reading.next:
                yield Trait.FEEDS_NEXT, reading.danger(seat, card)
                yield Trait.SPURNED_BY_NEXT, reading.spurned(seat, card)
            elif hand.rivals[seat].buys_left:
                yield Trait.FEEDS_BUYER, reading.danger(seat, card)

    return [of_discard(card) for card in cards]


def of_dead_card(hand: Hand, reading: Reading, shedding: Shedding, card: Card) -> Traits:
    """Discarding a card that neither the contract nor the table takes yet."""
    yield Trait.DEAD_POINTS, hand.tens(card)
    yield Trait.DEAD_POINTS_UNDER_PRESSURE, hand.tens(card) * reading.pressure
    yield Trait.DEAD_NEARLY_FITS, nearly_fitting(shedding.melds).get(card, 0)
    yield Trait.DEAD_COLLECTED, reading.collected(card)
    if hand.contract.sets and reading.collecting:
        yield Trait.DEAD_RANK_UNSEEN, reading.unseen_of_rank(card[0]) / 4
    if reading.next in reading.collecting:
        yield Trait.DEAD_FEEDS_NEXT, reading.danger(reading.next, card)
        yield Trait.DEAD_SPURNED_BY_NEXT, reading.spurned(reading.next, card)


def of_waiting(hand: Hand, reading: Reading, turns: float) -> Traits:
    """Keeping a contract in the hand, where no rival can lay off on it, against going down."""
    contract, collecting = hand.contract, len(reading.collecting)
    counts = [rival.count for rival in hand.rivals.values() if rival.down]
    yield Trait.WAIT, 1
    yield Trait.WAIT_ON_COLLECTOR, collecting
    yield Trait.WAIT_ON_COLLECTOR_LATE, collecting * turns / 5
    yield Trait.WAIT_WITH_BIG_CONTRACT, collecting * (contract.cards - 6) / 3
    yield Trait.WAIT_ON_ONE_CARD, counts.count(1)
    yield (
        Trait.WAIT_ON_ITS_CHANCE,
        counts.count(1) * 5 * reading.chance_of(fitting(hand.board.melds)),
    )
    yield Trait.WAIT_ON_TWO_CARDS, counts.count(2)
    yield Trait.WAIT_ON_MORE_CARDS, sum(count > 2 for count in counts)


def _buy_for(contract: Contract) -> Trait:
    """Weights exist for the printed contracts. Any other borrows those of the nearest."""
    sets, runs = contract.sets, contract.runs
    nearest = min(_BUY_FOR_CONTRACT, key=lambda each: abs(each[0] - sets) + abs(each[1] - runs))
    return _BUY_FOR_CONTRACT[nearest]


def _of_outs(hand: Hand, reading: Reading, card: Card) -> Traits:
    """Most cards come from rivals' discards, so an out is better if rivals would let it go."""
    outs = hand.outs_without(card)
    if outs is None:
        return
    yield Trait.SPARE, 1
    yield Trait.OUTS, breadth(outs, reading.unseen)
    total, fits = 1 + sum([reading.unseen[out] for out in outs]), fitting(hand.board.melds)
    shares = [(out, reading.unseen[out] / total) for out in outs if out != JOKER]
    yield Trait.OUTS_ARE_HIGH, sum([share * hand.tens(out) for out, share in shares])
    yield Trait.OUTS_FIT_TABLE, sum([share for out, share in shares if out in fits])
    yield Trait.OUTS_ARE_SPURNED, sum([share * reading.unwanted(out) for out, share in shares])
