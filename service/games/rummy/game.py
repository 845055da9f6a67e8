"""Contract Rummy, as the table meets it."""

from typing import get_args

from service.games.game import Game
from service.games.rummy import (
    dealing,
    evolve,
    flow,
    legal,
    moves,
    options,
    ruleset,
    scoring,
    sentences,
    turns,
    view,
)
from service.games.rummy.board import Board, census
from service.games.rummy.exposure import exposed
from service.games.rummy.structured import STRUCTURED_OPTIONS

RUMMY: Game[options.Options, ruleset.Ruleset, Board, dealing.Position] = Game(
    name="rummy",
    title="Contract Rummy",
    summary="Seven rounds of sets and runs, with buying out of turn. The lowest total wins.",
    rules_version=1,
    table_edition=1,
    real_time=False,
    lowest_wins=True,
    has_hands=True,
    options=options.OPTIONS,
    structured_options=STRUCTURED_OPTIONS,
    options_type=options.Options,
    position_type=dealing.Position,
    board_view=view.RummyBoard,
    moves=get_args(moves.RummyMove),
    events=view.SHOWN,
    refusals=moves.RummyError,
    resolve_options=options.resolve_options,
    changes_deal=options.changes_deal,
    ruleset=ruleset.resolve,
    seating=ruleset.seating,
    deal=dealing.deal,
    prepare=dealing.prepare,
    position_of=dealing.position_of,
    turn_limit=lambda rules: rules.turn_ms,
    decide=turns.decide,
    follow=flow.follow,
    timer=flow.timer,
    expire=flow.expire,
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
    sentence=sentences.sentence,
    endings=sentences.ENDINGS,
    exposed=exposed,
    census=census,
)
