"""Sets of cards as bits, thirteen to a suit from the Ace up. `tuning` compiles these functions."""

EVERY_CARD = (1 << 52) - 1
SUIT = (1 << 13) - 1
ACES = EVERY_CARD // SUIT
_KINGS = ACES << 12
HIGH_CARDS = ACES | ACES * (0b1111 << 9)
"""The Aces, and the tens to the Kings."""


def of_ranks(cards: int) -> int:
    """Every suit of these cards' ranks."""
    return ((cards | cards >> 13 | cards >> 26 | cards >> 39) & SUIT) * ACES


def step_away(cards: int) -> int:
    """Their neighbours in their suits. An Ace has both the 2 and the King."""
    higher = (cards & ~_KINGS) << 1 | (cards & _KINGS) >> 12
    return higher | (cards & ~ACES) >> 1 | (cards & ACES) << 12
