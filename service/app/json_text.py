"""JSON as text that people save: written so that no code page harms it, and read in pieces."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, Protocol

MOST_VALUE_LENGTH = 1_000_000

_BEYOND_ASCII = re.compile(rb"[\x80-\xff]+")
_SPACE = re.compile(r"[ \t\r\n]*")
_READ_BYTES = 4 * 2**20
_decode = json.JSONDecoder().raw_decode


def as_ascii(data: bytes) -> bytes:
    """The same JSON value, with `\\u` escapes for all that is beyond ASCII."""
    if data.isascii():
        return data
    return _BEYOND_ASCII.sub(lambda run: json.dumps(run[0].decode())[1:-1].encode(), data)


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Broken(Exception):
    """The text is not JSON. The message says where."""


class TooLong(Exception):
    """One value has more than `MOST_VALUE_LENGTH` characters."""


class Reader:
    """Walks through a document one value at a time, so that its size costs no memory. It reads
    UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, as Windows needs.
    """

    def __init__(self, file: Readable, first_line: int = 1) -> None:
        self._file = file
        self.beginning = file.read(4096)
        self.all_ascii = True
        """So far."""
        self._unread = self.beginning
        encoding = json.detect_encoding(self.beginning)
        self._decoder = codecs.getincrementaldecoder(encoding)("surrogatepass")
        self._text, self._at, self._lines_before, self._ended = "", 0, first_line - 1, False

    def peek(self) -> str:
        """The next character that is no space, or nothing at the end."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._at < len(self._text) or self._ended:
                return self._text[self._at : self._at + 1]
            self._read_more()

    def value(self) -> Any:
        self.peek()
        while not self._ended and len(self._text) - self._at <= MOST_VALUE_LENGTH:
            self._read_more()
        try:
            value, end = _decode(self._text, self._at)
        except json.JSONDecodeError as error:
            reached = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            if reached - self._at > MOST_VALUE_LENGTH:
                raise TooLong from None
            what = error.msg.removesuffix(" at").removesuffix(" starting")
            raise self._broken(what, error.pos) from None
        except ValueError:
            raise self._broken("A number with too many digits", self._at) from None
        except RecursionError:
            raise self._broken("A value that is nested too deeply", self._at) from None
        if end - self._at > MOST_VALUE_LENGTH:
            raise TooLong
        self._at = end
        return value

    def items(self) -> Iterator[Any]:
        """The values of the array that comes next."""
        return (self.value() for _ in self._members("[", "]"))

    def names(self) -> Iterator[str]:
        """The names of the object that comes next. After each, the caller reads its value."""
        for _ in self._members("{", "}"):
            if self.peek() != '"':
                raise self._broken("Expecting a name in double quotes", self._at)
            name = self.value()
            self._take(":")
            yield name

    def finish(self) -> None:
        if self.peek():
            raise self._broken("More text after the end", self._at)

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._take(closing)

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._broken(f"Expecting '{mark}'", self._at)
        self._at += 1

    def _read_more(self) -> None:
        data, self._unread = self._unread or self._file.read(_READ_BYTES), b""
        self._ended = not data
        try:
            more = self._decoder.decode(data, final=self._ended)
        except UnicodeDecodeError as error:
            if self._ended:
                raise self._broken("Half a character", len(self._text)) from None
            raise Broken(f"it is not {error.encoding.upper()} text") from None
        self.all_ascii &= more.isascii()
        self._lines_before += self._text.count("\n", 0, self._at)
        self._text, self._at = self._text[self._at :] + more, 0

    def _broken(self, what: str, at: int) -> Broken:
        line = self._lines_before + self._text.count("\n", 0, at) + 1
        return Broken(f"{what} at line {line}")
