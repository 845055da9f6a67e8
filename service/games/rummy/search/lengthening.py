"""Adding to a way down every natural card that fits. That never breaks a limit on wilds."""

from service.games.cards import RANK, Card, Pile, without
from service.games.rummy.melding import Melding
from service.games.rummy.melds import Meld, extended, openings, span
from service.games.rummy.moves import Group
from service.games.rummy.points import Points

Laid = tuple[tuple[bool, Pile], ...]
"""Whether each meld is a run, and its cards: a form that sorts."""


def lengthened(
    hand: Pile, groups: tuple[Group, ...], points: Points, melding: Melding
) -> tuple[int, Laid]:
    """The points that are then left in the hand, and the melds."""
    left = without(hand, (card for group in groups for card in group.cards))
    spare = [] if melding.exact else [card for card in left if card not in melding.wilds]
    before = points.total(spare)
    runs = [Meld(0, "run", group.cards) for group in groups if group.kind == "run"]
    for index, run in enumerate(runs):
        runs[index] = _longest_run(run, runs[:index] + runs[index + 1 :], spare, melding)
    melds = [(True, run.cards) for run in runs]
    melds += [(False, _longest_set(each.cards, spare)) for each in groups if each.kind == "set"]
    return points.total(left) - before + points.total(spare), tuple(sorted(melds))


def _longest_run(run: Meld, others: list[Meld], spare: list[Card], melding: Melding) -> Meld:
    """Takes the cards that it adds out of `spare`."""
    for end in ("low", "high"):
        while spare and (card := openings(run, melding).get(end)) in spare:
            longer = extended(run, card, end)
            if melding.run_gap and any(_too_close(longer, other, melding) for other in others):
                break
            spare.remove(card)
            run = longer
    return run


def _too_close(one: Meld, other: Meld, melding: Melding) -> bool:
    (suit, ranks), (other_suit, other_ranks) = span(one, melding), span(other, melding)
    between = max(ranks.start - other_ranks.stop, other_ranks.start - ranks.stop)
    return suit == other_suit and between < melding.run_gap


def _longest_set(cards: Pile, spare: list[Card]) -> Pile:
    """Takes the cards that it adds out of `spare`. A set's first card is a natural one."""
    same_rank = tuple(card for card in spare if RANK[card] == RANK[cards[0]])
    for card in same_rank:
        spare.remove(card)
    return cards + same_rank
