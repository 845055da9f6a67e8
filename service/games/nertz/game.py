"""Nertz, as the table meets it."""

from typing import get_args

from service.games.game import Game
from service.games.nertz import (
    dealing,
    evolve,
    legal,
    moves,
    options,
    playing,
    ruleset,
    scoring,
    stuck,
    view,
)
from service.games.nertz.board import Board, census

NERTZ: Game[options.Options, ruleset.Ruleset, Board, dealing.Position] = Game(
    name="nertz",
    title="Nertz",
    summary="A race with no turns: empty your Nertz pile onto foundations that everyone shares.",
    rules_version=1,
    table_edition=1,
    real_time=True,
    lowest_wins=False,
    has_hands=False,
    options=options.OPTIONS,
    options_type=options.Options,
    position_type=dealing.Position,
    board_view=view.NertzBoard,
    moves=get_args(moves.NertzMove),
    events=view.SHOWN,
    refusals=moves.NertzError,
    resolve_options=options.resolve_options,
    ruleset=ruleset.resolve,
    seating=ruleset.seating,
    deal=dealing.deal,
    prepare=dealing.prepare,
    position_of=dealing.position_of,
    decide=playing.decide,
    follow=stuck.follow,
    timer=stuck.timer,
    expire=stuck.expire,
    scores=scoring.scores,
    is_last_round=scoring.is_last_round,
    begin=evolve.begin,
    evolve=evolve.evolve,
    legal_moves=legal.legal_moves,
    waiting_for=legal.waiting_for,
    waiting_since=legal.waiting_since,
    prompts=legal.prompts,
    view=view.view,
    show=view.show,
    exposed=view.exposed,
    census=lambda board: census(board.layouts, board.foundations),
)
