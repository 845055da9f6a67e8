"""Judging the moves of a turn: a draw, any plays, a discard (rules 5 to 8)."""

from collections import Counter

from service.games.cards import Card, top
from service.games.errors import Refusal
from service.games.rummy import buying, events, going_down, melds
from service.games.rummy.board import Board
from service.games.rummy.melding import Melding
from service.games.rummy.moves import Answer, Draw, End, GoDown, LayOff, RummyError, RummyMove, Swap
from service.games.words import counted

_WHEN_TO_SWAP = {
    "never": "This table does not swap jokers.",
    "before_down": "At this table you can swap only before you go down.",
    "once_down": "At this table you can swap only when you could lay off.",
}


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
    if isinstance(move, Swap):
        return _swap(board, seat, move)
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
    if not board.may_take_discard:
        raise buying.no_discards_once_down()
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
    going_down.require_kinds(move, board.contract, board.round)
    _require_held(board, seat, [card for group in move.melds for card in group.cards])
    held, melding = len(board.hands[seat]), board.ruleset.melding
    return events.WentDown(seat, going_down.laid(seat, move, held, board.contract, melding))


def _lay_off(board: Board, seat: int, move: LayOff) -> events.LaidOff:
    if not board.is_down(seat):
        raise Refusal(RummyError.NOT_DOWN, "You can lay off only once you have gone down.")
    if not board.may_lay_off:
        raise Refusal(
            RummyError.LAY_OFF_NEXT_TURN,
            "At this table you can lay off only from the turn after you go down.",
        )
    end = _end(_meld(board, move.meld), move, board.ruleset.melding)
    return events.LaidOff(seat, move.card, move.meld, end)


def _swap(board: Board, seat: int, move: Swap) -> events.Swapped:
    if not board.may_swap:
        raise Refusal(RummyError.SWAP_NOT_ALLOWED, _WHEN_TO_SWAP[board.ruleset.swap])
    meld = _meld(board, move.meld)
    if move.card not in melds.swaps(meld, board.ruleset.melding):
        if meld.kind == "set":
            why = "Jokers are swapped out of runs, and never out of sets."
        elif move.card in board.ruleset.melding.wilds:
            why = f"{move.card} is wild, and only a natural card takes a joker's place."
        else:
            why = f"No joker stands for {move.card} in {' '.join(meld.cards)}."
        raise Refusal(RummyError.NOTHING_TO_SWAP, why)
    return events.Swapped(seat, move.card, move.meld)


def _meld(board: Board, index: int) -> melds.Meld:
    if index >= len(board.melds):
        known = f"they are numbered 0 to {len(board.melds) - 1}" if board.melds else "none is laid"
        raise Refusal(RummyError.NO_SUCH_MELD, f"There is no meld {index}: {known}.")
    return board.melds[index]


def _end(meld: melds.Meld, move: LayOff, melding: Melding) -> End | None:
    places, written = melds.places(meld, move.card, melding), " ".join(meld.cards)
    if not places:
        wanted = melds.openings(meld, melding).values()
        needed = " or ".join("a wild card" if c in melding.wilds else c for c in wanted)
        takes = "cards of its rank" if meld.kind == "set" else needed or "no more cards"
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
