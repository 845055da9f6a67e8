"""Logs as one JSON object a line, on standard error."""

import json
import logging
import re

from service.table.times import timestamp

_TICKET = re.compile(r"(ticket=|Bearer )[^\s&'\"]+", re.IGNORECASE)


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": timestamp(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["error"] = self.formatException(record.exc_info)
        return json.dumps({key: _TICKET.sub(r"\1***", text) for key, text in line.items()})


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
