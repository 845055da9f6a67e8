import json
from pathlib import Path

import pytest

from tests.unit.arena.running import arena, with_bot

ROOT = Path(__file__).parents[3]


def test_json_has_a_seat_for_each_bot_in_order():
    result = json.loads(arena("nertz easy expert normal --games 6 --seed 3 --json").stdout)
    assert (result["game"], result["games"], result["seed"]) == ("nertz", 6, 3)
    assert [seat["level"] for seat in result["seats"]] == ["easy", "expert", "normal"]
    assert sum(seat["win_share"] for seat in result["seats"]) == pytest.approx(1)
    for seat in result["seats"]:
        for figure in ("win_share", "mean_score"):
            low, high = seat[f"{figure}_interval"]
            assert low <= seat[figure] <= high


def test_table_shows_shares_and_scores_with_intervals():
    heading, _, columns, *rows = arena("nertz normal normal --games 3").stdout.splitlines()
    assert heading == "Nertz: 4 games, seed 0. The highest score wins."
    assert columns.count("95% interval") == 2
    assert [row.split()[:2] for row in rows] == [["normal", "50.0%"]] * 2


def test_seed_decides_the_result_and_flags_are_environment_variables():
    flagged = arena("nertz easy normal --games 4 --seed 7 --json").stdout
    settings = {"CARDTABLE_GAMES": "4", "CARDTABLE_SEED": "7", "CARDTABLE_JSON": "1"}
    assert arena("nertz easy normal", **settings).stdout == flagged
    other = arena("nertz easy normal --games 4 --seed 8 --json").stdout
    assert json.loads(other)["seats"] != json.loads(flagged)["seats"]


@pytest.mark.parametrize("game", ["nertz", "rummy"])
def test_example_bot_plays_whole_games(game, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = arena(f"{game} examples.arena_bot:{game} easy --games 2 --json")
    assert result.exit_code == 0, result.stderr
    assert json.loads(result.stdout)["seats"][0]["level"] == f"examples.arena_bot:{game}"


def test_own_bot_gets_plain_json_with_its_own_hand_only_and_may_print_and_type_cards():
    source = """
import json
def choose(view):
    print(json.dumps(view))
    assert json.loads(json.dumps(view)) == view
    hands = view["board"]["hands"]
    assert [hand["cards"] is not None for hand in hands] == [n == view["you"] for n in (0, 1)]
    move = view["legal_moves"][0] | {"if_seq": view["seq"]}
    if "card" in move:
        move["card"] = move["card"].replace("T", "10").lower()
    return move
"""
    result = with_bot(source, "rummy mine:choose normal --games 2 --json")
    assert result.exit_code == 0, result.stderr[-2000:]
    assert json.loads(result.stdout)["games"] == 2
    assert json.loads(result.stderr.splitlines()[0])["status"] == "playing"


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return 1 / 0", 'mine.py", line 2, in choose'),
        ("raise SystemExit(0)", "raised SystemExit(0)"),
        ("pass", "returned None, and a move is a dict"),
        ("return {'type': object()}", "a move is a dict of JSON data"),
        ("return {'type': 'flop'}", "which is no move: type: In Nertz it must be one of"),
        ("return {'type': 'call_nertz'}", "refused (nertz_pile_not_empty): Calling Nertz takes"),
        ("return {'type': 'flip', 'if_seq': 1}", "sent if_seq 1"),
    ],
)
def test_faulty_bot_is_reported_with_the_view_that_it_was_given(body, told):
    result = with_bot(f"def choose(view):\n    {body}\n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: mine:choose ")
    assert told in result.stderr
    assert "in game 1, round 1, at seat 0" in result.stderr
    assert json.loads(result.stderr.splitlines()[-1])["you"] == 0


