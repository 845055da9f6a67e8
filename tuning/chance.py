"""Chance with no state. A number depends only on what it is for, so two lines of play from one
position get the same luck wherever they can.
"""

from math import log

from tuning.compiling import inner

_WORD = (1 << 32) - 1


@inner
def _mixed(number: int) -> int:
    number &= _WORD
    number = (number ^ number >> 16) * 0x45D9F3B & _WORD
    number = (number ^ number >> 16) * 0x45D9F3B & _WORD
    return number ^ number >> 16


@inner
def roll(seed: int, stream: int, index: int) -> int:
    """32 random bits."""
    return _mixed(_mixed(_mixed(seed) + stream) ^ index * 0x9E3779B1)


@inner
def below(limit: int, seed: int, stream: int, index: int) -> int:
    return roll(seed, stream, index) * limit >> 32


@inner
def share(seed: int, stream: int, index: int) -> float:
    """Between 0 and 1."""
    return (roll(seed, stream, index) + 0.5) / (_WORD + 1)


@inner
def gumbel(seed: int, stream: int, index: int) -> float:
    return -log(-log(share(seed, stream, index)))
