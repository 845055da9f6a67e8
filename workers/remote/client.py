"""The REST API, for a client that outlasts a server's restarts."""

import random
import secrets
import threading
import time
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException, HTTPSConnection, responses
from urllib.parse import urlencode, urlsplit

import msgspec

from workers.arena.functions import Json

Say = Callable[[str], None]
"""Tells the bot's author."""

_ANSWER_SECONDS = 30
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 3.0
_LONGEST_RETRY_AFTER = 60


class Refused(Exception):
    """The server's last word on one request, which changed nothing."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code


class LockedOut(Exception):
    """The token is of no use any more."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


class Away(Exception):
    """No answer for now. The request may or may not have been stored."""

    def __init__(self, cause: str, code: str = "", retry_after: float = 0) -> None:
        super().__init__(cause)
        self.code = code
        self.retry_after = retry_after


def base_url(text: str) -> str:
    """In one spelling. Raises `ValueError`."""
    parts = urlsplit(text)
    plain = text.isascii() and text.isprintable() and not set(text) & set(" @?#")
    if not (plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0):
        raise ValueError(text)
    parts.hostname.encode("idna")
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


class Client:
    """Each thread has a connection of its own. It follows no redirect, and so the token goes to
    no other address.
    """

    def __init__(self, url: str, say: Say) -> None:
        self.url = url
        self.token: str | None = None
        self._parts = urlsplit(url)
        self._say = say
        self._local = threading.local()
        self._lock = threading.Lock()
        self._reachable = True
        self._has_answered = False

    def ask(self, method: str, path: str, body: Json | None = None, **query: object) -> Json:
        """Tries until there is an answer, with one effect. Raises `Refused` and `LockedOut`."""
        key, pause = secrets.token_hex(16), _FIRST_PAUSE
        while True:
            try:
                return self._send(method, path, body, query, key)
            except Away as away:
                if away.code == "too_many_streams" and query.pop("wait", None):
                    # A long poll of an earlier run may still hold its place.
                    time.sleep(1)
                else:
                    time.sleep(away.retry_after + pause * random.uniform(0.5, 1))
                pause = min(2 * pause, _LONGEST_PAUSE)

    def ask_once(self, method: str, path: str, body: Json | None = None) -> Json:
        """For a request that is safe to repeat. Also raises `Away`."""
        return self._send(method, path, body, {}, None)

    def close(self) -> None:
        """This thread's connection."""
        if connection := vars(self._local).pop("connection", None):
            connection.close()

    def _send(
        self, method: str, path: str, body: Json | None, query: Json, key: str | None
    ) -> Json:
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if key and method == "POST":
            headers["Idempotency-Key"] = key
        given = urlencode({name: value for name, value in query.items() if value is not None})
        target = f"{self._parts.path}{path}{'?' * bool(given)}{given}"
        data = None if body is None else msgspec.json.encode(body)
        reused = "connection" in vars(self._local)
        try:
            connection = self._connection()
            connection.request(method, target, data, headers)
            response = connection.getresponse()
            text = response.read()
        except (OSError, HTTPException) as error:
            self.close()
            cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
            # A server may close a connection that was idle.
            if not reused:
                self._note(False, f"Cannot reach {self.url}: {cause}. Trying again.")
            raise Away(cause) from None
        return self._read(response.status, text, response.getheader("Retry-After", ""))

    def _read(self, status: int, text: bytes, retry_after: str) -> Json:
        try:
            found: Json | None = msgspec.json.decode(text, type=Json)
        except (msgspec.MsgspecError, UnicodeError):
            found = None
        answered = f"{self.url} answered {status} {responses.get(status, '')}"
        code = (found or {}).get("code", "")
        detail = (found or {}).get("detail", f"{answered}, as no cardtable does.")
        own = found is not None and (status < 300 or (code and found.get("status") == status))
        # While its server restarts, a proxy may answer with a 404, a redirect or a page of its own.
        away = status in (408, 429) or status >= 500
        away = away or (not own and self._has_answered and status != 413)
        if own:
            self._has_answered = True
            self._note(True, f"{self.url} answers again.")
        elif away:
            self._note(False, f"{answered}. Trying again.")
        if own and found is not None and status < 300:
            return found
        if away:
            seconds = int(retry_after) if retry_after.isdecimal() else 0
            raise Away(detail, code, min(seconds, _LONGEST_RETRY_AFTER))
        if code in ("bad_token", "account_suspended", "scope_too_narrow"):
            raise LockedOut(code, detail)
        raise Refused(status, code, detail)

    def _connection(self) -> HTTPConnection:
        if "connection" not in vars(self._local):
            kind = HTTPSConnection if self._parts.scheme == "https" else HTTPConnection
            self._local.connection = kind(self._parts.netloc, timeout=_ANSWER_SECONDS)
        connection: HTTPConnection = self._local.connection
        return connection

    def _note(self, reachable: bool, change: str) -> None:
        with self._lock:
            if reachable != self._reachable:
                self._reachable = reachable
                self._say(change)
