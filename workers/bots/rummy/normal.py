"""The greedy Rummy player: fewest cards missing from the contract, then fewest points held."""

from random import Random

from service.games.cards import JOKER, Card, Pile
from service.games.game import Event, Move
from service.games.rummy.melds import places
from service.games.rummy.moves import Discard, Draw, GoDown, LayOff
from service.games.rummy.scoring import points
from service.games.rummy.view import RummyBoard
from service.table.view import View
from workers.bots.rummy.offers import reply
from workers.bots.rummy.plans import BIT, missing, plans


class NormalBot:
    def __init__(self, seat: int) -> None:
        self._seat = seat

    def observe(self, event: Event) -> None:
        """It plays from the view alone."""

    def choose(self, view: View, chance: Random) -> Move:
        board = view.board
        assert isinstance(board, RummyBoard)
        own = board.hands[self._seat]
        hand = own.cards or ()
        if board.offer:
            return reply(view, wanted=self._wants(board, hand, board.offer.card))
        if board.phase == "draw":
            return Draw("main")
        plays = [move for move in view.legal_moves if isinstance(move, GoDown | LayOff)]
        if plays:
            return min(plays, key=lambda move: isinstance(move, LayOff) and move.card == JOKER)
        return Discard(max(hand, key=points) if own.down else _least_needed(board, hand))

    def _wants(self, board: RummyBoard, hand: Pile, card: Card) -> bool:
        if board.hands[self._seat].down:
            return board.turn == self._seat and _fits_table(board, card)
        return missing((*hand, card), board.contract) < missing(hand, board.contract)


def _fits_table(board: RummyBoard, card: Card) -> bool:
    return any(places(meld, card) for meld in board.melds)


def _least_needed(board: RummyBoard, hand: Pile) -> Card:
    best = plans(hand, board.contract)

    def uselessness(card: Card) -> tuple[bool, int, bool, int]:
        if card == JOKER:
            return False, -1, False, 0
        outs, is_spare = 0, False
        for plan in best:
            if plan.spare & BIT[card]:
                is_spare = True
                for need in plan.needs:
                    outs |= need
        return is_spare, outs.bit_count(), not _fits_table(board, card), points(card)

    return max(hand, key=uselessness)
