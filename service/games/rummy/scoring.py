"""What the cards left in a hand cost, and the length of a game."""

from collections.abc import Sequence

from service.games.cards import ACE, JOKER, RANK, Card
from service.games.rummy.board import Board
from service.games.rummy.options import Options


def points(card: Card, number_cards: str = "face") -> int:
    if card == JOKER:
        return 50
    rank = RANK[card]
    if rank == ACE:
        return 20
    if rank >= 10:
        return 10
    return rank if number_cards == "face" else 5


def scores(board: Board) -> tuple[int, ...]:
    number_cards = board.options.number_cards
    return tuple(sum(points(card, number_cards) for card in hand) for hand in board.hands)


def is_last_round(options: Options, number: int, _totals: Sequence[int]) -> bool:
    return number >= options.rounds
