"""The opening of a real game, for the examples of the API's documents, which so cannot go stale."""

from typing import NamedTuple

from service.app.log import chain
from service.app.log.chain import Link
from service.app.play.tables import first_steps
from service.games.game import Action
from service.games.registry import GAMES
from service.table.audience import Audience
from service.table.commands import AddBot, AskUndo, Command, Join, Start
from service.table.decide import decide
from service.table.opening import Plan, opened
from service.table.prospects import legal_moves
from service.table.undo_view import UndoView, undo_view

PLAYER = "7k2m9x4qw8d3f"
AT = 1_769_887_800_250


class Sample(NamedTuple):
    """`PLAYER` and a bot are dealt a round of Nertz. The player moves, and takes that back."""

    audience: Audience
    dealt: Link
    moved: Link
    undo: UndoView


def play() -> Sample:
    plan = Plan(GAMES["nertz"], {"countdown_seconds": 0})
    event = opened(
        plan, game_id="3h8s1v6b0n5c9t2g7y4kjd", host=PLAYER, seed="5eed" * 16, invite="r4w9e2m7xq"
    )
    steps = first_steps(event, [Join("North"), AddBot("normal"), Start()], "Hs6dP0aYm2Qe", AT)
    dealt = chain.extend(None, steps)[0][-1]
    moved = _after(dealt, legal_moves(dealt.table, 0, PLAYER)[0], AT + 2000)
    undone = _after(moved, AskUndo(reason="Wrong card"), AT + 9000).table
    return Sample(Audience(PLAYER), dealt, moved, undo_view(undone, undone.undos[-1]))


def _after(link: Link, action: Action, now: int) -> Link:
    command = Command("Zq3vT8xKb1Lw", link.table.actor(PLAYER), action)
    return chain.extend(link, decide(link.table, command, now))[0][-1]
