"""Judging the moves of a turn: a draw, any plays, a discard (rules 5 to 8)."""

from collections import Counter
from typing import get_args

from service.games.cards import Card, top
from service.games.errors import Refusal
from service.games.rummy import buying, events, melds
from service.games.rummy.board import Board
from service.games.rummy.contracts import Contract, in_words
from service.games.rummy.moves import Answer, Draw, End, GoDown, Kind, LayOff, RummyError, RummyMove
from service.games.words import counted


def decide(board: Board, seat: int, move: RummyMove) -> events.PlayEvent:
    if isinstance(move, Answer):
        return buying.answer(board, seat, move)
    if seat != board.turn.seat:
        raise Refusal(
            RummyError.NOT_YOUR_TURN, "It is not your turn. Out of turn you can only buy."
        )
    if board.turn.phase == "buying":
        raise Refusal(
            RummyError.OFFER_UNDECIDED, "You declined the discard, and the others may still buy it."
        )
    if isinstance(move, Draw):
        return _draw(board, move)
    if board.turn.phase == "draw":
        raise Refusal(RummyError.DRAW_FIRST, "A turn begins with a draw.")
    if isinstance(move, GoDown):
        return _go_down(board, seat, move)
    _require_held(board, seat, [move.card])
    if isinstance(move, LayOff):
        return _lay_off(board, seat, move)
    return events.Discarded(seat, timed_out=False, card=move.card)


def draw_from_main(board: Board) -> events.Drew | events.DrawDeferred:
    seat, offer = board.turn.seat, board.offer
    uncontested = offer is None or (not offer.asked and buying.silent(board, offer) == [seat])
    if uncontested and board.main:
        return events.Drew(seat, board.main[-1])
    return events.DrawDeferred(seat)


def _draw(board: Board, move: Draw) -> events.PlayEvent:
    if board.turn.phase == "play":
        raise Refusal(RummyError.ALREADY_DRAWN, "You have drawn. A discard ends your turn.")
    if move.source == "main":
        return draw_from_main(board)
    if not board.discards:
        raise Refusal(
            RummyError.DISCARD_PILE_EMPTY, "The discard pile is empty: draw from the main pile."
        )
    if board.offer is None:
        raise Refusal(
            RummyError.MUST_DRAW_FROM_MAIN, "After a buy, you must draw from the main pile."
        )
    return events.DiscardTaken(board.turn.seat, board.offer.card, top(board.discards[:-1]))


def _go_down(board: Board, seat: int, move: GoDown) -> events.WentDown:
    if board.is_down(seat):
        raise Refusal(
            RummyError.ALREADY_DOWN, "You are down, and lay no further melds: lay off instead."
        )
    kinds = [group.kind for group in move.melds]
    contract, sets, runs = board.contract, kinds.count("set"), kinds.count("run")
    if (sets, runs) != (contract.sets, contract.runs):
        raise Refusal(
            RummyError.WRONG_CONTRACT,
            f"Round {board.round} needs {contract}; this is {in_words(sets, runs)}.",
        )
    _require_held(board, seat, [card for group in move.melds for card in group.cards])
    sizes = _paired_sizes(move, contract)
    laid = (melds.meld_of(seat, g.kind, g.cards, sizes[n]) for n, g in enumerate(move.melds))
    return events.WentDown(seat, tuple(laid))


def _paired_sizes(move: GoDown, contract: Contract) -> dict[int, int]:
    """The size that each meld must reach, by its index. The longest meld takes the largest."""
    sizes = {kind: iter(contract.sizes(kind)) for kind in get_args(Kind)}
    longest_first = sorted(enumerate(move.melds), key=lambda each: -len(each[1].cards))
    return {index: next(sizes[group.kind]) for index, group in longest_first}


def _lay_off(board: Board, seat: int, move: LayOff) -> events.LaidOff:
    if not board.is_down(seat):
        raise Refusal(RummyError.NOT_DOWN, "You can lay off only once you have gone down.")
    if move.meld >= len(board.melds):
        raise Refusal(
            RummyError.NO_SUCH_MELD,
            f"There is no meld {move.meld}: they are numbered 0 to {len(board.melds) - 1}.",
        )
    return events.LaidOff(seat, move.card, move.meld, _end(board.melds[move.meld], move))


def _end(meld: melds.Meld, move: LayOff) -> End | None:
    places, written = melds.places(meld, move.card), " ".join(meld.cards)
    if not places:
        needed = " or ".join(melds.openings(meld).values()) or "no more cards"
        takes = "cards of its rank" if meld.kind == "set" else needed
        raise Refusal(
            RummyError.CARD_DOES_NOT_FIT,
            f"{move.card} does not fit {written}: that {meld.kind} takes {takes}.",
        )
    if meld.kind == "set":
        return None
    if move.end is None and len(places) > 1:
        raise Refusal(
            RummyError.END_NEEDED,
            f"{move.card} fits both ends of {written}: say which, low or high.",
        )
    if move.end is not None and move.end not in places:
        raise Refusal(
            RummyError.WRONG_END, f"{move.card} fits only the {places[0]} end of {written}."
        )
    return move.end or places[0]


def _require_held(board: Board, seat: int, cards: list[Card]) -> None:
    hand = board.hands[seat]
    for card, needed in Counter(cards).items():
        if (held := hand.count(card)) < needed:
            detail = f"That takes {counted(needed, card)}, and you hold {counted(held, card)}."
            raise Refusal(RummyError.CARD_NOT_HELD, detail if held else f"You do not hold {card}.")
