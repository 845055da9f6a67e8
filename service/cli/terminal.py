"""Printing what users wrote, which must not steer a terminal."""

import unicodedata
from collections.abc import Iterable, Sequence

import click

_JOINERS = "\u200c\u200d"
"""Scripts and emoji need these, and they move nothing."""


def plain(text: object) -> str:
    """One line, with control and direction characters written out as escapes."""
    return "".join(
        char if char.isprintable() or char in _JOINERS else ascii(char)[1:-1] for char in str(text)
    )


def say(text: object) -> None:
    click.echo(plain(text))


def print_rows(rows: Iterable[Sequence[object]]) -> None:
    """In columns. None is shown as a dash."""
    cells = [[plain("-" if cell is None else cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell + " " * (most - _width(cell)) for cell, most in zip(row, widths, strict=True)
        )
        click.echo("  ".join(padded).rstrip())


def print_json(value: object) -> None:
    """As ASCII, so that it is as safe on a terminal as in any code page."""
    import msgspec

    from service.app.json_text import as_ascii

    click.echo(as_ascii(msgspec.json.encode(value)).replace(b"\x7f", rb"\u007f").decode())


def _width(text: str) -> int:
    shown = (char for char in text if not unicodedata.combining(char) and char not in _JOINERS)
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)
