"""Why Redis cannot serve a request."""

from enum import Enum, auto
from pathlib import Path

import redis
from redis.exceptions import BusyLoadingError, MasterDownError, NoPermissionError

from service.store.address import Host
from service.store.node import NotPrimary

DISK_FULL_MARKER = "disk-full"
"""An empty file beside the private Redis's socket, while its supervisor waits for room. Redis
exits when it cannot write, so it cannot say this itself."""


class Cause(Enum):
    UNREACHABLE = auto()
    LOADING = auto()
    MEMORY_FULL = auto()
    DISK_FULL = auto()
    CANNOT_SAVE = auto()
    NOT_PRIMARY = auto()
    TOO_FEW_REPLICAS = auto()
    DENIED = auto()
    OTHER = auto()


FULL = (Cause.MEMORY_FULL, Cause.DISK_FULL, Cause.CANNOT_SAVE)
"""These last until an operator acts, and the store logs them by itself."""


class Unavailable(Exception):
    """Redis cannot serve this now. A write may or may not have happened."""

    def __init__(self, message: str, cause: Cause = Cause.OTHER) -> None:
        super().__init__(message)
        self.cause = cause


class NewerVersion(Unavailable):
    """A sound log that this version cannot read whole, as in the middle of an upgrade."""

    def __init__(self, game_id: str, seq: int) -> None:
        super().__init__(f"event {seq} of game {game_id} was written by a newer version")


def is_wrong_type(error: BaseException | None) -> bool:
    """A sound answer from a sound server: the key holds another kind of value."""
    return isinstance(error, redis.ResponseError) and str(error).startswith("WRONGTYPE")


def explain(error: redis.RedisError, host: Host) -> Unavailable:
    # Redis quotes the arguments of a command that it does not know.
    said = str(error).partition(", with args")[0]
    match error:
        case redis.OutOfMemoryError():
            return Unavailable("Redis's memory is full: raise its maxmemory", Cause.MEMORY_FULL)
        case BusyLoadingError():
            return Unavailable(said, Cause.LOADING)
        case NoPermissionError() | redis.AuthenticationError():
            return Unavailable(said, Cause.DENIED)
        case redis.ReadOnlyError() | MasterDownError() | NotPrimary():
            return Unavailable(said, Cause.NOT_PRIMARY)
        case redis.ConnectionError() | redis.TimeoutError():
            if _marked_full(host):
                return Unavailable("Redis's disk is full: free some room", Cause.DISK_FULL)
            return Unavailable(said, Cause.UNREACHABLE)
    if said.startswith("MISCONF"):
        if "No space left" in said or "quota exceeded" in said:
            return Unavailable(f"Redis's disk is full: {said}", Cause.DISK_FULL)
        return Unavailable(f"Redis cannot save, as on a full disk: {said}", Cause.CANNOT_SAVE)
    if said.startswith("NOREPLICAS"):
        return Unavailable(said, Cause.TOO_FEW_REPLICAS)
    return Unavailable(said)


def _marked_full(host: Host) -> bool:
    path, port = host
    try:
        return not port and Path(path).with_name(DISK_FULL_MARKER).exists()
    except (OSError, ValueError):
        return False
