"""Times as callers read them."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from msgspec import Meta

Timestamp = Annotated[
    str, Meta(examples=["2026-01-31T19:30:00.250Z"], extra_json_schema={"format": "date-time"})
]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def timestamp(unix_ms: int) -> Timestamp:
    """RFC 3339 in UTC, with milliseconds."""
    moment = _EPOCH + timedelta(milliseconds=unix_ms)
    return moment.isoformat(timespec="milliseconds")[:-6] + "Z"
