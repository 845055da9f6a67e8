"""When to take a joker from a run."""

from service.games.cards import JOKER, without
from service.games.rummy.moves import Swap
from service.table.view import View
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.plans import missing


def good_swap(view: View, hand: Hand) -> Swap | None:
    """Any that does the hand no harm. A joker is worse than the natural card only where a wild
    limit needs that card, or where no meld has room left.
    """
    swaps = (move for move in view.legal_moves if isinstance(move, Swap))
    return next((swap for swap in swaps if _is_harmless(hand, swap)), None)


def _is_harmless(hand: Hand, swap: Swap) -> bool:
    cards = (*without(hand.cards, [swap.card]), JOKER)
    if now := hand.shedding():
        then = hand.shedding_of(cards)
        return then is not None and len(then.deadwood) <= len(now.deadwood)
    return missing(cards, hand.goal) <= missing(hand.cards, hand.goal)
