"""What an audience sees of the board and of each event."""

from typing import get_args

from msgspec import UNSET, Struct, UnsetType

from service.games.cards import Card, Pile, top
from service.games.game import BoardEvent, BoardView, Event, Sight
from service.games.rummy import events
from service.games.rummy.board import Board, Phase
from service.games.rummy.melds import Meld
from service.games.rummy.ruleset import Ruleset


class Contract(Struct, frozen=True):
    """The sets and runs that going down takes, and the fewest cards of each. With `all_out` it
    takes every card in the hand.
    """

    sets: int
    runs: int
    set_sizes: tuple[int, ...]
    run_sizes: tuple[int, ...]
    all_out: bool


class HandView(Struct, frozen=True):
    """`cards`, in the order received, is null for a hand that the caller may not see.
    `buys_left` is null at a table with no limit.
    """

    count: int
    cards: Pile | None
    down: bool
    buys_left: int | None


class OfferView(Struct, frozen=True):
    """The card on offer, and the seats that have asked for it or declined it."""

    id: int
    card: Card
    asked: tuple[int, ...]
    declined: tuple[int, ...]


class RummyBoard(BoardView, frozen=True, tag="rummy"):
    """A round of Rummy. `main` and `discards` are there only where every card shows."""

    contract: Contract
    dealer: int
    turn: int
    phase: Phase
    main_count: int
    discard_count: int
    discard_top: Card | None
    offer: OfferView | None
    hands: tuple[HandView, ...]
    melds: tuple[Meld, ...]
    main: Pile | UnsetType = UNSET
    discards: Pile | UnsetType = UNSET


class HandsSeen(Event, frozen=True, tag="hands_dealt"):
    """A round of Rummy was dealt."""

    round: int
    contract: Contract
    dealer: int
    turn: int
    main_count: int
    discard_count: int
    discard_top: Card | None
    hands: tuple[HandView, ...]
    melds: tuple[Meld, ...]


class DrawSeen(Event, frozen=True, tag="drew"):
    """The seat on turn drew from the main pile. `card` is null unless you see its hand."""

    seat: int
    card: Card | None


class ExtrasSeen(Event, frozen=True, tag="extras_taken"):
    """A buyer took cards from the main pile. `cards` is null unless you see its hand."""

    seat: int
    count: int
    cards: Pile | None


class ReshuffleSeen(Event, frozen=True, tag="reshuffled"):
    """The discard pile, without its top card, was shuffled to be the main pile."""

    main_count: int


SHOWN: dict[type[BoardEvent], type[Event]] = {
    events.HandsDealt: HandsSeen,
    events.Drew: DrawSeen,
    events.ExtrasTaken: ExtrasSeen,
    events.Reshuffled: ReshuffleSeen,
    **{public: public for public in get_args(events.PublicEvent)},
}


def view(board: Board, sight: Sight, over: bool) -> RummyBoard:
    offer = None if over else board.offer
    every_card = sight.reach == "all"
    return RummyBoard(
        contract=_contract(board.ruleset, board.round),
        dealer=board.dealer,
        turn=board.turn.seat,
        phase=board.turn.phase,
        main_count=len(board.main),
        discard_count=len(board.discards),
        discard_top=top(board.discards),
        offer=OfferView(offer.id, offer.card, offer.asked, offer.declined) if offer else None,
        hands=_hands(board, Sight(reach="hands") if over else sight),
        melds=board.melds,
        main=board.main if every_card else UNSET,
        discards=board.discards if every_card else UNSET,
    )


def show(ruleset: Ruleset, event: events.HandsDealt | events.PlayEvent, sight: Sight) -> Event:
    match event:
        case events.HandsDealt():
            return HandsSeen(
                round=event.round,
                contract=_contract(ruleset, event.round),
                dealer=event.opening.dealer,
                turn=event.turn,
                main_count=len(event.main),
                discard_count=len(event.discards),
                discard_top=top(event.discards),
                hands=_hands(event, sight),
                melds=event.melds,
            )
        case events.Drew(seat, card):
            return DrawSeen(seat, card if sight.sees_hand(seat) else None)
        case events.ExtrasTaken(seat, cards):
            return ExtrasSeen(seat, len(cards), cards if sight.sees_hand(seat) else None)
        case events.Reshuffled(main):
            return ReshuffleSeen(len(main))
    public: events.PublicEvent = event
    return public


def _contract(ruleset: Ruleset, round_number: int) -> Contract:
    contract = ruleset.contract(round_number)
    return Contract(
        contract.sets, contract.runs, contract.set_sizes, contract.run_sizes, contract.all_out
    )


def _hands(cards: Board | events.HandsDealt, sight: Sight) -> tuple[HandView, ...]:
    down = {meld.owner for meld in cards.melds}
    return tuple(
        HandView(len(hand), hand if sight.sees_hand(seat) else None, seat in down, buys)
        for seat, (hand, buys) in enumerate(zip(cards.hands, cards.buys_left, strict=True))
    )
