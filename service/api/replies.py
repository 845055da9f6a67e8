"""A JSON answer."""

from flask import Response

from service.app.json_text import as_ascii
from service.app.streaming.frames import encode


def reply(content: object, status: int = 200) -> Response:
    """Bytes are JSON already. It goes out as ASCII, which clients read alike in any code page."""
    data = as_ascii(content if isinstance(content, bytes) else encode(content))
    headers = [("Content-Length", str(len(data)))]
    return Response([data], status, headers, content_type="application/json")
