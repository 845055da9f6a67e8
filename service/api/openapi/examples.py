"""Example answers, made by playing the opening of a real game, so that they cannot go stale."""

from functools import cache

import msgspec
from msgspec import Raw

from service.api.openapi.naming import Json
from service.api.problems import ProblemDocument
from service.app import chain, filing, frames
from service.app.audit import CHECKS
from service.app.chain import Link
from service.app.frames import Rendering
from service.app.hosting import first_steps
from service.app.listing import GamePage
from service.app.players import NewPlayer, NewToken, Player, Token
from service.app.proving import Audit, CheckResult
from service.app.reading import EventPage, ReplayFrame, ReplayPage
from service.games.game import Action
from service.games.registry import GAMES
from service.table.audience import Audience
from service.table.commands import AddBot, AskUndo, Command, Join, Start
from service.table.decide import decide
from service.table.opening import Plan, opened
from service.table.prospects import legal_moves
from service.table.times import timestamp
from service.table.undo_view import undo_view

_PLAYER = "7k2m9x4qw8d3f"
_TOKEN = f"{_PLAYER}.p5v0zc.EXAMPLE"
_AT = 1_769_887_800_250


@cache
def answers() -> Json:
    """By the name of their schema."""
    *_, dealt, moved = links = _opening()
    undone = decide(moved.table, _command(moved, AskUndo(reason="Wrong card")), _AT + 9000)[
        -1
    ].table
    me, undo = Audience(_PLAYER), undo_view(undone, undone.undos[-1])
    event, view = Raw(Rendering(moved).event(me)), Raw(Rendering(moved).view(me))
    token = Token("p5v0zc", timestamp(_AT), current=True)
    found = {
        "Player": Player(_PLAYER, "North"),
        "NewPlayer": NewPlayer(_PLAYER, "North", _TOKEN),
        "NewToken": NewToken(token.id, token.created_at, False, _TOKEN),
        "TokenList": {"tokens": [token]},
        "Ticket": {"ticket": f"{_PLAYER}.p5v0zc.player-EXAMPLE"},
        "View": Raw(Rendering(dealt).view(me)),
        "MoveResult": Raw(frames.merged(bytes(view), frames.encode({"command": "Zq3vT8xKb1Lw"}))),
        "GamePage": GamePage([filing.summary(moved.table)], None),
        "EventPage": EventPage([event], len(links), reset=False),
        "Message": {"id": str(moved.seq), "data": Rendering(moved).frame(me, views=False).decode()},
        "ReplayPage": ReplayPage([ReplayFrame(moved.seq, event, view, None)], moved.seq),
        "UndoView": undo,
        "UndoList": {"undos": [undo]},
        "Audit": Audit(
            True,
            moved.seq,
            seed=moved.table.setup.opened.seed,
            seed_hash=moved.table.setup.opened.seed_hash,
            final_hash=moved.hash.hex(),
            checks=[CheckResult(check, ok=True) for check in CHECKS],
        ),
        "Health": {"status": "ok"},
        "ProblemDocument": ProblemDocument(
            "about:blank",
            "Conflict",
            409,
            "colours_must_alternate",
            "7H cannot go on 8D: colours must alternate.",
        ),
    }
    decoded: Json = msgspec.json.decode(frames.encode(found))
    return decoded


def _opening() -> list[Link]:
    plan = Plan(GAMES["nertz"], {"countdown_seconds": 0})
    event = opened(
        plan, game_id="3h8s1v6b0n5c9t2g7y4kjd", host=_PLAYER, seed="5eed" * 16, invite="r4w9e2m7xq"
    )
    steps = first_steps(event, [Join("North"), AddBot("normal"), Start()], "Hs6dP0aYm2Qe", _AT)
    links, _ = chain.forged(None, steps)
    move = legal_moves(links[-1].table, 0, _PLAYER)[0]
    return (
        links
        + chain.forged(links[-1], decide(links[-1].table, _command(links[-1], move), _AT + 2000))[0]
    )


def _command(link: Link, action: Action) -> Command:
    return Command("Zq3vT8xKb1Lw", link.table.actor(_PLAYER), action)
