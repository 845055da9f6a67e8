"""The house options."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from service.games.options import DAY_SECONDS, Given, Option, resolve, seconds

JOKERS_A_DECK = 2


class Options(Struct, frozen=True):
    rounds: int
    decks: int
    jokers: int
    buys: int
    number_cards: Literal["face", "five"]
    turn_ms: int | None
    buy_ms: int


OPTIONS = (
    Option(
        "rounds", "Rounds", "integer", 7, "The game ends after this round.", minimum=1, maximum=7
    ),
    Option("decks", "Decks", "choice", 2, "Two decks seat six, three seat eight.", choices=(2, 3)),
    Option(
        "jokers",
        "Jokers",
        "integer",
        None,
        "Jokers in all. Without it there are two a deck.",
        minimum=0,
        maximum=6,
        nullable=True,
        null_label="Two a deck",
    ),
    Option("buys", "Buys", "integer", 2, "Buys for each seat in a round.", minimum=0, maximum=3),
    Option(
        "number_cards",
        "Number cards score",
        "choice",
        "face",
        "What a 2 to a 9 costs if it is left in the hand. A ten costs 10 either way.",
        choices=("face", "five"),
        choice_labels=("Their number", "Five each"),
    ),
    seconds(
        "turn_seconds",
        "Turn limit",
        90,
        "The server finishes a turn that takes longer. Without it there is no limit.",
        maximum=7 * DAY_SECONDS,
        null_label="No limit",
    ),
    seconds("buy_seconds", "Time to buy", 5, "How long an offer waits for seats that say nothing."),
)


def resolve_options(given: Given) -> Options:
    options = resolve(Options, OPTIONS, given)
    if given.get("jokers") is None:
        return replace(options, jokers=JOKERS_A_DECK * options.decks)
    return options
