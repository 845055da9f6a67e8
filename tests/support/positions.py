"""Small prepared positions that several tests play from."""

BLOCKED = {"nertz": ["KD"], "work": [["9C"], ["9S"], ["9H"], ["9D"]]}
ACE_AND_OUT = {"layouts": [{"nertz": ["AS"], "stock": ["2C", "3C", "4C", "5C"]}, BLOCKED]}
"""Seat 0 can flip for ever, or play its Ace and call."""

THREE_HANDS = {
    "hands": [["9S", "9H"], ["KD", "QD"], ["KH", "QH"]],
    "main": ["2C", "3C", "4C", "6C", "7C"],
    "discards": ["5H"],
}
TWO_HANDS = {"hands": [["9S", "9H"], ["KD", "QD"]], "main": ["2C", "3C", "4C", "6C", "7C"]}
GOING_OUT = {
    "hands": [["5C"], ["KD", "QD"]],
    "main": ["2C", "3C", "7C"],
    "melds": [{"owner": 0, "kind": "set", "cards": ["5S", "5H", "5D"]}],
}


def finish_nertz(player, game):
    player.move(game, "play", card="AS", from_="nertz", to="foundation")
    return player.move(game, "call_nertz")


def go_out(player, game):
    player.move(game, "draw", from_="main")
    player.move(game, "lay_off", card="5C", meld=0)
    return player.move(game, "discard", card="7C")
