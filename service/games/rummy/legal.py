"""Every move that a seat may make, and which seats the round waits for."""

from service.games.game import Move
from service.games.rummy import buying, melds
from service.games.rummy.board import Board
from service.games.rummy.moves import Discard, Draw, LayOff, Swap
from service.games.rummy.search import ways_down


def legal_moves(board: Board, seat: int) -> list[Move]:
    moves: list[Move] = []
    if seat == board.turn.seat and board.turn.phase == "play":
        return _plays(board, seat)
    if seat == board.turn.seat and board.turn.phase == "draw":
        both = board.offer and board.may_take_discard
        moves += [Draw("main"), Draw("discard")] if both else [Draw("main")]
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
    hand, melding = board.hands[seat], board.ruleset.melding
    cards = dict.fromkeys(hand)
    moves: list[Move] = []
    if not board.is_down(seat):
        moves += ways_down(hand, board.contract, board.ruleset.search_points, melding)
    if board.may_lay_off:
        moves += [
            LayOff(card, index, end)
            for card in cards
            for index, meld in enumerate(board.melds)
            for end in melds.places(meld, card, melding)
        ]
    if board.may_swap:
        moves += [
            Swap(card, index)
            for index, meld in enumerate(board.melds)
            for card in melds.swaps(meld, melding)
            if card in cards
        ]
    return [*moves, *map(Discard, cards)]
