"""The offer of each discard, and who gets it (rules 10 to 14)."""

from service.games.cards import top
from service.games.errors import Refusal
from service.games.rummy.board import Board, Offer
from service.games.rummy.events import (
    Bought,
    DiscardTaken,
    OfferAnswered,
    OfferDeclined,
    OfferTimedOut,
    PlayEvent,
)
from service.games.rummy.moves import REPLIES, Allow, Answer, Buy, Disallow, Pass, RummyError


def line(board: Board, offer: Offer) -> list[int]:
    """The seats that have a say, in the order of their claims."""
    first, seats = board.turn.seat, len(board.hands)
    others = ((first + step) % seats for step in range(1, seats))
    return [first, *(s for s in others if s != offer.discarder and board.may_buy(s))]


def silent(board: Board, offer: Offer) -> list[int]:
    answered = offer.asked + offer.declined
    return [seat for seat in line(board, offer) if seat not in answered]


def awaited(board: Board, offer: Offer) -> list[int]:
    """The silent seats that come before every seat that wants the card."""
    seats = []
    for seat in line(board, offer):
        if seat in offer.asked:
            break
        if seat not in offer.declined:
            seats.append(seat)
    return seats


def answers(board: Board, offer: Offer, seat: int) -> list[type[Answer]]:
    """The answers that are open to a seat. The seat on turn can also answer with its draw."""
    if seat not in silent(board, offer):
        return []
    order = line(board, offer)
    asked_behind = any(other in offer.asked for other in order[order.index(seat) + 1 :])
    unprompted: list[type[Answer]] = [] if seat == board.turn.seat else [Buy, Pass]
    if not asked_behind:
        return unprompted
    may_claim = seat != board.turn.seat or board.may_take_discard
    return [*unprompted, Allow, Disallow] if may_claim else [Allow]


def answer(board: Board, seat: int, move: Answer) -> OfferAnswered:
    offer = board.offer
    if offer is None:
        raise Refusal(
            RummyError.NO_OFFER,
            "No card is on offer: a discard is on offer until it is taken or the seat on turn "
            "has drawn.",
        )
    if move.card != offer.card or move.offer not in (None, offer.id):
        raise Refusal(
            RummyError.STALE_OFFER,
            f"That answer is for another offer; {offer.card} is on offer now.",
        )
    if type(move) not in answers(board, offer, seat):
        raise _no_say(board, offer, seat, move)
    return OfferAnswered(seat, REPLIES[type(move)], offer.card)


def settle(board: Board, offer: Offer, time: int) -> PlayEvent | None:
    """The next step that the answers so far lead to, if any."""
    if awaited(board, offer):
        too_late = board.turn.phase == "buying" and time >= offer.closes_at
        return time_out(board, offer) if too_late else None
    winner = next((seat for seat in line(board, offer) if seat in offer.asked), None)
    if winner is None:
        return OfferDeclined(offer.card)
    uncovered = top(board.discards[:-1])
    if winner == board.turn.seat:
        return DiscardTaken(winner, offer.card, uncovered)
    return Bought(winner, offer.card, board.ruleset.buy_cards, uncovered)


def time_out(board: Board, offer: Offer) -> OfferTimedOut:
    return OfferTimedOut(tuple(silent(board, offer)))


def no_discards_once_down() -> Refusal:
    return Refusal(
        RummyError.NO_DISCARDS_ONCE_DOWN,
        "At this table, who is down cannot take a discard: draw from the main pile.",
    )


def _no_say(board: Board, offer: Offer, seat: int, move: Answer) -> Refusal:
    if seat in offer.asked + offer.declined:
        return Refusal(
            RummyError.ALREADY_ANSWERED,
            f"You have answered for {offer.card}, and an answer is binding.",
        )
    if seat == offer.discarder:
        return Refusal(RummyError.OWN_DISCARD, "You have no say over the card that you discarded.")
    if seat not in line(board, offer):
        if board.buys_left[seat] == 0:
            detail = "You have no buys left this round, and so no say."
            return Refusal(RummyError.NO_BUYS_LEFT, detail)
        return Refusal(RummyError.NO_BUYS_ONCE_DOWN, "At this table, who is down cannot buy.")
    if seat == board.turn.seat and not board.may_take_discard and not isinstance(move, Allow):
        return no_discards_once_down()
    if isinstance(move, Buy | Pass):
        return Refusal(
            RummyError.ON_TURN_DRAWS,
            f"It is your turn: draw {offer.card} from the discard pile, or decline it by "
            "drawing from the main pile.",
        )
    return Refusal(
        RummyError.NOBODY_ASKED,
        f"There is nothing to {REPLIES[type(move)]}: no seat after you has asked for {offer.card}.",
    )
