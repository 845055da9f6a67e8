"""Folding events into the board."""

from msgspec.structs import replace

from service.games.cards import JOKER, Pile, without
from service.games.game import Moment
from service.games.rummy import events
from service.games.rummy.board import Board, Offer, Phase, Turn
from service.games.rummy.melds import extended, swapped
from service.games.rummy.ruleset import Ruleset
from service.games.tuples import put


def begin(ruleset: Ruleset, deal: events.HandsDealt, now: Moment) -> Board:
    opening = deal.opening
    board = Board(
        ruleset,
        deal.round,
        opening.dealer,
        deal.hands,
        deal.main,
        deal.discards,
        deal.melds,
        deal.buys_left,
        Turn(deal.turn, opening.phase, now.time, went_down=opening.went_down is True),
        offer=None,
    )
    if opening.offered and deal.discards:
        return replace(board, offer=_offer(board, opening.discarder, now))
    return board


def evolve(board: Board, event: events.PlayEvent, now: Moment) -> Board:  # noqa: C901, PLR0912
    match event:
        case events.OfferAnswered():
            return _answered(board, event, now.time)
        case events.Discarded():
            return replace(
                board,
                hands=_giving(board, event.seat, (event.card,)),
                discards=(*board.discards, event.card),
                turn=replace(board.turn, discarded=True),
                turns_played=board.turns_played + 1,
            )
        case events.TurnBegan():
            offer = _offer(board, board.turn.seat, now)
            return replace(board, turn=Turn(event.seat, "draw", now.time), offer=offer)
        case events.Drew():
            return _drawn(replace(board, main=board.main[:-1]), event.card, now.time)
        case events.DiscardTaken():
            return _drawn(replace(board, discards=board.discards[:-1]), event.card, now.time)
        case events.DrawDeferred():
            waiting = replace(board, turn=replace(board.turn, draw_waits=True))
            return _declined(waiting, (event.seat,), now.time)
        case events.OfferTimedOut():
            return _declined(board, event.seats, now.time)
        case events.OfferDeclined():
            return replace(board, offer=None, turn=_in_phase(board.turn, "draw", now.time))
        case events.LaidOff():
            meld = extended(board.melds[event.meld], event.card, event.end)
            hands = _giving(board, event.seat, (event.card,))
            return replace(board, hands=hands, melds=put(board.melds, event.meld, meld))
        case events.Bought():
            return _bought(board, event, now.time)
        case events.ExtrasTaken():
            count = len(event.cards)
            return replace(
                board,
                hands=_taking(board, event.seat, event.cards),
                main=board.main[: len(board.main) - count],
                extras_owed=board.extras_owed - count if count else 0,
            )
        case events.WentDown():
            laid = tuple(card for meld in event.melds for card in meld.cards)
            hands = _giving(board, event.seat, laid)
            turn = replace(board.turn, went_down=True)
            return replace(board, hands=hands, melds=board.melds + event.melds, turn=turn)
        case events.Swapped():
            return _swapped(board, event)
        case events.Reshuffled():
            return replace(board, main=event.main, discards=board.discards[-1:])
        case events.TurnTimedOut():
            return replace(board, turn=replace(board.turn, timed_out=True))


def _offer(board: Board, discarder: int | None, now: Moment) -> Offer:
    return Offer(now.seq, board.discards[-1], discarder, now.time + board.ruleset.buy_ms)


def _answered(board: Board, event: events.OfferAnswered, time: int) -> Board:
    if board.offer is None or event.answer in ("pass", "allow"):
        return _declined(board, (event.seat,), time)
    asked = (*board.offer.asked, event.seat)
    offer = replace(board.offer, asked=asked, closes_at=time + board.ruleset.buy_ms)
    return replace(board, offer=offer)


def _declined(board: Board, seats: tuple[int, ...], time: int) -> Board:
    if board.offer is None:
        return board
    turn = _in_phase(board.turn, "buying", time) if board.turn.seat in seats else board.turn
    offer = replace(board.offer, declined=board.offer.declined + seats)
    return replace(board, turn=turn, offer=offer)


def _swapped(board: Board, event: events.Swapped) -> Board:
    run = swapped(board.melds[event.meld], event.card, board.ruleset.melding)
    hand = (*without(board.hands[event.seat], (event.card,)), JOKER)
    return replace(
        board, hands=put(board.hands, event.seat, hand), melds=put(board.melds, event.meld, run)
    )


def _bought(board: Board, event: events.Bought, time: int) -> Board:
    left = board.buys_left[event.seat]
    return replace(
        board,
        hands=_taking(board, event.seat, (event.card,)),
        discards=board.discards[:-1],
        buys_left=put(board.buys_left, event.seat, None if left is None else left - 1),
        turn=_in_phase(board.turn, "draw", time),
        offer=None,
        buyer=event.seat,
        extras_owed=event.extras,
    )


def _drawn(board: Board, card: str, time: int) -> Board:
    turn = replace(_in_phase(board.turn, "play", time), draw_waits=False)
    return replace(board, hands=_taking(board, turn.seat, (card,)), turn=turn, offer=None)


def _in_phase(turn: Turn, phase: Phase, time: int) -> Turn:
    spent = 0 if turn.phase == "buying" else time - turn.since
    return replace(turn, phase=phase, since=time, used=turn.used + spent)


def _taking(board: Board, seat: int, cards: Pile) -> tuple[Pile, ...]:
    return put(board.hands, seat, board.hands[seat] + cards)


def _giving(board: Board, seat: int, cards: Pile) -> tuple[Pile, ...]:
    return put(board.hands, seat, without(board.hands[seat], cards))
