"""Judging a seat's move (rules 1 to 8)."""

from service.games.cards import ACE, JOKER, RANK, Card, Pile, top
from service.games.errors import Invalid, Refusal
from service.games.nertz import piles
from service.games.nertz.board import Board, Layout
from service.games.nertz.events import (
    Flipped,
    NertzCalled,
    Played,
    PlayEvent,
    StuckSaid,
    WasteTurned,
)
from service.games.nertz.moves import (
    WORK,
    CallNertz,
    Flip,
    NertzError,
    NertzMove,
    Play,
    Stuck,
    index_of,
)
from service.games.nertz.ruleset import Ruleset
from service.games.words import counted


def check_move(ruleset: Ruleset, move: NertzMove) -> None:
    lacking = WORK[ruleset.work_piles :]
    if isinstance(move, Play) and (move.source in lacking or move.to in lacking):
        field = "from" if move.source in lacking else "to"
        raise Invalid(field, f"A seat has {counted(ruleset.work_piles, 'work pile')}.")


def decide(board: Board, seat: int, move: NertzMove) -> PlayEvent:
    if board.opens_at is not None:
        raise Refusal(
            NertzError.COUNTDOWN_RUNNING, "Wait for the countdown: everyone starts together."
        )
    match move:
        case Flip():
            return _flip(board, seat)
        case Play():
            return _play(board, seat, move)
        case Stuck():
            if seat in board.stuck:
                raise Refusal(
                    NertzError.ALREADY_STUCK,
                    "Your seat has already said stuck. The vote stands until there is progress "
                    "or a rotation.",
                )
            return StuckSaid(seat)
        case CallNertz():
            if left := len(board.layouts[seat].nertz):
                raise Refusal(
                    NertzError.NERTZ_PILE_NOT_EMPTY,
                    f"Calling Nertz takes an empty Nertz pile; yours has {counted(left, 'card')}.",
                )
            return NertzCalled(seat)


def _flip(board: Board, seat: int) -> PlayEvent:
    layout = board.layouts[seat]
    if count := min(board.ruleset.flip_count, len(layout.stock)):
        return Flipped(seat, count, layout.stock[-count])
    if layout.waste:
        return WasteTurned(seat)
    raise Refusal(
        NertzError.NOTHING_TO_FLIP, "There is nothing to flip: your stock and waste are empty."
    )


def _play(board: Board, seat: int, move: Play) -> Played:
    layout = board.layouts[seat]
    check_move(board.ruleset, move)
    cards, uncovered = _lift(layout, move)
    if move.to not in WORK:
        to = f"foundation:{_foundation_for(board, cards, move.to)}"
        return Played(seat, cards, move.source, to, uncovered)
    if move.to == move.source:
        raise Refusal(NertzError.SAME_PILE, f"{move.card} is already on {move.to}.")
    pile = layout.work[index_of(move.to)]
    if not piles.fits_work(cards, pile, sequence_to_space=board.ruleset.sequence_to_space):
        raise piles.misfit(cards, pile)
    return Played(seat, cards, move.source, move.to, uncovered)


def _lift(layout: Layout, move: Play) -> tuple[Pile, Card | None]:
    """The cards that the move picks up, and the hidden card that this uncovers."""
    if move.source in WORK:
        return _lift_sequence(layout.work[index_of(move.source)], move), None
    name, pile = ("Nertz", layout.nertz) if move.source == "nertz" else ("waste", layout.waste)
    if not pile:
        raise Refusal(NertzError.PILE_EMPTY, f"Your {name} pile is empty.")
    if pile[-1] != move.card:
        raise Refusal(
            NertzError.CARD_NOT_ON_TOP,
            f"Only the top of your {name} pile plays, and that is {pile[-1]}, not {move.card}.",
        )
    if move.count not in (None, 1):
        raise Refusal(NertzError.WRONG_COUNT, f"Cards leave your {name} pile one at a time.")
    return pile[-1:], top(pile[:-1])


def _lift_sequence(pile: Pile, move: Play) -> Pile:
    if move.card not in pile:
        raise Refusal(
            NertzError.CARD_NOT_IN_PILE, f"{move.card} is not in your pile {move.source}."
        )
    count = move.count or pile[::-1].index(move.card) + 1
    if count > len(pile) or pile[-count] != move.card:
        raise Refusal(
            NertzError.WRONG_COUNT,
            f"{move.card} and what lies on it in {move.source} are not {counted(count, 'card')}.",
        )
    return pile[-count:]


def _foundation_for(board: Board, cards: Pile, target: str) -> int:
    card = cards[0]
    if len(cards) > 1:
        raise Refusal(
            NertzError.FOUNDATION_TAKES_ONE_CARD,
            f"{card} is covered by {cards[1]}, and a foundation takes one card at a time.",
        )
    if card == JOKER:
        raise Refusal(NertzError.JOKER_ON_FOUNDATION, "A joker never goes to a foundation.")
    if target != "foundation":
        return _named_foundation(board, card, index_of(target))
    if RANK[card] == ACE:
        return len(board.foundations)
    if fitting := piles.wanted(board.foundations).get(card):
        return fitting[0]
    raise Refusal(
        NertzError.NO_FOUNDATION_FITS,
        f"No foundation takes {card} now: each goes up in one suit from its Ace.",
    )


def _named_foundation(board: Board, card: Card, index: int) -> int:
    if index >= len(board.foundations):
        raise Refusal(
            NertzError.NO_SUCH_FOUNDATION,
            f"There is no foundation {index}. An Ace played to `foundation` opens a new one.",
        )
    foundation = board.foundations[index]
    needed = piles.next_card(foundation)
    if needed is None:
        raise Refusal(
            NertzError.FOUNDATION_CLOSED, f"That foundation is closed by {foundation.top}."
        )
    if needed != card:
        raise Refusal(
            NertzError.FOUNDATION_NEEDS_OTHER_CARD,
            f"{card} cannot go on {foundation.top}: that foundation now needs {needed}.",
        )
    return index
