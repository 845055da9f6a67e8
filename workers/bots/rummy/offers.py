"""Turning a wish for the card on offer into the move that says so."""

from service.games.game import Move
from service.games.rummy.moves import Allow, Buy, Disallow, Draw, Pass
from service.table.view import View

_WANTING = (Disallow, Buy)
_DECLINING = (Allow, Pass)


def reply(view: View, *, wanted: bool) -> Move:
    for kind in _WANTING if wanted else _DECLINING:
        for move in view.legal_moves:
            if isinstance(move, kind):
                return move
    return Draw("discard" if wanted else "main")
