"""A CSV answer that spreadsheets open as it was meant."""

import csv
import io
import re
from collections.abc import Iterable

from flask import Response
from msgspec import Struct
from msgspec.structs import astuple

# Some locales split cells at a semicolon, whatever the quotes say. The last four are full-width.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
_NUMBER_OR_DATE = re.compile(r"[\s(.$]*\d[\d\s.,/:%eE+\-)]*")


def csv_reply(kind: type[Struct], rows: Iterable[Struct], file_name: str) -> Response:
    """`file_name` must be no user's text. Excel takes a file for UTF-8 only if it has a BOM."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(kind.__struct_fields__)
    for row in rows:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in astuple(row))
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return Response(text.getvalue().encode("utf-8-sig"), headers=headers, mimetype="text/csv")


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading what follows as a formula or a number."""
    return f"'{cell}" if _NUMBER_OR_DATE.fullmatch(cell) else _FORMULA.sub("'", cell)
