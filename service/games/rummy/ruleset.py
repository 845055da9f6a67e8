"""Every figure that one table plays by. The rules and the bots read this, and never the options.

It is not stored: each node resolves it again from the stored options. So what `resolve` gives for
options that a release could store must never change.
"""

from msgspec import Struct

from service.games.cards import DECK, JOKER, Pile
from service.games.game import Seating
from service.games.rummy.contracts import Contract, printed_contracts
from service.games.rummy.options import Options
from service.games.rummy.points import NUMBER_CARDS, Points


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
    most_turns_a_seat: int
    turn_ms: int | None
    buy_ms: int

    @property
    def pack(self) -> Pile:
        return DECK * self.decks + (JOKER,) * self.jokers

    def contract(self, round_number: int) -> Contract:
        return self.contracts[round_number - 1]


def resolve(options: Options) -> Ruleset:
    return Ruleset(
        contracts=printed_contracts(options.buys)[: options.rounds],
        decks=options.decks,
        jokers=options.jokers,
        points=NUMBER_CARDS[options.number_cards],
        search_points=NUMBER_CARDS["face"],
        buy_cards=2,
        most_turns_a_seat=50,
        turn_ms=options.turn_ms,
        buy_ms=options.buy_ms,
    )


def seating(ruleset: Ruleset) -> Seating:
    return Seating(2, 6 if ruleset.decks == 2 else 8)
