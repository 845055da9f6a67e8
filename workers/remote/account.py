"""Signing up once, and the file that keeps the token."""

import fcntl
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from platformdirs import user_state_path

from workers.arena.functions import Json
from workers.remote.client import Client

_MOST_BYTES = 1000


class BadTokenFile(Exception):
    """The message says what to change."""


def usual_file(url: str, name: str) -> Path:
    """Outside the author's project, where it might be committed."""
    digest = sha256(f"{url} {name}".encode(errors="replace")).hexdigest()[:16]
    return user_state_path("cardtable") / "bots" / f"{digest}.token"


@contextmanager
def signed_in(
    client: Client, path: Path, name: str, plays: Sequence[str], code: str | None
) -> Iterator[Json]:
    """Gives the client its token, and yields the account. The file stays locked meanwhile, since
    two programs would each move for it. Raises `BadTokenFile`, and as the client does.
    """
    with _explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        with _explained(path):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            token = os.read(file, _MOST_BYTES).decode(errors="replace").strip()
        if not token:
            body = {"name": name, "plays": plays, "code": code}
            token = client.ask("POST", "/v1/players", body)["token"]
            with _explained(path):
                os.fchmod(file, 0o600)
                os.write(file, f"{token}\n".encode())
                os.fsync(file)
        if not re.fullmatch(r"[!-~]+", token):
            raise BadTokenFile(f"{path} must hold a token and nothing else, or be empty.")
        client.token = token
        account = client.ask("GET", "/v1/players/me")
        if account.get("account") != "bot":
            raise BadTokenFile(f"The token in {path} is a person's, and not a bot account's.")
        yield account
    finally:
        os.close(file)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BlockingIOError:
        raise BadTokenFile(
            f"This bot runs already: another program holds {path}. For a second bot, give "
            "another --name."
        ) from None
    except OSError as error:
        raise BadTokenFile(f"Cannot keep a token in {path}: {error.strerror}.") from None
