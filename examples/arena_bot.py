"""A small bot for each game, to start your own from. From the project's root:

    cardtable arena nertz examples.arena_bot:nertz easy
    cardtable arena rummy examples.arena_bot:rummy easy

A bot is a function from a view, as `GET /v1/games/{id}` gives it, to the body of a move.
"""

from typing import Any

Json = dict[str, Any]
RANKS = "A23456789TJQK"


def nertz(view: Json) -> Json:
    """Call, or play from the Nertz pile, to a foundation or from the waste, or else flip."""

    def urgency(move: Json) -> int:
        if move["type"] != "play":
            return {"call_nertz": 6, "flip": 2, "stuck": 1}.get(move["type"], 0)
        if move["from"] == "nertz":
            return 5
        if move["to"].startswith("foundation"):
            return 4
        return 3 if move["from"] == "waste" else 0

    moves: list[Json] = view["legal_moves"]
    return max(moves, key=urgency)


def rummy(view: Json) -> Json:
    """Lay down whatever it can, never buy, and discard the card with least company."""
    moves: list[Json] = view["legal_moves"]
    for move in moves:
        if move["type"] in ("go_down", "lay_off", "pass"):
            return move
    board = view["board"]
    if board["phase"] == "draw":
        return {"type": "draw", "from": "main"}

    hand = board["hands"][view["you"]]["cards"]
    naturals = [card for card in hand if card != "JK"]

    def company(card: str) -> int:
        same_rank = sum(other[0] == card[0] for other in naturals)
        near = sum(
            other[1] == card[1] and abs(RANKS.index(other[0]) - RANKS.index(card[0])) <= 2
            for other in set(naturals)
        )
        copies = naturals.count(card)
        return int(
            board["contract"]["sets"] * same_rank + board["contract"]["runs"] * (near - copies)
        )

    return {"type": "discard", "card": min(naturals, key=company, default="JK")}
