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
    chat: bool = True
    hints: bool = False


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
        "Who decides whether a move is taken back.",
        choices=("consent", "host", "off"),
        choice_labels=("All the others", "The host", "No undo"),
    ),
    seconds("undo_seconds", "Time to vote", 30, "An undo request lapses after this long."),
    Option("listed", "Listed", "boolean", False, "The game shows in the public list."),
    Option(
        "open",
        "Open",
        "boolean",
        True,
        "Anyone who can watch the lobby may sit down. If not, it takes the invite.",
    ),
    seconds(
        "broadcast_seconds",
        "Broadcast delay",
        None,
        "The host can let others watch with hands face up, this late.",
        minimum=30,
        null_label="No broadcast",
    ),
    Option(
        "broadcast_hands",
        "Broadcast hands",
        "choice",
        "all",
        "Whose cards a broadcast shows.",
        choices=("all", "own"),
        choice_labels=("Everyone's", "The host's own"),
    ),
    Option(
        "latecomers",
        "Latecomers",
        "choice",
        "any_time",
        "When a newcomer may take over a bot's seat, and so see its cards, after the start.",
        choices=("any_time", "between_rounds", "never"),
        choice_labels=("At any time", "Between rounds", "Never"),
    ),
    Option(
        "shuffle",
        "Shuffle",
        "choice",
        "by_event",
        "When a deal is decided. If all are fixed at the start, not even the server can steer one.",
        choices=("by_event", "by_round"),
        choice_labels=("When it is dealt", "At the start"),
    ),
    Option("chat", "Chat", "boolean", True, "The players and the host can send messages."),
    Option(
        "hints",
        "Hints",
        "boolean",
        False,
        "Every player may ask for hints. The game then counts in no record or standings.",
    ),
)
