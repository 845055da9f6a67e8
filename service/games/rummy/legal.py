"""Every move that a seat may make, and which seats the round waits for."""

from service.games.game import Move
from service.games.rummy import buying, melds
from service.games.rummy.board import Board
from service.games.rummy.moves import Discard, Draw, LayOff
from service.games.rummy.search import ways_down


def legal_moves(board: Board, seat: int) -> list[Move]:
    moves: list[Move] = []
    if seat == board.turn.seat and board.turn.phase == "play":
        return _plays(board, seat)
    if seat == board.turn.seat and board.turn.phase == "draw":
        moves += [Draw("main"), Draw("discard")] if board.offer else [Draw("main")]
    if offer := board.offer:
        moves += [answer(offer.card, offer.id) for answer in buying.answers(board, offer, seat)]
    return moves


def waiting_for(board: Board) -> tuple[int, ...]:
    if board.offer and board.turn.phase == "buying":
        return tuple(sorted(buying.awaited(board, board.offer)))
    return (board.turn.seat,)


def waiting_since(board: Board, _seat: int) -> int:
    """The table waits for answers only from the start of the `buying` phase."""
    return board.turn.since


def prompts(board: Board) -> dict[int, int]:
    if offer := board.offer:
        last_asked_at = offer.closes_at - board.ruleset.buy_ms
        return dict.fromkeys(buying.silent(board, offer), last_asked_at)
    return {board.turn.seat: board.turn.since}


def _plays(board: Board, seat: int) -> list[Move]:
    hand = board.hands[seat]
    cards = dict.fromkeys(hand)
    discards = [Discard(card) for card in cards]
    if not board.is_down(seat):
        return [*ways_down(hand, board.contract, board.ruleset.search_points), *discards]
    lay_offs = [
        LayOff(card, index, end)
        for card in cards
        for index, meld in enumerate(board.melds)
        for end in melds.places(meld, card)
    ]
    return [*lay_offs, *discards]
