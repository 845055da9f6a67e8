"""Finding the exports in a file: one a line, or each over many lines, as the API and `jq` write.

The borders are found without parsing, so a game that is cut off does not spoil the next.
"""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from service.app.fairness import verify
from service.app.json_text import Readable

_PIECE = 2**16
_BLANK = " \t\r\n\ufeff"
_OPENING = re.compile(r'\ufeff?\{ ?"(format|entries)"')


def parts(file: IO[bytes]) -> Iterator["Part"]:
    """Each must be read before the next is taken. Any step may raise `verify.Unreadable`."""
    lines = _Lines(verify.unpacked(file))
    if not lines.skip_blanks():
        raise verify.Unreadable("the file is empty")
    while lines.skip_blanks():
        part = Part(lines)
        yield part
        part.skip()


class Part:
    """The text of what should be one export, as UTF-8."""

    def __init__(self, lines: "_Lines") -> None:
        self.line = lines.number
        self._lines = lines
        self._unread = bytearray()
        self._end = ""
        """Of the last text that was not blank."""
        self._end_line = self.line
        self._done = False

    def read(self, size: int, /) -> bytes:
        lines = self._lines
        while len(self._unread) < size and not self._done:
            self._done = not lines.ahead or self._stops_before(lines.ahead)
            if not self._done:
                if text := lines.ahead.rstrip(_BLANK):
                    self._end, self._end_line = text[-3:], lines.number
                self._unread += _as_utf8(lines.take())
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data

    def skip(self) -> None:
        while self.read(_PIECE):
            pass

    def is_last(self) -> bool:
        """It skips what has not been read."""
        self.skip()
        return not self._lines.skip_blanks()

    def _stops_before(self, text: str) -> bool:
        first = text.lstrip(_BLANK)[:1]
        if not first or self._lines.number == self._end_line:
            return False
        if _OPENING.match(text) and self._end != "[":
            return True
        if self._end_line == self.line:
            return self._end[-1] not in "{[,:" and first not in "}],:"
        return self._end in ("}", "]}") and first == "{"


class _Lines:
    """A file's text in pieces, none of which goes past the end of a line."""

    def __init__(self, file: Readable) -> None:
        raw: Any = _Raw(file)
        encoding = json.detect_encoding(raw.beginning)
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        self._text = io.TextIOWrapper(io.BufferedReader(raw, _PIECE), encoding, errors)
        self.number = 1
        self.ahead = self._text.readline(_PIECE)

    def take(self) -> str:
        taken, self.ahead = self.ahead, self._text.readline(_PIECE)
        self.number += taken.endswith("\n")
        return taken

    def skip_blanks(self) -> bool:
        """Whether anything is left."""
        while self.ahead and not self.ahead.strip(_BLANK):
            self.take()
        return bool(self.ahead)


class _Raw(io.RawIOBase):
    def __init__(self, file: Readable) -> None:
        self._file = file
        self.beginning = file.read(4)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self.beginning = self.beginning or self._file.read(len(buffer)), b""
        buffer[: len(data)] = data
        return len(data)


def _as_utf8(text: str) -> bytes:
    """Bytes that were no UTF-8 come back as they were, for the parser to name."""
    return text.encode(errors="surrogateescape")
