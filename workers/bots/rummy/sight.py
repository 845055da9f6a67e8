"""All that a seat knows of a round, as the sets of bits that `facts` works on."""

from collections.abc import Iterable
from functools import lru_cache

from service.games.cards import Card
from service.games.rummy.melding import Melding
from service.games.rummy.melds import Meld
from workers.bots.rummy.bits import of_ranks
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.memory import Memory
from workers.bots.rummy.plans import BIT
from workers.bots.rummy.shedding import run_ends
from workers.bots.rummy.tallies import Copies, Openings, Sight, rivals_of

_NO_LIMIT = 10


def sight_of(hand: Hand, memory: Memory) -> Sight:
    board, contract, ruleset = hand.board, hand.contract, hand.ruleset
    buys = [_NO_LIMIT if each.buys_left is None else each.buys_left for each in board.hands]
    rivals = rivals_of(
        hand.seat,
        len(board.hands),
        [each.count for each in board.hands],
        [each.down for each in board.hands],
        buys,
        [bits_of(cards) for cards in memory.picked],
        [bits_of(cards) for cards in memory.discarded],
        contract.deal,
    )
    table = openings_of(board.melds, hand.melding)
    return Sight(
        held=copies_of(hand.cards, hand.wilds),
        unseen=_counted(memory.unseen(board, hand.seat, hand.not_held()), hand.wilds),
        buried=bits_of(memory.discards[:-1] if board.offer else memory.discards),
        rivals=rivals,
        table=table._replace(runs=table.runs | bits_of(hand.swappable())),
        sets=contract.sets,
        runs=contract.runs,
        surplus=len(hand.cards) - contract.cards,
        points=ruleset.points.total(hand.cards),
        buys=buys[hand.seat],
        buy_cards=ruleset.buy_cards,
        turns=memory.turns // len(board.hands),
    )


def bits_of(cards: Iterable[Card]) -> int:
    return sum({BIT.get(card, 0) for card in cards})


def copies_of(cards: Iterable[Card], wilds: frozenset[Card]) -> Copies:
    once = twice = thrice = wild = 0
    for card in cards:
        if card in wilds:
            wild += 1
        else:
            bit = BIT[card]
            once, twice, thrice = once | bit, twice | once & bit, thrice | twice & bit
    return Copies(once, twice, thrice, wild)


@lru_cache(maxsize=64)
def openings_of(melds: tuple[Meld, ...], melding: Melding) -> Openings:
    in_sets = [card for meld in melds if meld.kind == "set" for card in meld.cards]
    ends = [end.cards for end in run_ends(melds, melding)]
    runs = [bits_of(cards[depth] for cards in ends if len(cards) > depth) for depth in range(3)]
    return Openings(of_ranks(copies_of(in_sets, melding.wilds).once), *runs)


def _counted(copies: dict[Card, int], wilds: frozenset[Card]) -> Copies:
    """A prepared position may show more copies of a card than the decks have."""
    wild = sum([max(0, copies.pop(card)) for card in wilds])
    layers = [sum([BIT[card] for card, n in copies.items() if n > more]) for more in range(3)]
    return Copies(layers[0], layers[1], layers[2], wild)
