"""What holds for every game in the registry, under any options, whatever happens at its table."""

import random
import re
from collections import Counter
from itertools import islice, pairwise

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.app.log import codec
from service.games.errors import Problem
from service.games.game import Deal, Moment
from service.games.registry import GAMES
from service.table import events, schedule
from service.table.audience import BROADCAST, PUBLIC, Audience
from service.table.commands import Command, TableError, Unpause
from service.table.decide import decide
from service.table.evolve import evolve
from service.table.options import TABLE_OPTIONS
from service.table.sentences import names_at, sentence
from service.table.show import SHOWN, show
from service.table.view import view
from tests.property.attempts import attempts
from tests.property.tables import history, played, seeded, started_tables, table_command
from tests.support.driver import Driver, house_rules
from tests.support.options import any_options

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def outcome(table, player, action):
    """The events that an action would lead to, or the problem with it. Nothing is kept."""
    command = Command("trial", table.table.actor(player), action)
    try:
        return tuple(step.record.event for step in decide(table.table, command, table.now))
    except Problem as problem:
        return problem


def some_human(table):
    humans = [member.id for member in table.table.humans()]
    return table.random.choice(humans) if humans else None


@seeded(25)
@given(data=st.data())
def test_cards_are_conserved(game, data):
    for step in played(data.draw(started_tables(game)), 200).steps:
        if isinstance(step.record.event, Deal):
            dealt = game.census(step.table.current.board)
        elif step.table.round:
            assert game.census(step.table.current.board).items() == dealt.items()


@seeded(25)
@given(data=st.data())
def test_moves_that_are_listed_are_exactly_those_that_are_accepted(game, data):
    table = data.draw(started_tables(game))
    for state in islice(history(table, 250), 0, None, 11):
        if player := some_human(table):
            listed = table.legal(player)
            results = {outcome(table, player, move) for move in listed}
            assert len(set(listed)) == len(listed)
            assert all(result and not isinstance(result, Problem) for result in results)
            for move in attempts(state, state.seat_of(player).number):
                result = outcome(table, player, move)
                assert isinstance(result, Problem) or result in results, move


@seeded(15)
@given(data=st.data())
def test_refusal_changes_nothing_and_has_a_known_code_and_a_sentence(game, data):
    table = data.draw(started_tables(game))
    for state in islice(history(table, 150), 0, None, 15):
        before = repr(state)
        player, action = table_command(table)
        tried = [
            *attempts(state, 0)[::5],
            table.parse(action) if isinstance(action, str) else action,
        ]
        for result in (outcome(table, player, each) for each in tried):
            if isinstance(result, Problem):
                assert isinstance(result.code, TableError | game.refusals)
                assert result.detail.endswith(".")
        assert repr(state) == before


@seeded(25)
@given(data=st.data())
def test_stored_log_folds_to_the_live_state_and_decides_the_same_again(game, data):
    table, folded = played(data.draw(started_tables(game)), 200), None
    for index, step in enumerate(table.steps):
        record = codec.decode(codec.canonical(step.record), folded and game)
        assert record == step.record
        if record.action is not None:
            again = decide(folded, Command(record.command, record.by, record.action), record.at)
            assert again == table.steps[index : index + len(again)]
        folded = evolve(folded, record)
        assert (folded, folded.seq) == (step.table, index + 1)


@seeded(100)
@given(seed=st.integers())
def test_a_views_options_make_the_same_table_and_no_default_is_stored(game, seed):
    table = Driver(game, any_options(game, random.Random(seed), TABLE_OPTIONS))
    again = Driver(game, msgspec.json.decode(msgspec.json.encode(table.view().options)))
    stored = codec.canonical(table.records[0])
    assert codec.canonical(again.records[0]) == stored
    assert codec.decode(stored, None) == table.records[0]


@seeded(15)
@given(data=st.data())
def test_every_audience_has_a_view_an_event_and_a_sentence_at_every_seq(game, data):
    table = played(data.draw(started_tables(game)), 120)
    others = [PUBLIC, BROADCAST, Audience(reach="all"), Audience("latecomer"), Audience(seat=1)]
    forms = {**SHOWN, **game.events}
    for step in table.steps:
        for audience in (*others, Audience(step.record.by.player)):
            seen, event = view(step.table, audience), show(step, audience)
            assert type(event) is forms[type(step.record.event)]
            assert event.__struct_config__.tag == step.record.event.__struct_config__.tag
            assert b'"seed"' not in msgspec.json.encode([seen, event])
            assert re.fullmatch(r"\S.*[.!]", sentence(game, event, names_at(step)))
            if step.record.more or seen.you is None:
                assert seen.legal_moves == []


@seeded(25)
@given(data=st.data())
def test_live_table_has_something_due_and_whoever_it_waits_for_can_move(game, data):
    table = data.draw(started_tables(game))
    for state in history(table, 200):
        assert (schedule.due(state) is None) == state.ended
        if bot := schedule.next_bot(state):
            assert game.legal_moves(state.current.board, bot.seat)
        if not state.open_undo and (waiting := table.view().waiting_for):
            assert view(state, Audience(seat=table.random.choice(waiting))).legal_moves


@seeded(30)
@given(data=st.data())
def test_undo_brings_back_the_board_and_the_play_time_of_its_target(game, data):
    table = played(data.draw(started_tables(game)), 200)
    undone = Counter(seq for undo in table.table.undos for seq in undo.reverted)
    assert max(undone.values(), default=1) == 1
    for before, step in pairwise(table.steps):
        assert step.table.at >= before.table.at
        if isinstance(step.record.event, events.UndoApplied):
            now, then = step.table, table.steps[step.record.event.to_seq - 1].table
            assert now.current.board == then.current.board
            assert now.clock.time(now.at) == then.clock.time(then.at)


@seeded(20)
@given(data=st.data())
def test_running_round_can_be_forked_after_any_command(game, data):
    table = data.draw(started_tables(game))
    ruleset = table.table.ruleset
    for state in islice(history(table, 200), 0, None, 7):
        if state.status == "playing":
            seats, deal = game.prepare(ruleset, game.position_of(state.current.board))
            board = game.begin(ruleset, deal, Moment(1, 0))
            assert (seats, game.census(board)) == (
                len(state.seats),
                game.census(state.current.board),
            )


@seeded(8)
@given(data=st.data())
def test_every_game_is_played_to_its_end_with_no_help_from_the_caps(game, data):
    with house_rules("nertz", most_rounds=2):
        table = data.draw(started_tables(game))
    while not table.table.ended:
        table.do(table.table.host, Unpause()) if table.table.pause else table.play(1)
    assert table.table.status == "finished"
    assert table.table.winners
    assert "event_cap" not in [ended.reason for ended in table.events(events.RoundEnded)]
