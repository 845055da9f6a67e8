"""Sets of cards as bits, thirteen to a suit from the Ace up. `tuning` compiles these functions."""

EVERY_CARD = (1 << 52) - 1
SUIT = (1 << 13) - 1
ACES = EVERY_CARD // SUIT
_KINGS = ACES << 12
HIGH_CARDS = ACES | ACES * (0b1111 << 9)
"""The Aces, and the tens to the Kings."""
LOW_CARDS = ACES * 0b11110
"""The twos to the fives."""


def of_ranks(cards: int) -> int:
    """Every suit of these cards' ranks."""
    return ((cards | cards >> 13 | cards >> 26 | cards >> 39) & SUIT) * ACES


def step_up(cards: int) -> int:
    """The next in their suits. The Ace follows the King."""
    return (cards & ~_KINGS) << 1 | (cards & _KINGS) >> 12


def step_down(cards: int) -> int:
    return (cards & ~ACES) >> 1 | (cards & ACES) << 12


def step_away(cards: int) -> int:
    """Their neighbours in their suits. An Ace has both the 2 and the King."""
    return step_up(cards) | step_down(cards)
