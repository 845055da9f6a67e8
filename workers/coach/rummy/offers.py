"""Cards on offer that were bought for nothing, or that were too good to leave."""

from service.games.cards import JOKER, Card
from service.games.rummy.moves import Allow, Draw, Pass
from service.games.words import counted, written
from workers.coach.coach import Mistake
from workers.coach.rummy.situation import ALL_BUT_OUT, PARTNERS, Situation


def wasted_buy(now: Situation, card: Card) -> Mistake | None:
    hand = now.hand
    better = next((m for m in now.view.legal_moves if isinstance(m, Pass | Allow)), None)
    if hand.on_turn or not better or card in hand.wilds or hand.wins_joker(card):
        return None
    if now.shedding:
        then = hand.shedding(card)
        if now.could_play(card) and not (hand.is_down and now.ruleset.buy_cards > 1):
            return None
        if then and len(then.deadwood) < len(now.shedding.deadwood):
            return None
        why = "when already down" if hand.is_down else "with the contract already in hand"
    elif _could_help(now, card):
        return None
    elif hand.affinity(card, hand.cards):
        why = "which brought the contract no nearer"
    else:
        why = "which went with no card in the hand"
    cards = counted(1 + now.ruleset.buy_cards, "more card")
    text = f"asked to buy {written(card)}, {why}, at the price of {cards} to get rid of"
    for_more_cards = not now.shedding
    return Mistake("wasted_buy", "slip", better, text, now.memory.turns, for_more_cards)


def card_left(now: Situation, card: Card) -> Mistake | None:
    """On turn, where taking it costs nothing."""
    hand, take = now.hand, Draw("discard")
    if take not in now.view.legal_moves:
        return None
    if now.goes_out_with(card):
        if now.shedding and not now.shedding.deadwood:
            return None  # Any card would do.
        why = "was enough to go out"
    elif now.shedding or now.short((*hand.cards, card)) >= now.short(hand.cards):
        return None
    elif hand.shedding(card):
        why = "completed the contract"
    elif card in hand.wilds and not _comes_too_late(now, card):
        why = "can stand for any card"
    else:
        return None
    what = "a joker" if card == JOKER else written(card)
    text = f"left {what} on the discard pile, though it was free to take and {why}"
    return Mistake("missed_take", "blunder", take, text, now.memory.turns)


def _comes_too_late(now: Situation, wild: Card) -> bool:
    """Of one that completes no contract: a rival may go out while it is still in the hand."""
    return now.nearest_out(ALL_BUT_OUT) is not None and now.is_costliest(wild)


def _could_help(now: Situation, card: Card) -> bool:
    """A hand that is too small for its contract needs cards of any kind."""
    hand = now.hand
    return (
        len(hand.cards) < hand.contract.cards
        or hand.affinity(card, hand.cards) >= PARTNERS
        or card in hand.table_takes()
        or now.short((*hand.cards, card)) < now.short(hand.cards)
    )
