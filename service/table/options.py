"""The options of every table."""

from typing import Literal

from msgspec import Struct

from service.games.options import Option, seconds


class TableOptions(Struct, frozen=True, omit_defaults=True):
    """Those with a default came after the first release, whose logs must encode as they did."""

    break_ms: int
    undo: Literal["consent", "host", "off"]
    undo_ms: int
    listed: bool
    open: bool
    broadcast_ms: int | None
    broadcast_hands: Literal["all", "own"] = "all"
    latecomers: Literal["any_time", "between_rounds", "never"] = "any_time"
    shuffle: Literal["by_event", "by_round"] = "by_event"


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
    Option(
        "broadcast_hands",
        "Broadcast hands",
        "choice",
        "all",
        "all: a broadcast shows every hand. own: only that of the host who made its key.",
        choices=("all", "own"),
    ),
    Option(
        "latecomers",
        "Latecomers",
        "choice",
        "any_time",
        "When a newcomer may take over a bot's seat, and so see its cards, after the start.",
        choices=("any_time", "between_rounds", "never"),
    ),
    Option(
        "shuffle",
        "Shuffle",
        "choice",
        "by_event",
        "by_round: every deal is fixed at the start. by_event: it also depends on the play so far.",
        choices=("by_event", "by_round"),
    ),
)
