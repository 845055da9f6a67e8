"""Where one code covers several cases, the sentence tells the player which it is."""

import pytest

from service.games.errors import Problem
from service.table.commands import Join, Leave, Pause
from tests.support.driver import HOST, Driver, rummy

WHOLE_SUIT = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"


def told(table, who, action):
    with pytest.raises(Problem) as raised:
        table.do(who, action)
    return raised.value.detail


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        ("lay_off 2H 0", "that set takes cards of its rank"),
        ("lay_off 2H 1", "that run takes 4S or 9S"),
        ("lay_off 2H 2", "that run takes no more cards"),
        ("discard 3H", "You do not hold 3H"),
    ],
)
def test_card_that_cannot_be_played(move, sentence):
    melds = ["0 set 9S 9H 9D", "0 run 5S 6S 7S 8S", f"0 run {WHOLE_SUIT}"]
    table = rummy("2H", "KD", main="4D", melds=melds)
    table.move(0, "draw main")
    assert sentence in told(table, 0, move)


def test_contract_that_cannot_be_laid():
    table = rummy("2H", "KD", main="4D")
    table.move(0, "draw main")
    assert "this is no meld" in told(table, 0, "go_down")
    assert "takes two 2Hs, and you hold one 2H" in told(table, 0, "go_down set 2H 2H, set 4D")


def test_seat_that_takes_an_invite():
    table = Driver("rummy", {"open": False})
    assert "closed" in told(table, "ada", Join("Ada"))
    assert "wrong" in told(table, "ada", Join("Ada", invite="guess"))
    assert "started" in told(table.start(bots=2), "ada", Join("Ada"))


def test_player_who_is_not_there_to_remove():
    table = Driver("rummy").join("p0", "p1")
    assert told(table, HOST, Leave(1, "ada")) == "That player does not sit at seat 1."
    assert told(table, HOST, Leave(2)) == "Nobody sits at seat 2."


def test_who_can_end_a_pause():
    by_host, by_itself = (rummy("9S", "KD", main=WHOLE_SUIT, turn_seconds=1) for _ in range(2))
    by_host.do(HOST, Pause())
    by_itself.wait(60)
    assert "the host" in told(by_host, 0, "draw main")
    assert "any player" in told(by_itself, 0, "draw main")
