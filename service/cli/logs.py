"""Logs as one JSON object a line, on standard error."""

import json
import logging
import re
import traceback

from redis import RedisError

from service.api.request_log import request_id
from service.app.errors import Damaged
from service.store.database import Unavailable
from service.table.times import timestamp

_SECRETS = re.compile(
    r"""
    (ticket=|password=|Bearer\ )[^\s&'"]+
    | (://)[^\s/]*(?=@)
    | (\b\w{13}\.\w{6}\.)[\w-]{20,}     # a token or a ticket, wherever it was put
    """,
    re.IGNORECASE | re.VERBOSE,
)
_QUOTABLE = (Damaged, Unavailable, RedisError, OSError, ImportError)
"""Any other error's message may name a card, a seed or an invite."""


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": timestamp(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            "request_id": request_id.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["error"] = _trace(record.exc_info[1])
        return json.dumps(
            {key: _cleaned(value) for key, value in line.items() if value is not None}
        )


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    handler.setLevel(level.upper())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    logging.captureWarnings(capture=True)
    # Their debug lines quote commands.
    for library in ("redis", "rq"):
        logging.getLogger(library).setLevel(logging.WARNING)


def _cleaned(value: object) -> object:
    return _SECRETS.sub(r"\1\2\3***", value) if isinstance(value, str) else value


def _trace(error: BaseException) -> str:
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    frames = "".join(traceback.format_tb(error.__traceback__))
    said = f": {error}" if isinstance(error, _QUOTABLE) else ""
    return f"{frames}{type(error).__name__}{said}" + (f"\nfrom\n{_trace(cause)}" if cause else "")
