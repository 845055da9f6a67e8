"""Lengths of time in milliseconds, and times as callers read them."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

MINUTE = 60_000
DAY = 24 * 60 * MINUTE

Timestamp = Annotated[
    str, Meta(examples=["2026-01-31T19:30:00.250Z"], extra_json_schema={"format": "date-time"})
]


def timestamp(unix_ms: int) -> Timestamp:
    """RFC 3339 in UTC, with milliseconds."""
    return f"{_second(unix_ms // 1000)}.{unix_ms % 1000:03}Z"


@lru_cache(maxsize=256)
def _second(unix_seconds: int) -> str:
    return datetime.fromtimestamp(unix_seconds, UTC).isoformat()[:19]
