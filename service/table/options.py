"""The options of every table."""

from typing import Literal

from msgspec import Struct

from service.games.options import Option, seconds


class TableOptions(Struct, frozen=True):
    break_ms: int
    undo: Literal["consent", "host", "off"]
    undo_ms: int
    listed: bool
    open: bool
    broadcast_ms: int | None


TABLE_OPTIONS = (
    seconds(
        "break_seconds",
        "Break",
        15,
        "The pause between rounds. It ends early when every human is ready.",
        minimum=0,
    ),
    Option(
        "undo",
        "Undo",
        "choice",
        "consent",
        "consent: every other seat must approve. host: the host decides. off: no undo.",
        choices=("consent", "host", "off"),
    ),
    seconds("undo_seconds", "Time to vote", 30, "An undo request lapses after this long."),
    Option("listed", "Listed", "boolean", False, "The game shows in the public list."),
    Option(
        "open",
        "Open",
        "boolean",
        True,
        "Anyone with the game's id may sit down in the lobby. If not, it takes the invite code.",
    ),
    seconds(
        "broadcast_seconds",
        "Broadcast delay",
        None,
        "Holders of the host's broadcast key may watch with the hands face up, this late.",
        minimum=30,
        nullable=True,
    ),
)
