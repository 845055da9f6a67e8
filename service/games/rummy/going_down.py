"""Whether some groups of cards meet the round's contract (rule 6, and the house rules on melds)."""

from itertools import combinations
from typing import get_args

from service.games.errors import Refusal
from service.games.rummy.contracts import Contract, in_words
from service.games.rummy.melding import Melding
from service.games.rummy.melds import Meld, meld_of, span
from service.games.rummy.moves import GoDown, Kind, RummyError
from service.games.words import counted


def require_kinds(move: GoDown, contract: Contract, round_number: int) -> None:
    kinds = [group.kind for group in move.melds]
    sets, runs = kinds.count("set"), kinds.count("run")
    if (sets, runs) != (contract.sets, contract.runs):
        raise Refusal(
            RummyError.WRONG_CONTRACT,
            f"Round {round_number} needs {contract}; this is {in_words(sets, runs)}.",
        )


def laid(
    seat: int, move: GoDown, held: int, contract: Contract, melding: Melding
) -> tuple[Meld, ...]:
    """The melds of a move that has the contract's kinds, out of a hand of `held` cards."""
    sizes = _paired_sizes(move, contract)
    melds = tuple(
        meld_of(seat, group.kind, group.cards, sizes[index], melding)
        for index, group in enumerate(move.melds)
    )
    for index, meld in enumerate(melds):
        if melding.exact and not contract.all_out:
            _require_exact(meld, sizes[index])
        _require_few_wilds(meld, melding)
    if melding.run_gap:
        for one, other in combinations((meld for meld in melds if meld.kind == "run"), 2):
            _require_apart(one, other, melding)
    if contract.all_out and (left := held - sum(len(meld.cards) for meld in melds)):
        raise Refusal(
            RummyError.MUST_USE_EVERY_CARD,
            f"In this round you go down with every card, and this leaves {counted(left, 'card')}.",
        )
    return melds


def _paired_sizes(move: GoDown, contract: Contract) -> dict[int, int]:
    """The size that each meld must reach, by its index. The longest meld takes the largest."""
    sizes = {kind: iter(contract.sizes(kind)) for kind in get_args(Kind)}
    longest_first = sorted(enumerate(move.melds), key=lambda each: -len(each[1].cards))
    return {index: next(sizes[group.kind]) for index, group in longest_first}


def _require_exact(meld: Meld, size: int) -> None:
    if len(meld.cards) > size:
        raise Refusal(
            RummyError.MELD_TOO_LONG,
            f"At this table a meld is laid at the contract's size, so {' '.join(meld.cards)} must "
            f"have {counted(size, 'card')}. Lay off the rest afterwards.",
        )


def _require_few_wilds(meld: Meld, melding: Melding) -> None:
    most = melding.most_wilds(len(meld.cards))
    if sum(card in melding.wilds for card in meld.cards) > most:
        raise Refusal(
            RummyError.TOO_MANY_WILDS,
            f"{' '.join(meld.cards)} has too many wild cards: at this table a meld of "
            f"{len(meld.cards)} may have {counted(most, 'wild card')}.",
        )


def _require_apart(one: Meld, other: Meld, melding: Melding) -> None:
    (suit, ranks), (other_suit, other_ranks) = span(one, melding), span(other, melding)
    between = max(ranks.start - other_ranks.stop, other_ranks.start - ranks.stop)
    if suit == other_suit and between < melding.run_gap:
        raise Refusal(
            RummyError.RUNS_TOO_CLOSE,
            f"{' '.join(one.cards)} and {' '.join(other.cards)} are too close: at this table two "
            f"runs of one suit need {counted(melding.run_gap, 'rank')} between them.",
        )
