"""The five printed variations, and the house options."""

from msgspec import Struct

from service.games.options import Given, Option, resolve, seconds

PRINTED_WORK_PILES = 4
MOST_WORK_PILES = 6


class Options(Struct, frozen=True, omit_defaults=True):
    """Those with a default came after the first release, whose logs must encode as they did."""

    target_score: int | None
    nertz_size: int
    flip_count: int
    jokers: bool
    partners: bool
    sequence_to_space: bool
    stuck_ms: int | None
    countdown_ms: int
    call_bonus: int = 0
    nertz_penalty: int = 2
    work_piles: int = PRINTED_WORK_PILES


OPTIONS = (
    Option(
        "target_score",
        "Target score",
        "integer",
        None,
        "Play rounds until a total reaches this, 50 rounds at most. Without it there is one round.",
        origin="printed",
        minimum=1,
        maximum=10_000,
        nullable=True,
        null_label="One round",
    ),
    Option(
        "nertz_size",
        "Nertz pile",
        "integer",
        13,
        "Cards in each Nertz pile. Fewer make a shorter game.",
        origin="printed",
        minimum=1,
        maximum=13,
    ),
    Option(
        "flip_count",
        "Cards a flip",
        "choice",
        3,
        "Stock cards that a flip turns. One makes an easier game.",
        origin="printed",
        choices=(1, 3),
    ),
    Option(
        "jokers",
        "Jokers",
        "boolean",
        False,
        "Each deck keeps two jokers, which are wild on work piles and never go to a foundation.",
        origin="printed",
    ),
    Option(
        "partners",
        "Partners",
        "boolean",
        False,
        "Two players share each seat, and play its one layout at the same time.",
        origin="printed",
    ),
    Option(
        "sequence_to_space",
        "Sequences into spaces",
        "boolean",
        False,
        "An empty work pile takes a whole sequence, not only a single card.",
    ),
    seconds(
        "stuck_seconds",
        "Stuck after",
        45,
        "The table is stuck after this long with no progress. Without it, only the vote counts.",
        null_label="Never",
    ),
    seconds(
        "countdown_seconds",
        "Countdown",
        3,
        "The wait after a deal, so that everyone starts together.",
        minimum=0,
    ),
    Option(
        "call_bonus",
        "Bonus for calling",
        "integer",
        0,
        "Points for the seat that calls Nertz.",
        minimum=0,
        maximum=50,
    ),
    Option(
        "nertz_penalty",
        "Penalty a card",
        "integer",
        2,
        "Points lost for each card left in a Nertz pile.",
        minimum=0,
        maximum=5,
    ),
    Option(
        "work_piles",
        "Work piles",
        "integer",
        PRINTED_WORK_PILES,
        "More make an easier game. Their cards come out of the stock.",
        minimum=PRINTED_WORK_PILES,
        maximum=MOST_WORK_PILES,
    ),
)


def resolve_options(given: Given) -> Options:
    return resolve(Options, OPTIONS, given)


def changes_deal(options: Options) -> bool:
    return options.work_piles != PRINTED_WORK_PILES
