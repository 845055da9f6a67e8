"""A round's opening cards: shuffled, or from a prepared position."""

from collections import Counter
from typing import Annotated

from msgspec import UNSET, Meta, Struct

from service.games.cards import Pile
from service.games.errors import Invalid, Refusal
from service.games.rummy.board import Board
from service.games.rummy.contracts import MOST_ROUNDS
from service.games.rummy.events import HandsDealt, Opening
from service.games.rummy.melds import Meld, meld_of
from service.games.rummy.ruleset import FEWEST_SEATS, Ruleset, seating
from service.games.shuffle import Shuffler
from service.games.words import counted


class Position(Struct, frozen=True):
    """The cards of a first round of Rummy. A seat that owns a meld is down."""

    hands: tuple[Pile, ...]
    round: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 1
    turn: Annotated[int, Meta(ge=0, le=7)] = 0
    main: Pile = ()
    discards: Pile = ()
    melds: tuple[Meld, ...] = ()
    buys_left: tuple[Annotated[int, Meta(ge=0, le=99)] | None, ...] | None = None
    opening: Annotated[Opening | None, Meta(extra={"internal": True})] = None


def deal(ruleset: Ruleset, seats: int, last: Board | None, shuffler: Shuffler) -> HandsDealt:
    cards = shuffler.shuffled(ruleset.pack)
    dealer = (last.dealer + 1) % seats if last else seats - 1
    number = last.round + 1 if last else 1
    contract = ruleset.contract(number)
    dealt = contract.deal * seats
    return HandsDealt(
        round=number,
        turn=(dealer + 1) % seats,
        opening=Opening(dealer),
        hands=tuple(
            cards[start : start + contract.deal] for start in range(0, dealt, contract.deal)
        ),
        main=cards[dealt:-1],
        discards=cards[-1:],
        melds=(),
        buys_left=(contract.buys,) * seats,
    )


def prepare(ruleset: Ruleset, position: Position) -> tuple[int, HandsDealt]:
    seats, most = len(position.hands), seating(ruleset).most
    if not FEWEST_SEATS <= seats <= most:
        raise Invalid("position.hands", f"Needs {FEWEST_SEATS} to {most} hands.")
    if () in position.hands:
        raise Invalid(f"position.hands.{position.hands.index(())}", "A hand cannot be empty.")
    if position.round > len(ruleset.contracts):
        raise Invalid("position.round", f"This game ends after round {len(ruleset.contracts)}.")
    if position.turn >= seats:
        raise Invalid("position.turn", "Names a seat with no hand.")
    contract = ruleset.contract(position.round)
    buys_left = (contract.buys,) * seats if position.buys_left is None else position.buys_left
    if len(buys_left) != seats:
        raise Invalid("position.buys_left", "Needs one number for each hand.")
    _check_copies(ruleset, position)
    return seats, HandsDealt(
        round=position.round,
        turn=position.turn,
        opening=position.opening or Opening(dealer=(position.turn - 1) % seats),
        hands=position.hands,
        main=position.main,
        discards=position.discards,
        melds=tuple(_checked(ruleset, position, index) for index in range(len(position.melds))),
        buys_left=buys_left,
    )


def position_of(board: Board) -> Position:
    """An undecided offer opens afresh, so that every seat may answer differently."""
    opening = Opening(
        board.dealer,
        phase="play" if board.turn.phase == "play" else "draw",
        offered=board.offer is not None,
        discarder=board.offer.discarder if board.offer else None,
        went_down=board.must_wait_to_lay_off or UNSET,
    )
    return Position(
        board.hands,
        board.round,
        board.turn.seat,
        board.main,
        board.discards,
        board.melds,
        board.buys_left,
        opening,
    )


def _checked(ruleset: Ruleset, position: Position, index: int) -> Meld:
    meld = position.melds[index]
    fewest = ruleset.contract(position.round).shortest(meld.kind)
    if not 0 <= meld.owner < len(position.hands):
        raise Invalid(f"position.melds.{index}.owner", "Names a seat with no hand.")
    try:
        return meld_of(meld.owner, meld.kind, meld.cards, fewest, ruleset.melding)
    except Refusal as refusal:
        raise Invalid(f"position.melds.{index}.cards", refusal.detail) from None


def _check_copies(ruleset: Ruleset, position: Position) -> None:
    pack = Counter(ruleset.pack)
    piles = (*position.hands, position.main, position.discards, *(m.cards for m in position.melds))
    for card, copies in Counter(card for pile in piles for card in pile).items():
        if copies > pack[card]:
            raise Invalid(
                "position",
                f"It has {counted(copies, card)}, and the decks hold {counted(pack[card], card)}.",
            )
