"""Named sets of house rules. What a released preset holds never changes."""

from typing import Any

from service.games.options import Preset

PRINTED_ROUNDS: list[dict[str, Any]] = [
    {"sets": [3] * sets, "runs": [4] * runs}
    for sets, runs in ((2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3))
]


def _last_all_out(rounds: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [*rounds[:-1], rounds[-1] | {"all_out": True}]


PRESETS = (
    Preset("printed", "Printed", "Seven rounds, two buys a round, and no swaps.", {}),
    Preset(
        "classic",
        "Classic",
        "Exact melds, buys without limit and joker swaps. Laying off waits a turn.",
        {
            "contracts": _last_all_out(
                [each | {"deal": 10 if n < 4 else 12} for n, each in enumerate(PRINTED_ROUNDS)]
            ),
            "points": {"A": 15, "JK": 15},
            "buys": None,
            "buy_cards": 1,
            "exact_melds": True,
            "run_gap": 1,
            "lay_off": "next_turn",
            "swap": "any_time",
        },
    ),
    Preset(
        "liverpool",
        "Liverpool",
        "Buys without limit and joker swaps, but no discards for who is down.",
        {
            "contracts": _last_all_out(PRINTED_ROUNDS),
            "points": {"A": 15, "JK": 15},
            "buys": None,
            "buy_cards": 1,
            "once_down": "no_discards",
            "swap": "any_time",
        },
    ),
    Preset(
        "shanghai",
        "Shanghai",
        "Ten rounds with long runs, for three or more. A meld is mostly natural cards.",
        {
            "contracts": [
                *PRINTED_ROUNDS[:4],
                {"sets": [3], "runs": [7]},
                {"sets": [3, 3], "runs": [5]},
                {"sets": [], "runs": [4, 4, 4]},
                {"sets": [3], "runs": [10]},
                {"sets": [3, 3, 3], "runs": [5], "buys": 4},
                {"sets": [], "runs": [5, 5, 5], "buys": 4},
            ],
            "points": {"A": 15, "JK": 25},
            "number_cards": "five",
            "buys": 3,
            "buy_cards": 1,
            "once_down": "no_buys",
            "wild_limit": "fewer",
            "swap": "once_down",
        },
    ),
    Preset(
        "may_i",
        "May I?",
        "Six rounds with wild twos, Aces high and exact melds.",
        {
            "contracts": _last_all_out(PRINTED_ROUNDS[:6]),
            "points": {"A": 15, "2": 20},
            "buys": None,
            "buy_cards": 1,
            "once_down": "no_discards",
            "wild_twos": True,
            "aces": "high",
            "wild_limit": "half",
            "exact_melds": True,
            "run_gap": 2,
            "lay_off": "next_turn",
            "swap": "before_down",
        },
    ),
)
