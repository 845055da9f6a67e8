import pytest

from service.games.errors import Invalid
from tests.support.driver import Driver

EVERY_TABLE = {
    "break_seconds": 15,
    "undo": "consent",
    "undo_seconds": 30,
    "listed": False,
    "open": True,
    "broadcast_seconds": None,
    "broadcast_hands": "all",
    "latecomers": "any_time",
    "shuffle": "by_event",
    "chat": True,
    "hints": False,
}
DEFAULTS = {
    "nertz": {
        "target_score": None,
        "nertz_size": 13,
        "flip_count": 3,
        "jokers": False,
        "partners": False,
        "sequence_to_space": False,
        "stuck_seconds": 45,
        "countdown_seconds": 3,
        "call_bonus": 0,
        "nertz_penalty": 2,
        "work_piles": 4,
    },
    "rummy": {
        "rounds": 7,
        "decks": 2,
        "jokers": 4,
        "buys": 2,
        "number_cards": "face",
        "turn_seconds": 90,
        "buy_seconds": 5,
        "preset": "printed",
        "buy_cards": 2,
        "once_down": "free",
        "wild_twos": False,
        "aces": "high_or_low",
        "wild_limit": "any",
        "exact_melds": False,
        "run_gap": 0,
        "lay_off": "at_once",
        "swap": "never",
    },
}
LIMITS = [
    ("nertz", "target_score", [1, 100, None], [0, 1.5, "100", True]),
    ("nertz", "nertz_size", [1, 13, 5.0], [0, 14, None]),
    ("nertz", "flip_count", [1, 3], [2, True, "3"]),
    ("nertz", "jokers", [True, False], [1, 0, "true", None]),
    ("nertz", "stuck_seconds", [0.1, 86_400, None], [0, 0.09, 86_400.1, float("nan")]),
    ("nertz", "countdown_seconds", [0, 0.1, 2.5], [-1, 0.05, None, float("inf")]),
    ("rummy", "rounds", [1, 7], [0, 8]),
    ("rummy", "decks", [2, 3], [1, 4, [2]]),
    ("rummy", "jokers", [0, 6], [-1, 7, True]),
    ("rummy", "buys", [0, 10, None], [-1, 11]),
    ("rummy", "buy_cards", [0, 3], [-1, 4, None]),
    ("rummy", "run_gap", [0, 2], [3, True, "1"]),
    ("rummy", "preset", ["printed", "may_i"], ["May I", None, [], {}]),
    ("nertz", "call_bonus", [0, 50], [-1, 51]),
    ("nertz", "nertz_penalty", [0, 5], [-1, 6]),
    ("nertz", "work_piles", [4, 6], [3, 7]),
    ("rummy", "number_cards", ["face", "five"], ["Face", 5]),
    ("rummy", "turn_seconds", [0.1, 604_800, None], [0, 604_801]),
    ("rummy", "buy_seconds", [0.1, 86_400], [0, 86_401, None]),
    ("rummy", "break_seconds", [0, 0.1, 86_400], [0.01, None]),
    ("rummy", "undo", ["consent", "host", "off"], ["on", False]),
    ("rummy", "undo_seconds", [0.1, 1.001], [0, None]),
    ("rummy", "listed", [True], [None]),
    ("rummy", "broadcast_seconds", [30, 86_400, None], [29.9]),
]


@pytest.mark.parametrize("game", DEFAULTS)
def test_defaults_never_change(game):
    assert Driver(game).view().options == DEFAULTS[game] | EVERY_TABLE


@pytest.mark.parametrize(("game", "name", "good", "bad"), LIMITS)
def test_option_takes_its_whole_range_and_nothing_else(game, name, good, bad):
    for value in good:
        assert Driver(game, {name: value}).view().options[name] == value
    for value in bad:
        with pytest.raises(Invalid) as raised:
            Driver(game, {name: value})
        assert raised.value.field == f"options.{name}"


@pytest.mark.parametrize("name", ["flip_cuont", "buys", "stuck_ms"])
def test_unknown_option_is_never_ignored(name):
    with pytest.raises(Invalid) as raised:
        Driver("nertz", {name: 1})
    assert raised.value.field == f"options.{name}"


def test_first_five_nertz_options_are_the_printed_ones():
    printed = [option.name for option in Driver("nertz").game.options if option.origin == "printed"]
    assert printed == list(DEFAULTS["nertz"])[:5]
    assert {option.origin for option in Driver("rummy").game.options} == {"house"}


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("listed", "Must be true or false."),
        ("decks", "Must be one of 2, 3."),
        ("buy_cards", "Must be a whole number from 0 to 3."),
        ("turn_seconds", "Must be a number of seconds from 0.1 to 604800, or null."),
        ("break_seconds", "Must be 0, or a number of seconds from 0.1 to 86400."),
    ],
)
def test_bad_value_is_told_what_would_do(name, sentence):
    with pytest.raises(Invalid) as raised:
        Driver("rummy", {name: -1})
    assert raised.value.detail == sentence


def test_options_are_shown_in_their_own_types():
    shown = Driver("nertz", {"nertz_size": 5.0, "stuck_seconds": 2.0}).view().options
    assert [type(shown[name]) for name in ("jokers", "nertz_size", "stuck_seconds")] == [
        bool,
        int,
        int,
    ]
