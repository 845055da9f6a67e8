"""Whether a hand has room for a buy, and the move that says what it wants of the card on offer."""

from service.games.cards import Card
from service.games.game import Move
from service.games.rummy.moves import Allow, Buy, Disallow, Draw, Pass
from service.table.view import View
from workers.bots.rummy.hand import Hand
from workers.bots.rummy.plans import missing

_WANTING = (Disallow, Buy)
_DECLINING = (Allow, Pass)
_FEW_BUYS = 4
"""So few cannot bloat a hand."""
_ROOM = 6
"""With more buys than that, the cards that a hand may hold beyond its deal or its contract."""
_FEWEST_CARDS_TO_DRAW = 10


def reply(view: View, *, wanted: bool) -> Move:
    for kind in _WANTING if wanted else _DECLINING:
        for move in view.legal_moves:
            if isinstance(move, kind):
                return move
    if wanted and Draw("discard") not in view.legal_moves:
        return reply(view, wanted=False)
    return Draw("discard" if wanted else "main")


def must_grow(hand: Hand) -> bool:
    """Whether the contract takes more cards than were dealt, and the hand is running out of
    cards to give up for better ones. Any card is then worth buying.
    """
    contract, held = hand.contract, len(hand.cards)
    if hand.on_turn or hand.is_down or max(held, contract.deal) + 1 >= contract.cards:
        return False
    return held + missing(hand.cards, hand.goal) - contract.cards <= 1


def has_room_for(hand: Hand, card: Card) -> bool:
    """A draw leaves the hand its size. The cards of a buy must all be got rid of."""
    contract, board = hand.contract, hand.board
    if hand.on_turn or max(len(hand.cards), contract.deal) + 1 < contract.cards:
        return True
    if contract.all_out and not _is_nearer_after_buying(hand, card):
        return False
    if contract.buys is not None and contract.buys <= _FEW_BUYS:
        return True
    then = len(hand.cards) + 1 + hand.ruleset.buy_cards
    to_draw = board.main_count + board.discard_count
    return then <= max(contract.deal, contract.cards) + _ROOM and to_draw >= _FEWEST_CARDS_TO_DRAW


def _is_nearer_after_buying(hand: Hand, card: Card) -> bool:
    """Even if the cards that come with it are of no use, and must be exchanged."""
    return missing((*hand.cards, card), hand.goal_after_buy) < missing(hand.cards, hand.goal)
