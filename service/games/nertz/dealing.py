"""A round's opening cards: shuffled, or from a prepared position."""

from msgspec import Struct
from msgspec.structs import replace

from service.games.cards import Pile
from service.games.errors import Invalid
from service.games.nertz.board import Board, Foundation, Layout, census
from service.games.nertz.events import LayoutsDealt
from service.games.nertz.piles import is_sequence
from service.games.nertz.ruleset import Ruleset, seating
from service.games.shuffle import Shuffler
from service.games.words import counted


class Position(Struct, frozen=True):
    """The cards of a first round of Nertz, one layout a seat. Missing piles are empty."""

    layouts: tuple[Layout, ...]
    foundations: tuple[Foundation, ...] = ()


def deal(ruleset: Ruleset, seats: int, last: Board | None, shuffler: Shuffler) -> LayoutsDealt:
    decks = (shuffler.shuffled(ruleset.deck, seat) for seat in range(seats))
    layouts = tuple(_laid_out(deck, ruleset) for deck in decks)
    return LayoutsDealt(last.round + 1 if last else 1, layouts, ())


def prepare(ruleset: Ruleset, position: Position) -> tuple[int, LayoutsDealt]:
    seats, allowed = len(position.layouts), seating(ruleset)
    if not allowed.fewest <= seats <= allowed.most:
        raise Invalid("position.layouts", f"Needs {allowed.fewest} to {allowed.most} layouts.")
    for index, foundation in enumerate(position.foundations):
        if max(foundation.owners) >= seats:
            raise Invalid(f"position.foundations.{index}.owners", "Names a seat with no layout.")
    _check_copies(ruleset, position)
    for seat, layout in enumerate(position.layouts):
        if len(layout.work) > ruleset.work_piles:
            raise Invalid(
                f"position.layouts.{seat}.work",
                f"A seat has {counted(ruleset.work_piles, 'work pile')}.",
            )
        for index, pile in enumerate(layout.work):
            if not is_sequence(pile):
                raise Invalid(
                    f"position.layouts.{seat}.work.{index}",
                    "A work pile goes down in rank and alternates in colour.",
                )
    layouts = tuple(
        replace(layout, work=layout.work + ((),) * (ruleset.work_piles - len(layout.work)))
        for layout in position.layouts
    )
    return seats, LayoutsDealt(1, layouts, position.foundations)


def position_of(board: Board) -> Position:
    return Position(board.layouts, board.foundations)


def _laid_out(deck: Pile, ruleset: Ruleset) -> Layout:
    stock_from = ruleset.nertz_size + ruleset.work_piles
    work = tuple((card,) for card in deck[ruleset.nertz_size : stock_from])
    return Layout(deck[: ruleset.nertz_size], work, deck[stock_from:])


def _check_copies(ruleset: Ruleset, position: Position) -> None:
    deck = ruleset.deck
    for owned, copies in census(position.layouts, position.foundations).items():
        seat, _, card = owned.partition(":")
        if copies > deck.count(card):
            raise Invalid(
                f"position.layouts.{seat}",
                f"Seat {seat} has {counted(copies, card)}, and its deck holds "
                f"{counted(deck.count(card), card)}.",
            )
