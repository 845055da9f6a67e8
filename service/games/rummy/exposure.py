"""Who saw cards that an undo hides again.

The counts are public, so they may depend on public facts alone: two hidden cards are never
compared, or a count would tell whether a seat drew a card that it had seen before.
"""

from collections.abc import Sequence

from service.games.cards import JOKER, Card, Pile
from service.games.rummy import events
from service.games.rummy.board import Board


def exposed(board: Board, reverted: Sequence[events.PlayEvent]) -> tuple[Pile, ...]:
    seen: list[list[Card]] = [[] for _ in board.hands]
    picked_up: list[list[Card]] = [[] for _ in board.hands]
    discarded_since = 0
    for event in reverted:
        match event:
            case events.Drew():
                seen[event.seat].append(event.card)
            case events.ExtrasTaken():
                seen[event.seat].extend(event.cards)
            case events.DiscardTaken() | events.Bought():
                picked_up[event.seat].append(event.card)
                if discarded_since:
                    discarded_since -= 1
                elif event.uncovered:
                    for cards in seen:
                        cards.append(event.uncovered)
            case events.Discarded() | events.LaidOff() | events.WentDown() | events.Swapped():
                discarded_since += isinstance(event, events.Discarded)
                for card in _laid_face_up(event):
                    _show_others(seen, event.seat, card, picked_up[event.seat])
                picked_up[event.seat] += [JOKER] * isinstance(event, events.Swapped)
    return tuple(map(tuple, seen))


def _laid_face_up(
    event: events.Discarded | events.LaidOff | events.WentDown | events.Swapped,
) -> list[Card]:
    if isinstance(event, events.WentDown):
        return [card for meld in event.melds for card in meld.cards]
    return [event.card]


def _show_others(seen: list[list[Card]], seat: int, card: Card, picked_up: list[Card]) -> None:
    """Everyone has already seen a card that the seat took from the discard pile or a run."""
    if card in picked_up:
        picked_up.remove(card)
        return
    for other, cards in enumerate(seen):
        if other != seat:
            cards.append(card)
