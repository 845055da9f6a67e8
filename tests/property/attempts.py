"""Moves that a seat might try, legal or not, built without asking the rules where possible."""

from itertools import product

from msgspec.structs import replace

from service.games.cards import DECK
from service.games.nertz import moves as nertz
from service.games.rummy import moves as rummy
from service.table.commands import Ready, Resume


def _nertz(board, seat):
    own, work = board.layouts[seat], nertz.WORK[: board.ruleset.work_piles]
    piles = {
        "nertz": own.nertz[-2:],
        "waste": own.waste[-2:],
        **dict(zip(work, own.work, strict=True)),
    }
    numbered = [f"foundation:{index}" for index in range(len(board.foundations) + 1)]
    for source, pile in piles.items():
        held = dict.fromkeys((*pile, "AS"))
        counts = [None, *range(1, len(pile) + 2)]
        for card, to, count in product(held, [*work, "foundation", *numbered], counts):
            yield nertz.Play(card, source, to, count)
    yield from (nertz.Flip(), nertz.Stuck(), nertz.CallNertz())


def _rummy(board, seat):
    yield from (rummy.Draw("main"), rummy.Draw("discard"))
    for card in dict.fromkeys((*board.hands[seat], "JK")):
        yield rummy.Discard(card)
        for meld, end in product(range(len(board.melds) + 1), (None, "low", "high")):
            yield rummy.LayOff(card, meld, end)
        yield from (rummy.Swap(card, meld) for meld in range(len(board.melds) + 1))
    ids = [None, 0, board.offer.id] if board.offer else [None]
    for answer, card, offer in product(rummy.REPLIES, (*board.discards[-2:], "JK"), ids):
        yield answer(card, offer)


def _borrowed(table):
    """For any game: every seat's legal moves, and the same with any other card."""
    for seat in table.seats:
        for move in table.game.legal_moves(table.current.board, seat.number):
            yield move
            if hasattr(move, "card"):
                yield from (replace(move, card=card) for card in DECK)


def attempts(table, seat):
    """A game's own entry tries harder. The ways to go down have a test of their own."""
    of_game = {"nertz": _nertz, "rummy": _rummy}.get(table.game.name)
    tried = of_game(table.current.board, seat) if of_game else dict.fromkeys(_borrowed(table))
    return [*tried, Ready(), Resume()]
