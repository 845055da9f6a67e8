"""A notice as a player reads it, and as it is kept."""

from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from service.app.notices.rules import Notify, SentType
from service.store.notices import Kept
from service.table.times import Timestamp, timestamp
from service.table.view import DeadlineView

_WITH_DEADLINE = ("your_turn", "host_claimed")


class Notice(Struct, frozen=True):
    """Something that happened at event `seq` of `game`. `id` is the cursor after it. `your_turn`
    and `host_claimed` have the `deadline` as it was then. A `reset` has no game, and says that
    notices may have been dropped.
    """

    id: str
    at: Timestamp
    type: Literal[SentType, "reset"]
    game: str | None
    seq: int | None
    deadline: DeadlineView | UnsetType | None = UNSET


class _Stored(Struct, array_like=True):
    at: int
    type: Any
    """Open, so that a type from a newer version is passed on."""
    game: str
    seq: int
    deadline: tuple[str, int] | None


_decode = msgspec.json.Decoder(_Stored).decode


def stored(task: Notify) -> bytes:
    return msgspec.json.encode(_Stored(task.at, task.notice, task.game, task.seq, task.deadline))


def shown(kept: Kept) -> Notice:
    found = _decode(kept.data)
    deadline: DeadlineView | UnsetType | None = None if found.type in _WITH_DEADLINE else UNSET
    if found.deadline:
        deadline = DeadlineView(found.deadline[0], timestamp(found.deadline[1]))
    return Notice(kept.id, timestamp(found.at), found.type, found.game, found.seq, deadline)
