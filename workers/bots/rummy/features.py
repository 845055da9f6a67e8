"""What speaks for and against each choice of an expert. `weights.py` says how much."""

from collections.abc import Iterator
from enum import Enum, auto
from math import log

from service.games.cards import Card
from service.games.rummy.contracts import PRINTED_SIZE, Contract
from workers.bots.rummy.hand import Hand, log_outs
from workers.bots.rummy.inference import Inference
from workers.bots.rummy.plans import BIT, missing
from workers.bots.rummy.shedding import Shedding, nearly_fitting


class Feature(Enum):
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
    BUY_WITH_FEWER_CARDS = auto()
    BUY_FOR_LONG_CONTRACT = auto()
    LAST_BUY = auto()
    LAST_BUY_WHEN_FAR = auto()

    PROSPECTS_KEPT = auto()
    SPARE = auto()
    OUTS = auto()
    OUTS_ARE_HIGH = auto()
    OUTS_FIT_TABLE = auto()
    OUTS_ARE_REJECTED = auto()
    HAND_AFFINITY = auto()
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
    REJECTED_BY_NEXT = auto()
    FEEDS_BUYER = auto()

    DEADWOOD_POINTS = auto()
    DEADWOOD_POINTS_UNDER_PRESSURE = auto()
    DEADWOOD_NEARLY_FITS = auto()
    DEADWOOD_COLLECTED = auto()
    DEADWOOD_RANK_UNSEEN = auto()
    DEADWOOD_FEEDS_NEXT = auto()
    DEADWOOD_REJECTED_BY_NEXT = auto()

    WAIT = auto()
    WAIT_ON_COLLECTOR = auto()
    WAIT_ON_COLLECTOR_LATE = auto()
    WAIT_WITH_BIG_CONTRACT = auto()
    WAIT_ON_ONE_CARD = auto()
    WAIT_ON_ITS_CHANCE = auto()
    WAIT_ON_TWO_CARDS = auto()
    WAIT_ON_MORE_CARDS = auto()


Features = Iterator[tuple[Feature, float]]
_PRINTED_BUY_CARDS = 2
_BUY_FOR_CONTRACT = {
    (2, 0): Feature.BUY_IN_ROUND_1,
    (1, 1): Feature.BUY_IN_ROUND_2,
    (0, 2): Feature.BUY_IN_ROUND_3,
    (3, 0): Feature.BUY_IN_ROUND_4,
    (2, 1): Feature.BUY_IN_ROUND_5,
    (1, 2): Feature.BUY_IN_ROUND_6,
    (0, 3): Feature.BUY_IN_ROUND_7,
}


def of_taking(hand: Hand, inference: Inference, card: Card) -> Features:
    """Having the card on offer, against letting it go. The seat does not hold its contract."""
    contract, short = hand.contract, max(1, missing(hand.cards, hand.goal))
    now, then = (
        sum(odds for odds, _ in inference.prospects(cards))
        for cards in (hand.cards, (*hand.cards, card))
    )
    gain, helps, cost = log(then / now), hand.is_helped_by(card), hand.cost(card)
    if hand.on_turn:
        yield Feature.TAKE, 1
        yield Feature.TAKE_HELPS, helps
        yield Feature.TAKE_GAIN, gain
        yield Feature.TAKE_GAIN_WHEN_NEAR, gain / short
        yield Feature.TAKE_POINTS, cost
        yield Feature.TAKE_POINTS_UNDER_PRESSURE, cost * inference.pressure
        return
    is_last = hand.board.hands[hand.seat].buys_left == 1
    yield _buy_for(contract), 1
    yield Feature.BUY_HELPS, helps
    yield Feature.BUY_GAIN, gain
    yield Feature.BUY_POINTS, cost
    yield Feature.BUY_UNDER_PRESSURE, inference.pressure
    yield Feature.BUY_WHEN_FAR_UNDER_PRESSURE, (short - 1) * inference.pressure
    yield Feature.BUY_WITH_FEWER_CARDS, helps * (_PRINTED_BUY_CARDS - hand.ruleset.buy_cards)
    yield Feature.BUY_FOR_LONG_CONTRACT, helps and contract.cards > contract.deal + 1
    yield Feature.LAST_BUY, is_last
    yield Feature.LAST_BUY_WHEN_FAR, is_last * short / 3


