"""A JSON answer."""

from collections.abc import Iterable
from wsgiref.types import WSGIEnvironment

from flask import Response

from service.app.json_text import as_ascii
from service.app.streaming.frames import encode


class _Json(Response):
    def get_wsgi_response(
        self, environ: WSGIEnvironment
    ) -> tuple[Iterable[bytes], str, list[tuple[str, str]]]:
        """Werkzeug's own copies and corrects every header, which cost a tenth of a move."""
        body = () if environ["REQUEST_METHOD"] == "HEAD" else self.iter_encoded()
        return body, self.status, self.headers.to_wsgi_list()


def reply(content: object, status: int = 200) -> Response:
    """Bytes are JSON already. It goes out as ASCII, which clients read alike in any code page."""
    data = as_ascii(content if isinstance(content, bytes) else encode(content))
    headers = [("Content-Length", str(len(data)))]
    return _Json([data], status, headers, content_type="application/json")
