"""The query of a club's standings."""

import re
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from marshmallow import ValidationError, fields, validate

from service.api.schemas.loading import Strict
from service.app.vocabulary import GAMES

_zones = cache(available_timezones)


class _Day(fields.Date):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not value:
            return None
        if re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", value):
            with suppress(ValueError):
                return date.fromisoformat(value)
            raise ValidationError(f"There is no such day as {value}.")
        raise ValidationError("Must be a date as YYYY-MM-DD, such as 2026-01-31.")


def _day(name: str, description: str) -> _Day:
    return _Day(
        data_key=name, load_default=None, allow_none=False, metadata={"description": description}
    )


def _known_zone(name: str) -> None:
    if name != "UTC" and name not in _zones():
        raise ValidationError("Must be the name of a time zone, such as America/Chicago or UTC.")


class StandingsQuery(Strict):
    game = fields.String(
        required=True,
        validate=validate.OneOf(GAMES),
        error_messages={"required": f"Say which game: {' or '.join(GAMES)}."},
        metadata={"description": "Which game's standings.", "example": next(iter(GAMES))},
    )
    first = _day("from", "The first day. A game belongs to the day on which it ended.")
    last = _day("to", "The last day, which is included.")
    tz = fields.String(
        load_default="UTC",
        validate=_known_zone,
        metadata={"description": "The time zone of the days, such as `America/Chicago`."},
    )
    format = fields.String(
        load_default="json",
        validate=validate.OneOf(("json", "csv")),
        metadata={"description": "With `csv`, a file for a spreadsheet."},
    )
