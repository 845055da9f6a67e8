"""Every figure that one table plays by. The rules and the bots read this, and never the options.

It is not stored: each node resolves it again from the stored options. So what `resolve` gives for
options that a release could store must never change.
"""

from msgspec import Struct

from service.games.cards import DECK, JOKER, Pile
from service.games.game import Seating
from service.games.rummy.contracts import Contract
from service.games.rummy.melding import Melding
from service.games.rummy.options import LayOffTime, OnceDown, Options, SwapTime
from service.games.rummy.points import NUMBER_CARDS, Points

FEWEST_SEATS = 2


class Ruleset(Struct, frozen=True, kw_only=True, cache_hash=True):
    contracts: tuple[Contract, ...]
    """One for each round that is played."""
    decks: int
    jokers: int
    points: Points
    search_points: Points
    """What ways to go down are ranked by. A 9 is shed before a 2, even where both score five."""
    buy_cards: int
    """Cards from the main pile that come with a buy."""
    melding: Melding
    once_down: OnceDown
    lay_off: LayOffTime
    swap: SwapTime
    most_turns_a_seat: int
    turn_ms: int | None
    buy_ms: int

    @property
    def pack(self) -> Pile:
        return DECK * self.decks + (JOKER,) * self.jokers

    def contract(self, round_number: int) -> Contract:
        return self.contracts[round_number - 1]


def resolve(options: Options) -> Ruleset:
    points = NUMBER_CARDS[options.number_cards].changed(options.points or {})
    return Ruleset(
        contracts=options.played,
        decks=options.decks,
        jokers=options.jokers,
        points=points,
        search_points=points if options.points else NUMBER_CARDS["face"],
        buy_cards=options.buy_cards,
        melding=options.melding,
        once_down=options.once_down,
        lay_off=options.lay_off,
        swap=options.swap,
        most_turns_a_seat=50,
        turn_ms=options.turn_ms,
        buy_ms=options.buy_ms,
    )


def seating(ruleset: Ruleset) -> Seating:
    """Two seats can hardly buy, so a contract that cannot be met without a buy takes three."""
    needs_buys = any(contract.cards > contract.deal + 1 for contract in ruleset.contracts)
    return Seating(3 if needs_buys else FEWEST_SEATS, 6 if ruleset.decks == 2 else 8)
