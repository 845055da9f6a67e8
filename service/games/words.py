"""Numbers, lists and cards in the sentences that players read."""

from collections.abc import Iterable

from service.games.cards import JOKER, Card

_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def counted(count: int, noun: str) -> str:
    """`one set`, `two runs`, `11 cards`."""
    number = _NUMBERS[count] if count < len(_NUMBERS) else str(count)
    return f"{number} {noun}{'' if count == 1 else 's'}"


def duration(ms: int) -> str:
    """`one minute`, `90 minutes`, `three days`, in the largest unit that is exact."""
    for unit, length in (("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000)):
        if ms % length == 0:
            return counted(ms // length, unit)
    return counted(round(ms / 1000), "second")


def listed(items: Iterable[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def written(*cards: Card) -> str:
    """`10♥ J♥ Joker`."""
    return " ".join(
        "Joker" if card == JOKER else card[0].replace("T", "10") + _SIGNS[card[1]] for card in cards
    )
