"""The house options."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from service.games.errors import Invalid
from service.games.options import DAY_SECONDS, Given, Option, resolve, seconds
from service.games.rummy.contracts import MOST_ROUNDS, PRINTED_DEAL, Contract, printed_contracts
from service.games.rummy.melding import Aces, Melding, WildLimit
from service.games.rummy.points import NUMBER_CARDS
from service.games.rummy.presets import PRINTED_ROUNDS
from service.games.rummy.structured import MOST_BUYS, Round, preset_of, read_points, read_rounds
from service.games.words import counted

JOKERS_A_DECK = 2

OnceDown = Literal["free", "no_buys", "no_discards"]
LayOffTime = Literal["at_once", "next_turn"]
SwapTime = Literal["never", "before_down", "once_down", "any_time"]


class Options(Struct, frozen=True, omit_defaults=True):
    """Those with a default came after the first release, whose logs must encode as they did."""

    rounds: int
    decks: int
    jokers: int
    buys: int | None
    number_cards: Literal["face", "five"]
    turn_ms: int | None
    buy_ms: int
    preset: str = "printed"
    contracts: tuple[Round, ...] | None = None
    """With `points`: resolved, or None in a game that has the printed ones and no preset."""
    points: dict[str, int] | None = None
    buy_cards: int = 2
    once_down: OnceDown = "free"
    wild_twos: bool = False
    aces: Aces = "high_or_low"
    wild_limit: WildLimit = "any"
    exact_melds: bool = False
    run_gap: int = 0
    lay_off: LayOffTime = "at_once"
    swap: SwapTime = "never"

    @property
    def melding(self) -> Melding:
        return Melding(self.wild_twos, self.aces, self.wild_limit, self.exact_melds, self.run_gap)

    @property
    def played(self) -> tuple[Contract, ...]:
        if self.contracts is None:
            return printed_contracts(self.buys)[: self.rounds]
        return tuple(each.contract for each in self.contracts[: self.rounds])


def _choice(name: str, label: str, description: str, choices: dict[int | str, str]) -> Option:
    """The first choice is the default."""
    return Option(
        name,
        label,
        "choice",
        next(iter(choices)),
        description,
        choices=tuple(choices),
        choice_labels=tuple(choices.values()),
    )


OPTIONS = (
    Option(
        "rounds",
        "Rounds",
        "integer",
        len(PRINTED_ROUNDS),
        "The game ends after this round. Without it, every contract is played.",
        minimum=1,
        maximum=MOST_ROUNDS,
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
    Option(
        "buys",
        "Buys",
        "integer",
        2,
        "Buys for each seat in a round.",
        minimum=0,
        maximum=MOST_BUYS,
        nullable=True,
        null_label="No limit",
    ),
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
    Option(
        "buy_cards",
        "Cards with a buy",
        "integer",
        2,
        "Cards from the main pile that come with each buy.",
        minimum=0,
        maximum=3,
    ),
    _choice(
        "once_down",
        "Once down",
        "What a seat that is down may still take from the discard pile.",
        {"free": "As before", "no_buys": "No buys", "no_discards": "No discards at all"},
    ),
    Option("wild_twos", "Wild twos", "boolean", False, "Every two is wild, and never natural."),
    _choice(
        "aces",
        "Aces",
        "Where an Ace may stand in a run.",
        {"high_or_low": "High or low", "high": "High only"},
    ),
    _choice(
        "wild_limit",
        "Wild cards in a meld",
        "How much of a meld may be wild as it is laid. Lay-offs are free.",
        {"any": "All but one", "half": "Up to half", "fewer": "Under half"},
    ),
    Option(
        "exact_melds",
        "Exact melds",
        "boolean",
        False,
        "Each meld is laid at exactly the contract's size, except in an all-out round.",
    ),
    _choice(
        "run_gap",
        "Gap between runs",
        "The ranks that must lie between two runs of one suit in one contract.",
        {0: "None", 1: "One rank", 2: "Two ranks"},
    ),
    _choice(
        "lay_off",
        "Laying off",
        "When a seat that has gone down may start to lay off.",
        {"at_once": "At once", "next_turn": "From its next turn"},
    ),
    _choice(
        "swap",
        "Joker swaps",
        "When a seat may take a joker from a run, for the card that it stands for.",
        {
            "never": "Never",
            "before_down": "Before going down",
            "once_down": "Once down",
            "any_time": "At any time",
        },
    ),
)


def resolve_options(given: Given) -> Options:
    preset = preset_of(given)
    wanted = {**preset, **given}
    options = resolve(Options, OPTIONS, wanted)
    rounds = read_rounds(wanted.get("contracts", PRINTED_ROUNDS), options.buys)
    usual = NUMBER_CARDS[options.number_cards]
    points = usual.changed(
        read_points(preset.get("points", {})) | read_points(given.get("points", {}))
    )
    printed = not preset and rounds == read_rounds(PRINTED_ROUNDS, options.buys)
    options = replace(
        options,
        preset=str(given.get("preset", "printed")),
        rounds=options.rounds if "rounds" in given else len(rounds),
        jokers=JOKERS_A_DECK * options.decks if given.get("jokers") is None else options.jokers,
        contracts=None if printed else rounds,
        points=None if not preset and points == usual else points.by_rank(),
    )
    if options.rounds > len(rounds):
        there = f"There {'is' if len(rounds) == 1 else 'are'} {counted(len(rounds), 'contract')}"
        raise Invalid("options.rounds", f"{there}, and so no round {options.rounds}.")
    for index, contract in enumerate(options.played):
        if why := _out_of_reach(contract, options):
            raise Invalid(f"options.contracts.{index}", why)
    return options


def changes_deal(options: Options) -> bool:
    return any(contract.deal != PRINTED_DEAL for contract in options.played)


def _out_of_reach(contract: Contract, options: Options) -> str | None:
    if contract.buys is not None:
        most = contract.deal + 1 + contract.buys * (1 + options.buy_cards)
        if contract.cards > most:
            return (
                f"It takes {contract.cards} cards, and with a deal of {contract.deal} and "
                f"{counted(contract.buys, 'buy')} a hand can hold only {most}."
            )
    room = options.melding.longest_run
    if any(size > room for size in contract.run_sizes):
        return f"With Aces high and twos wild, a run has at most {room} cards."
    return None
