"""Two games that differ only in cards that one audience may not see.

What the audience may see is worked out here, from the rules and the whole board, and never from
what the server chose to show.
"""

import copy
import random
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from service.games.cards import DECK
from service.games.errors import Problem
from service.games.registry import GAMES
from service.table.commands import AskUndo, Vote
from tests.support.driver import Driver
from tests.support.options import any_options

SEATS = 3
_WATCHED = {"broadcast_seconds": 30, "listed": True}


class Recipe(NamedTuple):
    """All that the secrets test needs to know of one game."""

    options: dict
    position: Callable
    """From a `Random`, a position of `SEATS` seats."""
    visible: Callable
    """From a board and an audience, what that audience may see."""
    hide_anew: Callable
    """Changes the cards of a position that were never seen."""
    guesses: list
    """Moves whose refusals might tell where a card is."""
    only_hands_are_secret: bool = False
    """Then the broadcast sees every card, and its twins differ in their seeds alone."""


def any_rules(game, seed):
    """House rules at random, with the clocks and the cards that the recipe needs."""
    drawn = any_options(GAMES[game], random.Random(seed))
    untimed = {name: value for name, value in drawn.items() if not name.endswith("_seconds")}
    return untimed | RECIPES[game].options


def twins(game, audience, seed, options=None):
    """Two positions, and one script of `(seat, route, body)` that is legal in both.

    `audience` is a seat, `"public"` or `"broadcast"`.
    """
    assert game in RECIPES, f"{game} needs a Recipe in tests/proof/twins.py"
    recipe, chance = RECIPES[game], random.Random(seed)
    position = recipe.position(chance)
    table = Driver(game, options or recipe.options, position).start(SEATS)
    script = _script(table, chance)
    seen = {
        card
        for step in table.steps
        if step.table.round
        for card in recipe.visible(step.table.round.board, audience)
    }
    other = copy.deepcopy(position)
    recipe.hide_anew(other, seen, chance)
    assert other != position or (audience == "broadcast" and recipe.only_hands_are_secret)
    return position, other, script


def _nertz_position(chance):
    decks = [chance.sample(DECK, len(DECK)) for _ in range(SEATS)]
    work = [[[card] for card in deck[13:17]] for deck in decks]
    return {
        "layouts": [
            {"nertz": deck[:13], "work": piles, "stock": deck[20:], "waste": deck[17:20]}
            for deck, piles in zip(decks, work, strict=True)
        ]
    }


def _rummy_position(chance):
    """Each hand starts with two sets and a card for a joker, so that every kind of play happens."""
    pack = [*DECK, "JK", "JK"] * 2
    hands = [[rank + suit for rank in ranks for suit in "SHD"] for ranks in ("23", "45", "67")]
    for hand, card in zip(hands, ("9C", "JC", "JC"), strict=True):
        hand.append(card)
    run = ["8C", "JK", "TC", "JK"]
    for card in (card for hand in (*hands, run) for card in hand):
        pack.remove(card)
    chance.shuffle(pack)
    hands = [hand + [pack.pop() for _ in range(8)] for hand in hands]
    melds = [{"owner": SEATS - 1, "kind": "run", "cards": run}]
    return {"hands": hands, "melds": melds, "discards": pack[:4], "main": pack[4:]}


def _script(table, chance):
    script = []
    for _ in range(45):
        seat = chance.randrange(SEATS)
        # A rotation is left to the last seat's vote, which would tell if any stock card can play.
        moves = [m for m in table.legal(seat) if seat < SEATS - 1 or type(m).__name__ != "Stuck"]
        if undo := table.table.open_undo:
            action = Vote(undo.id, approve=chance.random() < 0.9)
            route, body = f"undos/{undo.id}/votes", {"approve": action.approve}
        elif chance.random() < 0.08 or not moves:
            action, route, body = AskUndo(), "undos", {}
            if chance.random() < 0.8 and not moves:
                continue
        else:
            swaps = [move for move in moves if type(move).__name__ == "Swap"]
            action = chance.choice(swaps or moves)
            route, body = "moves", msgspec.to_builtins(action)
        before = len(table.steps)
        try:
            table.do(seat, action)
        except Problem:
            continue
        if table.table.current.result:
            del table.steps[before:]
            break
        script.append((seat, route, body))
    return script


def _visible_in_nertz(board, _audience):
    return [
        (seat, card)
        for seat, own in enumerate(board.layouts)
        for card in (*own.nertz[-1:], *own.waste[-1:], *sum(own.work, ()))
    ]


def _visible_in_rummy(board, audience):
    hands = [hand for seat, hand in enumerate(board.hands) if audience in (seat, "broadcast")]
    return sum([*hands, *(meld.cards for meld in board.melds)], board.discards[-1:])


def _hide_anew_nertz(position, seen, chance):
    for seat, layout in enumerate(position["layouts"]):
        piles = [layout["nertz"], layout["stock"], layout["waste"]]
        hidden = [card for pile in piles for card in pile if (seat, card) not in seen]
        chance.shuffle(hidden)
        for pile in piles:
            pile[:] = [card if (seat, card) in seen else hidden.pop() for card in pile]


def _hide_anew_rummy(position, seen, chance):
    """A hidden card may become the twin of one that was seen, which must not show either."""
    piles = [*position["hands"], position["main"], position["discards"]]
    spare = [*DECK, "JK", "JK"] * 3
    laid = [meld["cards"] for meld in position["melds"]]
    for card in (card for pile in piles + laid for card in pile if card in seen):
        spare.remove(card)
    chance.shuffle(spare)
    for pile in piles:
        pile[:] = [card if card in seen else spare.pop() for card in pile]


RECIPES = {
    "nertz": Recipe(
        {"countdown_seconds": 0, "partners": False, **_WATCHED},
        _nertz_position,
        _visible_in_nertz,
        _hide_anew_nertz,
        [
            *(
                {"type": "play", "card": card, "from": source, "to": "foundation"}
                for card in DECK
                for source in ("nertz", "waste")
            ),
            {"type": "flip"},
        ],
    ),
    "rummy": Recipe(
        {"decks": 3, "jokers": 6, **_WATCHED},
        _rummy_position,
        _visible_in_rummy,
        _hide_anew_rummy,
        [
            *({"type": kind, "card": card} for card in DECK for kind in ("discard", "buy")),
            *({"type": "swap", "card": card, "meld": 0} for card in ("9C", "JC", "QC")),
            {"type": "draw", "from": "main"},
        ],
    ),
}
