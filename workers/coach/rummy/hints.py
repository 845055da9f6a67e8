"""Why a move of Rummy is worth making. Each reason is checked against the hand first."""

from service.games.cards import Card, without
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
from workers.bots.rummy.shedding import fitting
from workers.coach.rummy import danger
from workers.coach.rummy.situation import PARTNERS, Situation, laid_by, melds_of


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
    return f"it takes {counted(now.points(*laid_by((move,))), 'point')} out of your hand"


def _taking(now: Situation, card: Card) -> str:
    hand = now.hand
    if hand.on_turn and now.goes_out_with(card):
        return "with it you can go out"
    if card in hand.wilds:
        return "it can stand for any card"
    if hand.wins_joker(card):
        return "you can swap it for a joker on the table"
    if now.could_play(card):
        return "you can lay it off" if hand.is_down else "you can play it with your contract"
    if now.shedding:
        return _cheaper(now, card) or "you have no place for it yet, but you know what you get"
    if (short := now.short_with(card)) < now.short(hand.cards):
        return f"it leaves you {_short_of(short)}" if short else "it completes your contract"
    return _may_help(now, card)


def _may_help(now: Situation, card: Card) -> str:
    """Of a card that brings the contract no nearer."""
    hand = now.hand
    if must_grow(hand):
        return "the contract takes more cards than you hold"
    partner = max(hand.cards, key=lambda each: hand.affinity(card, [each]))
    affinity = hand.affinity(card, [partner])
    how = "goes" if affinity >= PARTNERS else "could share a run"
    goes = f"it {how} with your {written(partner)}"
    if affinity and now.is_second_way(card):
        return f"{goes}, and gives you another way to the contract"
    if affinity >= PARTNERS:
        return goes
    if card in hand.table_takes():
        return "it fits a meld on the table, for when you are down"
    if cheaper := _cheaper(now, card):
        return cheaper
    if affinity:
        return goes
    if hand.on_turn:
        return "it brings your contract no nearer, but you know what you get"
    return "more cards give you more ways to the contract"


def _cheaper(now: Situation, card: Card) -> str | None:
    dearest = max(now.spare(), key=now.points, default=card)
    if not now.hand.on_turn or now.points(dearest) <= now.points(card):
        return None
    return (
        f"it counts {counted(now.points(card), 'point')} against you, "
        f"and you can give up {written(dearest)}, "
        f"which counts {counted(now.points(dearest), 'point')}"
    )


def _leaving(now: Situation, card: Card, it: str = "it") -> str:
    hand = now.hand
    if now.shedding:
        helps, useless = now.could_play(card), f"you have no place to play {it}"
    else:
        helps = now.short((*hand.cards, card)) < now.short(hand.cards)
        useless = f"{it} brings your contract no nearer"
    if not helps and not hand.wins_joker(card):
        return useless
    if hand.on_turn:
        return f"{it} would help, but a hidden draw shows the others nothing"
    cards = counted(1 + now.ruleset.buy_cards, "card")
    return f"{it} would help, but a buy adds {cards} to your hand"


def _discarding(now: Situation, card: Card) -> str:
    hand = now.hand
    if len(hand.cards) == 1:
        return "it is your last card, so you go out"
    if not now.shedding and card in hand.wilds:
        return _wild_let_go(now, card)
    if not now.shedding and now.short_without(card) > now.short(hand.cards):
        return f"it sets your contract back by a card, but {_worth_a_setback(now, card)}"
    why = _spareness(now, card)
    if held := _holding_back(now, card):
        return f"{why}, and {held}"
    if hand.board.melds and now.is_costliest(card):
        return f"{why}, and it would count {counted(now.points(card), 'point')} against you"
    others = hand.naturals(hand.cards)
    if danger.is_safe(now, card) and not all(danger.is_safe(now, each) for each in others):
        return f"{why}, and it is safer than some of your cards to give away"
    return why


def _wild_let_go(now: Situation, wild: Card) -> str:
    if now.hand.surplus_wild():
        return "the limit on wild cards leaves it no place in your contract"
    if (rival := now.nearest_out()) is None:
        return "your contract could use each of your cards, and one must go"
    return (
        f"{now.names.seat(rival)} is {now.down_with(rival)} and you are "
        f"{_short_of(now.short(now.hand.cards))}, so it may well count "
        f"{counted(now.points(wild), 'point')} against you"
    )


def _worth_a_setback(now: Situation, card: Card) -> str:
    """What speaks against the cards that the contract could spare."""
    hand, spare = now.hand, now.spare()
    if not spare:
        return "so would any other" if not hand.wild_count() else "so would any natural card"
    other = min(spare, key=hand.hand_affinity)
    if hand.board.melds and now.points(card) > now.points(other):
        return f"sheds more points than {written(other)}, which you could spare"
    if other in hand.table_takes():
        return f"you keep {written(other)}, which fits a meld on the table"
    if not danger.is_safe(now, other):
        return f"you keep {written(other)}, which a rival may want"
    return f"you keep {written(other)}, which could be part of another way to it"


def _spareness(now: Situation, card: Card) -> str:
    hand = now.hand
    if hand.is_down:
        if not now.plays and now.shedding and card not in now.shedding.deadwood:
            return "you cannot lay off until your next turn"
        fits = card in hand.wilds | fitting(hand.board.melds, hand.melding) or hand.wins_joker(card)
        return "a turn must end with a discard" if fits else "it fits no meld"
    if now.plays and not now.short_without(card):
        return "your contract stays whole without it"
    if now.short_without(card) > now.short(hand.cards):
        return "a turn must end with a discard"
    if card not in hand.wilds and not hand.affinity(card, without(hand.cards, [card])):
        return "it goes with no other card in your hand"
    return "you are as near to the contract without it"


def _holding_back(now: Situation, discard: Card) -> str | None:
    """Why the turn may end with the contract unlaid."""
    if not now.plays or now.hand.is_down or now.short_without(discard):
        return None
    rival = now.nearest_out()
    who = "nobody can" if rival is None else f"{now.names.seat(rival)} cannot"
    return f"{who} lay off on melds that you keep in hand"


def _short_of(count: int) -> str:
    return f"{counted(count, 'card')} short of the contract"
