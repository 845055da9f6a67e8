"""Why a move of Rummy is worth making. Each reason is checked against the hand first."""

from service.games.cards import Card
from service.games.game import Move
from service.games.rummy.moves import (
    Allow,
    Buy,
    Disallow,
    Discard,
    Draw,
    GoDown,
    LayOff,
    Pass,
    Swap,
)
from service.games.words import counted, written
from workers.bots.rummy.offers import must_grow
from workers.coach.rummy import danger
from workers.coach.rummy.situation import Situation, laid_by, melds_of


def explained(now: Situation, move: Move) -> str:
    board = now.hand.board
    match move:
        case GoDown():
            what, why = f"Go down with {melds_of(move)}", _laying(now, move)
        case LayOff(card, meld):
            what = f"Lay off {written(card)} on {written(*board.melds[meld].cards)}"
            why = _laying(now, move)
        case Swap(card, meld):
            what = f"Swap {written(card)} into {written(*board.melds[meld].cards)}"
            why = "you get the joker, which can stand for any card"
        case Discard(card):
            what, why = f"Discard {written(card)}", _discarding(now, card)
        case Buy(card) | Disallow(card):
            what, why = (
                f"{'Take' if now.hand.on_turn else 'Buy'} {written(card)}",
                _taking(now, card),
            )
        case Pass(card) | Allow(card):
            what, why = f"Let {written(card)} go", _leaving(now, card)
        case Draw("discard") if board.offer:
            card = board.offer.card
            what, why = f"Take {written(card)} from the discard pile", _taking(now, card)
        case _:
            what, why = "Draw from the main pile", "you cannot take the discard now"
            if board.offer and Draw("discard") in now.view.legal_moves:
                why = _leaving(now, board.offer.card, written(board.offer.card))
    return f"{what}: {why}."


def _laying(now: Situation, move: GoDown | LayOff) -> str:
    if not now.left_after((move,)):
        return "it empties your hand and ends the round"
    if len(now.left_after((move,))) == 1 or (now.can_go_out and move == now.plays[0]):
        return "you can then go out in this turn"
    return f"it takes {now.points(*laid_by((move,)))} points out of your hand"


def _taking(now: Situation, card: Card) -> str:
    hand = now.hand
    if hand.on_turn and now.goes_out_with(card):
        return "with it you can go out"
    if card in hand.wilds:
        return "it can stand for any card"
    if hand.wins_joker(card):
        return "you can swap it for a joker on the table"
    if now.shedding:
        then = hand.shedding(card)
        if then and len(then.deadwood) <= len(now.shedding.deadwood):
            return "you can lay it off" if hand.is_down else "you can play it with your contract"
        return "it gives you another card to choose your discard from"
    if (short := now.short((*hand.cards, card))) < now.short(hand.cards):
        return f"it leaves you {_short_of(short)}" if short else "it completes your contract"
    if must_grow(hand):
        return "the contract takes more cards than you hold"
    if hand.affinity(card, hand.cards):
        partner = max(hand.cards, key=lambda each: hand.affinity(card, [each]))
        return f"it goes with your {written(partner)}"
    if card in hand.table_takes():
        return "it fits a meld on the table, for when you are down"
    return "more cards give you more ways to the contract" if not hand.on_turn else "it is free"


def _leaving(now: Situation, card: Card, it: str = "it") -> str:
    hand = now.hand
    if now.shedding:
        then = hand.shedding(card)
        helps = then is not None and len(then.deadwood) <= len(now.shedding.deadwood)
        useless = f"you have no place to play {it}"
    else:
        helps = now.short((*hand.cards, card)) < now.short(hand.cards)
        useless = f"{it} brings your contract no nearer"
    if not helps:
        return useless
    if hand.on_turn:
        return f"{it} would help, but a hidden draw shows the others nothing"
    cards = counted(1 + now.ruleset.buy_cards, "card")
    return f"{it} would help, but a buy adds {cards} to your hand"


def _discarding(now: Situation, card: Card) -> str:
    hand = now.hand
    if len(hand.cards) == 1:
        return "it is your last card, so you go out"
    if hand.is_down:
        dead = now.shedding and card in now.shedding.deadwood
        why = "it fits no meld" if dead else "a turn must end with a discard"
    elif now.plays and not now.short_without(card):
        return "your contract stays whole, and while it is hidden nobody can lay off on it"
    elif (short := now.short_without(card)) > now.short(hand.cards):
        why = f"it leaves you {_short_of(short)}"
    elif card not in hand.wilds and not hand.affinity(card, _others(now, card)):
        why = "it goes with no other card in your hand"
    else:
        why = "you are as near to the contract without it"
    if hand.board.melds and now.points(card) == max(map(now.points, hand.cards)) > 0:
        return f"{why}, and it would cost you {now.points(card)} points"
    others = hand.naturals(hand.cards)
    if danger.is_safe(now, card) and not all(danger.is_safe(now, each) for each in others):
        return f"{why}, and it is safer than some of your cards to give away"
    return why


def _others(now: Situation, card: Card) -> list[Card]:
    cards = list(now.hand.cards)
    cards.remove(card)
    return cards


def _short_of(count: int) -> str:
    return f"{counted(count, 'card')} short of the contract"
