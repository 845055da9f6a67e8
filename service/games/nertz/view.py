"""What an audience sees. In Nertz a seat knows no more than a spectator does."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from service.games.cards import Card, Pile, top
from service.games.game import BoardEvent, BoardView, Event, Sight
from service.games.nertz import events
from service.games.nertz.board import Board, Foundation, Layout
from service.games.nertz.moves import WORK
from service.games.nertz.ruleset import Ruleset

_Top = tuple[int, str, Card | None]
"""A seat, its Nertz or waste pile, and the card that shows there."""


class LayoutView(Struct, frozen=True):
    """One seat's piles. `nertz`, `stock` and `waste` are there only where every card shows."""

    nertz_count: int
    nertz_top: Card | None
    work: tuple[Pile, ...]
    stock_count: int
    waste_count: int
    waste_top: Card | None
    played: int
    stuck: bool
    nertz: Pile | UnsetType = UNSET
    stock: Pile | UnsetType = UNSET
    waste: Pile | UnsetType = UNSET


class FoundationView(Struct, frozen=True):
    """A foundation, which keeps its index. `owner` is the seat whose card is on top."""

    top: Card
    count: int
    owner: int


class NertzBoard(BoardView, frozen=True, tag="nertz"):
    """A round of Nertz: one layout a seat, and the shared foundations."""

    layouts: tuple[LayoutView, ...]
    foundations: tuple[FoundationView, ...]


class LayoutsSeen(Event, frozen=True, tag="layouts_dealt"):
    """A round of Nertz was dealt."""

    round: int
    layouts: tuple[LayoutView, ...]
    foundations: tuple[FoundationView, ...]


SHOWN: dict[type[BoardEvent], type[Event]] = {
    events.LayoutsDealt: LayoutsSeen,
    **{public: public for public in get_args(events.PlayEvent)},
}


def view(board: Board, sight: Sight, _over: bool) -> NertzBoard:
    return _seen(board.layouts, board.foundations, board.stuck, sight)


def show(_ruleset: Ruleset, event: events.LayoutsDealt | events.PlayEvent, sight: Sight) -> Event:
    """Events of play name only cards that lie face up, so the deal alone holds secrets."""
    if isinstance(event, events.LayoutsDealt):
        seen = _seen(event.layouts, event.foundations, frozenset(), sight)
        return LayoutsSeen(event.round, seen.layouts, seen.foundations)
    return event


def exposed(board: Board, reverted: Sequence[events.PlayEvent]) -> tuple[Pile, ...]:
    played: Counter[_Top] = Counter()
    seen: Counter[_Top] = Counter()
    for event in reverted:
        if isinstance(event, events.Played) and event.source not in WORK:
            played[event.seat, event.source, event.cards[0]] += 1
        # A card that shows twice counts once. A second joker, after the first was played, is new.
        for shown in _turned_up(event):
            seen[shown] = played[shown] + 1
    for seat, own in enumerate(board.layouts):
        seen.subtract([(seat, "nertz", top(own.nertz)), (seat, "waste", top(own.waste))])
    cards = tuple(card for _, _, card in seen.elements() if card)
    return (cards,) * len(board.layouts)


def _turned_up(event: events.PlayEvent) -> list[_Top]:
    match event:
        case events.Flipped():
            return [(event.seat, "waste", event.top)]
        case events.Played():
            return [(event.seat, event.source, event.uncovered)]
        case events.Rotated():
            return [(seat, "waste", card) for seat, card in enumerate(event.tops)]
    return []


def _seen(
    layouts: tuple[Layout, ...],
    foundations: tuple[Foundation, ...],
    stuck: frozenset[int],
    sight: Sight,
) -> NertzBoard:
    owners = [seat for foundation in foundations for seat in foundation.owners]
    seen = [
        LayoutView(
            len(own.nertz),
            top(own.nertz),
            own.work,
            len(own.stock),
            len(own.waste),
            top(own.waste),
            owners.count(seat),
            seat in stuck,
        )
        for seat, own in enumerate(layouts)
    ]
    if sight.reach == "all":
        seen = [
            replace(layout, nertz=own.nertz, stock=own.stock, waste=own.waste)
            for layout, own in zip(seen, layouts, strict=True)
        ]
    built = [FoundationView(each.top, len(each.owners), each.owners[-1]) for each in foundations]
    return NertzBoard(tuple(seen), tuple(built))
