"""Names that cannot be seen, and names that look alike."""

import pytest

from service.table.commands import AddBot, Join, Leave
from service.table.names import is_visible
from tests.support.driver import HOST, Driver


def seated(*names):
    table = Driver("nertz")
    for number, name in enumerate(names):
        table.do(f"p{number}", Join(name))
    return table


def labels(table):
    return [player.label for seat in table.view().seats for player in seat.players]


@pytest.mark.parametrize(
    "name",
    [
        "\u3164",
        "\u2800",
        "\ufe0f",
        "\uffa0",
        "\u115f\u1160",
        "\u0301",
        "\u2800 \u200d\u034f",
        "\U000e0100",
    ],
    ids=ascii,
)
def test_a_name_that_draws_nothing(name):
    assert not is_visible(name)


@pytest.mark.parametrize(
    "name",
    ["Zoë", "北", "한", "مريم", "अंजलि", "ไก่", "⠁⠃", "❤️", "👩‍👩‍👧", "1️⃣", "🇧🇷", "\U0001fae8", "_"],
)
def test_a_name_in_any_script_can_be_seen(name):
    assert is_visible(name)


@pytest.mark.parametrize(
    "other",
    ["Sam", "sam", "S\u0430m", "Ｓａｍ", "Sarn", "S\u200bam", "Sam\u3164", "S a m", "𝐒𝐚𝐦"],
    ids=ascii,
)
def test_names_that_look_alike_are_numbered(other):
    assert labels(seated("Sam", "Samuel", other)) == ["Sam (1)", "Samuel", f"{other} (2)"]


@pytest.mark.parametrize("names", [("Zoe", "Zoë"), ("Ann", "Anna"), ("北", "南"), ("Botha", "Bot")])
def test_other_names_stay_as_they_are(names):
    assert labels(seated(*names)) == list(names)


@pytest.mark.parametrize("name", ["Bot 1", "bot 12", "B\u043et 1", "Bot l"], ids=ascii)
def test_a_person_cannot_pass_for_a_bot(name):
    table = seated(name)
    table.do(HOST, AddBot("easy"))
    person, bot = labels(table)
    assert (person, bot) == (f"{name} (1)", table.view().seats[1].players[0].name)


def test_numbers_follow_arrival_and_skip_those_that_a_name_has_taken():
    table = seated("North", "Gone", "Sam", "Sam (1)")
    table.do("p1", Leave(1))
    table.do("impostor", Join("Sam"))
    assert labels(table) == ["North", "Sam (3)", "Sam (2)", "Sam (1)"]


def test_a_player_who_comes_back_has_the_same_label():
    table = seated("Sam", "Sam", "North")
    table.do("p0", Leave(0))
    table.do("p0", Join("Sam"))
    assert labels(table) == ["Sam (1)", "Sam (2)", "North"]