@pytest.mark.parametrize(
    ("source", "words", "told"),
    [
        ("", "poker easy easy", "'poker' is no game: choose from nertz, rummy"),
        ("", "nertz easy hard", "'hard' is no bot: give a level (easy, normal, expert)"),
        ("", "nertz easy ./mine.py:choose", "or module:function"),
        ("", "nertz easy", "Nertz takes 2 to 12 bots, not 1"),
        ("", "rummy" + " easy" * 7, "takes 2 to 6 bots, not 7"),
        ("", "nertz easy easy --ladder", "A ladder takes 3 to 20 bots, not 2. For two, leave"),
        ("", "nertz --ladder" + " easy" * 21, "A ladder takes 3 to 20 bots, not 21"),
        ("", 'rummy easy easy easy --ladder --options {"preset":"shanghai"}', "at least 3"),
        ("", "nertz easy easy mine:choose --ladder", "mine.py has no function choose"),
        ("", "nertz easy easy --save mine.py", "'mine.py' is a file"),
        ("", "nertz easy easy --games 0", "--games"),
        ("", "nertz easy yours:choose", "there is no module yours in"),
        ("choose = 3", "nertz easy mine:choose", "mine.py has no function choose"),
        ("import absent", "nertz easy mine:choose", "importing mine raised ModuleNotFoundError"),
        ("def choose(:", "nertz easy mine:choose", "importing mine raised SyntaxError"),
    ],
)
def test_match_that_cannot_start_names_the_cause(source, words, told):
    result = with_bot(source, words)
    assert result.exit_code == 2
    assert told in result.stderr


def test_options_set_the_rules_and_own_bot_sees_them():
    source = """
def choose(view):
    assert view["options"]["preset"] == "may_i"
    return view["legal_moves"][0]
"""
    words = 'rummy mine:choose normal --games 2 --json --options {"preset":"may_i","rounds":1}'
    result = with_bot(source, words)
    assert result.exit_code == 0, result.stderr[-2000:]
    assert json.loads(result.stdout)["games"] == 2


def test_partners_are_two_of_one_bot():
    result = arena("nertz normal easy --games 2 --json", CARDTABLE_OPTIONS='{"partners": true}')
    assert [seat["level"] for seat in json.loads(result.stdout)["seats"]] == ["normal", "easy"]


def test_table_with_no_break_still_gives_every_bot_the_same_deals():
    words = 'rummy normal normal --games 2 --json --options {"rounds":2%s}'
    assert arena(words % ',"break_seconds":0').stdout == arena(words % "").stdout != ""


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("{preset}", "is no JSON"),
        ("[]", "must be a JSON object"),
        ('{"work_piles":5}', "options.work_piles: Contract Rummy has no such option"),
        ('{"buys":11}', "options.buys: Must be a whole number from 0 to 10"),
        ('{"buys":NaN}', "options.buys: Must be"),
        ('{"break_seconds":-1}', "options.break_seconds: Must be"),
        ('{"preset":"ours"}', "options.preset: "),
        ('{"contracts":[{"runs":[13,13]}]}', "options.contracts.0: It takes 26 cards"),
        ('{"preset":"shanghai"}', "takes 3 to 6 bots, not 2, with these options"),
    ],
)
def test_bad_options_are_refused_by_name(options, told):
    result = arena(f"rummy easy easy --options {options}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert told in result.stderr


def test_a_seed_gives_the_deals_and_ids_of_the_first_release():
    source = """
def choose(view):
    cards = view["board"]["hands"][view["you"]]["cards"]
    print(view["id"], view["round"], view["you"], *cards, flush=True)
    return view["legal_moves"][0]
"""
    words = 'rummy mine:choose easy --games 4 --seed 7 --options {"rounds":2}'
    assert set(with_bot(source, words).stderr.splitlines()) >= {
        "arena-7-0 1 1 QC 9S 2H 7H 4D 4S 9S TS 8H 8D QH",
        "arena-7-0 2 0 3S AD 4C 4S 4S AH 5C QH 6C 4H QH",
        "arena-7-1 1 1 4H 7C JS 2H JK TD AD 4S 8D AS QS",
        "arena-7-1 2 0 5S 6C TC JH KH QC QD 3C AD 5S TD",
    }
