"""What a stream gives, on any transport."""

from typing import Literal

from msgspec import Struct

Topic = Literal["chat", "presence", "rematch"]
"""What goes on beside the log."""


class Message(Struct, frozen=True, gc=False):
    kind: Literal["frame", "reset", "chat", "chat_deleted", "presence", "rematch", "notice"]
    seq: int | None
    """None for what is no part of the log."""
    data: bytes
    """A JSON object."""
