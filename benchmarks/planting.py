"""Spoiling an expert's moves on purpose, for a review to find.

A blunder is defined by the expert's own move, the rules and the true board, hidden cards included.
Nothing here may come from `workers.coach`, or from the bots' helpers that it shares.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from service.games.cards import JOKER, KING, RANK, Card
from service.games.game import Move
from service.games.nertz.moves import CallNertz, Flip, Play
from service.games.rummy.board import Board
from service.games.rummy.melds import places
from service.games.rummy.moves import Allow, Buy, Disallow, Discard, Draw, GoDown, LayOff, Pass
from service.games.rummy.search import ways_down
from service.table.commands import Actor, Command
from service.table.decide import decide
from service.table.state import Table


class Choice:
    """The expert is about to make `move`. `taken` has what each seat took face up in the round."""

    def __init__(self, table: Table, seat: int, move: Move, taken: Sequence[list[Card]]) -> None:
        self.table, self.seat, self.move, self.taken = table, seat, move, taken
        self.board = table.current.board
        self.legal = table.game.legal_moves(self.board, seat)
        self.next_seat = (seat + 1) % len(table.seats)

    def discards(self, *, wild: bool = False) -> list[Discard]:
        wilds, hand = self.board.ruleset.melding.wilds, self.board.hands[self.seat]
        found = [move for move in self.legal if isinstance(move, Discard) and len(hand) > 1]
        return [move for move in found if (move.card in wilds) == wild]

    def winners_after_call(self) -> tuple[int, ...]:
        """Empty if the game would go on."""
        by = Actor("bot", self.seat, self.table.seats[self.seat].members[0].id)
        return decide(self.table, Command("", by, CallNertz()), self.table.at)[-1].table.winners


Planter = Callable[[Choice], Sequence[Move]]
"""The blunders of one kind that could replace the expert's move."""


def _way_down(choice: Choice) -> Sequence[Move]:
    """It goes down, and discards any natural card instead."""
    return choice.discards() if isinstance(choice.move, GoDown) else ()


def _lay_off(choice: Choice) -> Sequence[Move]:
    return choice.discards() if isinstance(choice.move, LayOff) else ()


def _joker(choice: Choice) -> Sequence[Move]:
    return choice.discards(wild=True) if choice.move in choice.discards() else ()


def _wanted(choice: Choice) -> Sequence[Move]:
    """The next seat holds two cards that go with the discard, and took one of them face up."""
    board, rival = choice.board, choice.next_seat

    def is_wanted(card: Card) -> bool:
        partners = [each for each in board.hands[rival] if _go_together(board, each, card)]
        return len(partners) > 1 and any(each in choice.taken[rival] for each in partners)

    return () if board.is_down(rival) else _discards_that(choice, is_wanted)


def _fitting(choice: Choice) -> Sequence[Move]:
    """The next seat is down, and can take the discard and lay it off."""
    board = choice.board
    if not board.is_down(choice.next_seat) or board.ruleset.once_down == "no_discards":
        return ()
    return _discards_that(
        choice, lambda card: any(places(meld, card, board.ruleset.melding) for meld in board.melds)
    )


def _from_a_set(choice: Choice) -> Sequence[Move]:
    """It breaks up three of a kind, though the contract takes all the sets that it holds."""
    board = choice.board
    held = Counter(card[0] for card in board.hands[choice.seat] if card != JOKER)
    sets = [rank for rank, count in held.items() if count >= 3]
    if board.is_down(choice.seat) or len(sets) > board.contract.sets:
        return ()
    return _discards_that(choice, lambda card: held[card[0]] == 3)


def _buy(choice: Choice) -> Sequence[Move]:
    """It declines, and buys instead: when it is down, or a card that goes with none of its own."""
    board, seat = choice.board, choice.seat
    if not isinstance(choice.move, Pass | Allow) or seat == board.turn.seat:
        return ()
    goes = any(_go_together(board, each, board.offer.card) for each in board.hands[seat])
    buys = [move for move in choice.legal if isinstance(move, Buy | Disallow)]
    return buys if board.is_down(seat) or not goes else ()


def _take(choice: Choice) -> Sequence[Move]:
    """It takes the card that completes its contract, and draws blind instead."""
    board, rules = choice.board, choice.table.ruleset
    if choice.move != Draw("discard") or board.is_down(choice.seat):
        return ()
    hand = board.hands[choice.seat]
    without, with_it = (
        ways_down(cards, board.contract, rules.search_points, rules.melding)
        for cards in (hand, (*hand, board.offer.card))
    )
    return [Draw("main")] if with_it and not without else ()


def _discards_that(choice: Choice, is_bad: Callable[[Card], bool]) -> Sequence[Move]:
    discards, move = choice.discards(), choice.move
    if not isinstance(move, Discard) or move not in discards or is_bad(move.card):
        return ()
    return [each for each in discards if is_bad(each.card)]


def _go_together(board: Board, one: Card, other: Card) -> bool:
    """Whether two natural cards could be within three of one meld of this round."""
    if not board.ruleset.melding.wilds.isdisjoint((one, other)):
        return False
    apart = (RANK[one] - RANK[other]) % KING
    in_a_run = one[1] == other[1] and apart in (1, 2, KING - 2, KING - 1)
    return bool((board.contract.sets and not apart) or (board.contract.runs and in_a_run))


def _nertz_card(choice: Choice) -> Sequence[Move]:
    plays_it = isinstance(choice.move, Play) and choice.move.source == "nertz"
    return [Flip()] if plays_it and Flip() in choice.legal else ()


def _losing_call(choice: Choice) -> Sequence[Move]:
    if isinstance(choice.move, CallNertz) or CallNertz() not in choice.legal:
        return ()
    winners = choice.winners_after_call()
    return [CallNertz()] if winners and choice.seat not in winners else ()


def _winning_call(choice: Choice) -> Sequence[Move]:
    if not isinstance(choice.move, CallNertz) or Flip() not in choice.legal:
        return ()
    return [Flip()] if choice.winners_after_call() == (choice.seat,) else ()


PLANTERS: dict[str, dict[str, tuple[Planter, float]]] = {
    "rummy": {
        "A discard in place of going down": (_way_down, 0.3),
        "A discard in place of a lay-off": (_lay_off, 0.15),
        "A joker thrown away": (_joker, 0.03),
        "A discard that the next seat had shown to want": (_wanted, 0.1),
        "A discard that the next seat can lay off": (_fitting, 0.3),
        "A discard out of a set that the contract needs": (_from_a_set, 0.04),
        "A wasted buy": (_buy, 0.015),
        "The card that completes the contract, left": (_take, 0.6),
    },
    "nertz": {
        "A flip in place of playing the Nertz card": (_nertz_card, 0.05),
        "A call that loses the game": (_losing_call, 1),
        "A flip in place of the winning call": (_winning_call, 0.6),
    },
}
"""Each with the share of its chances that it takes, so that no kind swamps the others."""
