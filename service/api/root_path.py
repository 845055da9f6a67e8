"""Serving under a path such as /cards, behind a proxy that may or may not strip it."""

import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

RESERVED = ("v1", "static", "docs", "openapi.yaml", "asyncapi.yaml", "healthz", "readyz", "metrics")
"""Under one of these, a path with the prefix could not be told from a path without it."""

PAGES = ("games", "clubs", "players", "account")
"""The first segments of the web app's addresses."""

# These characters need no escaping in a URL, a header, HTML or YAML.
_SEGMENT = re.compile(r"(?!\.\.?$)[\w.~-]+", re.ASCII)
_MOST_LENGTH = 200


def normalize(text: str) -> str:
    """`/cards` for `cards`, `/cards` or `/cards/`, and nothing for `/`. Raises ValueError."""
    if not (path := text.strip("/")):
        return ""
    segments = path.split("/")
    if not all(map(_SEGMENT.fullmatch, segments)):
        raise ValueError("must be a path such as /cards, of ASCII letters, digits and - . _ ~")
    if len(path) >= _MOST_LENGTH:
        raise ValueError(f"may have {_MOST_LENGTH} characters at most.")
    if segments[0] in RESERVED:
        raise ValueError(f"may not start with /{segments[0]}, which is one of the server's routes.")
    return f"/{path}"


class UnderRootPath:
    """WSGI middleware. Routes see their paths without the prefix, which is `SCRIPT_NAME`."""

    def __init__(self, app: WSGIApplication, root_path: str) -> None:
        self._app = app
        self._root = root_path

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["SCRIPT_NAME"] = self._root
        environ["PATH_INFO"] = self._without_prefix(environ["PATH_INFO"])

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            for index, (name, value) in enumerate(headers):
                if name == "Location" and value.startswith("/"):
                    headers[index] = name, self._root + value
            return start_response(status, headers, *error)

        return self._app(environ, start)

    def _without_prefix(self, path: str) -> str:
        if not f"{path}/".startswith(f"{self._root}/"):
            return path
        rest = path.removeprefix(self._root) or "/"
        # Under /games, the path /games/ID is a table's page that the proxy has already stripped.
        if self._root[1:] in PAGES and rest.split("/")[1] not in ("", *PAGES, *RESERVED):
            return path
        return rest
