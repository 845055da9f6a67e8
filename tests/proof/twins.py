"""Two games that differ only in cards that one audience may not see.

What the audience may see is worked out here, from the rules and the whole board, and never from
what the server chose to show.
"""

import copy
import random

import msgspec

from service.games.cards import DECK
from service.games.errors import Problem
from service.table.commands import AskUndo, Vote
from tests.support.driver import Driver

SEATS = 3
OPTIONS = {
    "nertz": {"countdown_seconds": 0, "broadcast_seconds": 30, "listed": True},
    "rummy": {"decks": 3, "jokers": 6, "broadcast_seconds": 30, "listed": True},
}


def twins(game, audience, seed):
    """Two positions, and one script of `(seat, route, body)` that is legal in both.

    `audience` is a seat, `"public"` or `"broadcast"`.
    """
    chance = random.Random(seed)
    position = _nertz_position(chance) if game == "nertz" else _rummy_position(chance)
    table = Driver(game, OPTIONS[game], position).start(SEATS)
    script = _script(table, chance)
    seen = {
        card
        for step in table.steps
        if step.table.round
        for card in _visible(game, step.table.round.board, audience)
    }
    other = copy.deepcopy(position)
    (_hide_anew_nertz if game == "nertz" else _hide_anew_rummy)(other, seen, chance)
    assert other != position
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
    """Each hand starts with its contract, so that melds and lay-offs happen."""
    pack = [*DECK, "JK", "JK"] * 2
    hands = [[rank + suit for rank in ranks for suit in "SHD"] for ranks in ("23", "45", "67")]
    for card in (card for hand in hands for card in hand):
        pack.remove(card)
    chance.shuffle(pack)
    hands = [hand + [pack.pop() for _ in range(9)] for hand in hands]
    return {"hands": hands, "discards": pack[:4], "main": pack[4:]}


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
            action = chance.choice(moves)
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


def _visible(game, board, audience):
    if game == "nertz":
        return [
            (seat, card)
            for seat, own in enumerate(board.layouts)
            for card in (*own.nertz[-1:], *own.waste[-1:], *sum(own.work, ()))
        ]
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
    for card in (card for pile in piles for card in pile if card in seen):
        spare.remove(card)
    chance.shuffle(spare)
    for pile in piles:
        pile[:] = [card if card in seen else spare.pop() for card in pile]