def of_discards(
    hand: Hand, inference: Inference, cards: list[Card], turns: float
) -> list[Features]:
    """Each of these discards, for a seat that does not hold its contract."""
    prospects, short = inference.prospects(hand.cards), max(1, missing(hand.cards, hand.goal))
    total, fits = sum(odds for odds, _ in prospects), hand.table_takes()
    follower = hand.rivals[inference.next]

    def of_discard(card: Card) -> Features:
        bit, cost = BIT[card], hand.cost(card)
        kept = sum([odds for odds, spare in prospects if spare & bit]) / total
        yield Feature.PROSPECTS_KEPT, log(kept + (1 - kept) * inference.odds(card))
        yield from _of_outs(hand, inference, card)
        yield Feature.HAND_AFFINITY, hand.hand_affinity(card)
        yield Feature.LENGTHENS_SET, hand.lengthens_set(card)
        yield Feature.RANK_UNSEEN, bool(hand.contract.sets) * inference.unseen_of_rank(card[0]) / 4
        yield Feature.POINTS, cost
        yield Feature.POINTS_WHEN_FAR, cost * short / 3
        yield Feature.POINTS_UNDER_PRESSURE, cost * inference.pressure
        yield Feature.POINTS_WHEN_FAR_UNDER_PRESSURE, cost * short * inference.pressure
        yield Feature.POINTS_WHEN_LATE, cost * turns / 10
        yield Feature.POINTS_WITH_JOKERS, cost * hand.wild_count()
        if card in fits:
            yield Feature.FITS, 1
            yield Feature.FITS_WHEN_NEAR, 1 / short
            yield Feature.FITS_FOR_NEXT, follower.down
            yield Feature.FITS_FOR_NEXT_GOING_OUT, follower.down / follower.count
        for seat in inference.collecting:
            if seat == inference.next:
                yield Feature.FEEDS_NEXT, inference.danger(seat, card)
                yield Feature.REJECTED_BY_NEXT, inference.rejected(seat, card)
            elif hand.rivals[seat].buys_left != 0:
                yield Feature.FEEDS_BUYER, inference.danger(seat, card)

    return [of_discard(card) for card in cards]


def of_deadwood(hand: Hand, inference: Inference, shedding: Shedding, card: Card) -> Features:
    """Discarding a card that neither the contract nor the table takes yet."""
    yield Feature.DEADWOOD_POINTS, hand.cost(card)
    yield Feature.DEADWOOD_POINTS_UNDER_PRESSURE, hand.cost(card) * inference.pressure
    yield Feature.DEADWOOD_NEARLY_FITS, nearly_fitting(shedding.melds, hand.melding).get(card, 0)
    yield Feature.DEADWOOD_COLLECTED, inference.collected(card)
    if hand.contract.sets and inference.collecting:
        yield Feature.DEADWOOD_RANK_UNSEEN, inference.unseen_of_rank(card[0]) / 4
    if inference.next in inference.collecting:
        yield Feature.DEADWOOD_FEEDS_NEXT, inference.danger(inference.next, card)
        yield Feature.DEADWOOD_REJECTED_BY_NEXT, inference.rejected(inference.next, card)


def of_waiting(hand: Hand, inference: Inference, turns: float) -> Features:
    """Keeping a contract in the hand, where no rival can lay off on it, against going down."""
    contract, collecting = hand.contract, len(inference.collecting)
    counts = [rival.count for rival in hand.rivals.values() if rival.down]
    yield Feature.WAIT, 1
    yield Feature.WAIT_ON_COLLECTOR, collecting
    yield Feature.WAIT_ON_COLLECTOR_LATE, collecting * turns / 5
    yield Feature.WAIT_WITH_BIG_CONTRACT, collecting * (contract.cards - 6) / 3
    yield Feature.WAIT_ON_ONE_CARD, counts.count(1)
    yield (
        Feature.WAIT_ON_ITS_CHANCE,
        counts.count(1) * 5 * inference.chance_of(hand.table_takes()),
    )
    yield Feature.WAIT_ON_TWO_CARDS, counts.count(2)
    yield Feature.WAIT_ON_MORE_CARDS, sum(count > 2 for count in counts)


def _buy_for(contract: Contract) -> Feature:
    """Weights exist for the printed contracts. Any other borrows those of the nearest."""
    sets, runs = (
        sum(contract.set_sizes) / PRINTED_SIZE["set"],
        sum(contract.run_sizes) / PRINTED_SIZE["run"],
    )
    nearest = min(_BUY_FOR_CONTRACT, key=lambda each: abs(each[0] - sets) + abs(each[1] - runs))
    return _BUY_FOR_CONTRACT[nearest]


def _of_outs(hand: Hand, inference: Inference, card: Card) -> Features:
    """Most cards come from rivals' discards, so an out is better if rivals would let it go."""
    outs = hand.outs_without(card)
    if outs is None:
        return
    yield Feature.SPARE, 1
    yield Feature.OUTS, log_outs(outs, inference.unseen)
    total, fits = 1 + sum([inference.unseen[out] for out in outs]), hand.table_takes()
    shares = [(out, inference.unseen[out] / total) for out in outs if out not in hand.wilds]
    yield Feature.OUTS_ARE_HIGH, sum([share * hand.cost(out) for out, share in shares])
    yield Feature.OUTS_FIT_TABLE, sum([share for out, share in shares if out in fits])
    yield Feature.OUTS_ARE_REJECTED, sum([share * inference.unwanted(out) for out, share in shares])
