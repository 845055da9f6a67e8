"""What happens by itself: waiting draws, reshuffles, clocks and endings (rules 9 and 13 to 17)."""

from service.games.game import Moment, RoundOver, Timer
from service.games.rummy import buying, events, melds, turns
from service.games.rummy.board import Board
from service.games.shuffle import Shuffler


def timer(board: Board) -> Timer | None:
    turn, limit = board.turn, board.ruleset.turn_ms
    if board.offer and turn.phase == "buying":
        return Timer("buy", board.offer.closes_at)
    return None if limit is None else Timer("turn", turn.since + limit - turn.used)


def expire(board: Board) -> events.PlayEvent:
    if board.offer and board.turn.phase == "buying":
        return buying.time_out(board, board.offer)
    return events.TurnTimedOut(board.turn.seat)


def follow(board: Board, now: Moment, shuffler: Shuffler) -> events.PlayEvent | RoundOver | None:
    turn = board.turn
    if not board.hands[turn.seat]:
        return RoundOver("went_out")
    if turn.discarded:
        return _after_discard(board)
    if board.offer and (step := buying.settle(board, board.offer, now.time)):
        return step
    if board.extras_owed:
        extras = board.main[-board.extras_owed :][::-1]
        return _reshuffle(board, shuffler) or events.ExtrasTaken(board.buyer, extras)
    if turn.phase == "buying":
        return None
    if turn.draw_waits:
        if board.main:
            return events.Drew(turn.seat, board.main[-1])
        return _reshuffle(board, shuffler) or RoundOver("nothing_to_draw")
    return _finish_turn(board) if turn.timed_out else None


def _finish_turn(board: Board) -> events.PlayEvent:
    seat = board.turn.seat
    if board.turn.phase == "draw":
        return turns.draw_from_main(board)
    return events.Discarded(seat, timed_out=True, card=board.hands[seat][-1])


def _reshuffle(board: Board, shuffler: Shuffler) -> events.Reshuffled | None:
    if board.main or len(board.discards) <= 1:
        return None
    return events.Reshuffled(shuffler.shuffled(board.discards[:-1]))


def _after_discard(board: Board) -> events.TurnBegan | RoundOver:
    seats = len(board.hands)
    if all(map(board.is_down, range(seats))) and not _any_card_fits(board):
        return RoundOver("no_card_fits")
    if board.turns_played >= board.ruleset.most_turns_a_seat * seats:
        return RoundOver("turns_used_up")
    return events.TurnBegan((board.turn.seat + 1) % seats)


def _any_card_fits(board: Board) -> bool:
    loose = set(board.main).union(board.discards, *board.hands)
    melding = board.ruleset.melding
    if board.ruleset.swap in ("once_down", "any_time") and any(
        loose.intersection(melds.swaps(meld, melding)) for meld in board.melds
    ):
        return True
    return any(melds.places(meld, card, melding) for card in loose for meld in board.melds)
