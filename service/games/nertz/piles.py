"""What fits on a work pile (rules 2 to 4) and on a foundation (rule 5)."""

from service.games.cards import ACE, JOKER, KING, RANK, RED, Card, Pile, card_of
from service.games.errors import Refusal
from service.games.nertz.board import Foundation
from service.games.nertz.moves import NertzError


def is_sequence(pile: Pile) -> bool:
    """Whether some choice for its jokers makes the pile go down in rank and alternate in colour."""
    bottoms = {
        (RANK[card] + depth, (card in RED) == (depth % 2 == 0))
        for depth, card in enumerate(pile)
        if card != JOKER
    }
    return len(bottoms) <= 1 and all(len(pile) <= rank <= KING for rank, _ in bottoms)


def fits_work(cards: Pile, pile: Pile, *, sequence_to_space: bool = False) -> bool:
    if not pile:
        return len(cards) == 1 or sequence_to_space
    card, under = cards[0], pile[-1]
    if JOKER in (card, under):
        return is_sequence(pile + cards)
    return RANK[card] == RANK[under] - 1 and (card in RED) != (under in RED)


def misfit(cards: Pile, pile: Pile) -> Refusal:
    """Why cards that do not fit a work pile do not."""
    if not pile:
        return Refusal(
            NertzError.SPACE_TAKES_ONE_CARD,
            "An empty work pile takes a single card, not a sequence.",
        )
    card, under = cards[0], pile[-1]
    opening = f"{card} cannot go on {under}"
    if RANK.get(under) == ACE:
        return Refusal(NertzError.NOTHING_ON_ACE, f"{opening}: nothing goes on an Ace.")
    if JOKER in (card, under):
        return Refusal(
            NertzError.JOKER_DOES_NOT_FIT,
            f"{opening}: no card in the joker's place would make {' '.join(pile + cards)} "
            "go down in rank and alternate in colour.",
        )
    if RANK[card] != RANK[under] - 1:
        return Refusal(
            NertzError.RANKS_MUST_DESCEND, f"{opening}: work piles go down one rank at a time."
        )
    return Refusal(NertzError.COLOURS_MUST_ALTERNATE, f"{opening}: colours must alternate.")


def next_card(foundation: Foundation) -> Card | None:
    """None once the King has closed it."""
    height = len(foundation.owners)
    return card_of(height + 1, foundation.suit) if height < KING else None


def wanted(foundations: tuple[Foundation, ...]) -> dict[Card, list[int]]:
    """The foundations that each card would continue."""
    places: dict[Card, list[int]] = {}
    for index, foundation in enumerate(foundations):
        if card := next_card(foundation):
            places.setdefault(card, []).append(index)
    return places
