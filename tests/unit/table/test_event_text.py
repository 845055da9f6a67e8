"""Every event has a sentence, with the names of its moment and only the cards of its reader."""

import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec import inspect

import service
from service.games.names import Names
from service.games.nertz.events import Flipped
from service.games.registry import GAMES
from service.games.rummy.view import Contract
from service.table import events
from service.table.audience import Audience
from service.table.commands import AskUndo, Join, Leave, Vote
from service.table.sentences import names_at, sentence
from service.table.show import SHOWN, show
from tests.support.driver import HOST, Driver, layout, nertz, rummy

NAMES = Names({"a": "Ann", "b": "Bo", "c": "Cy"}, {0: ("a", "b"), 1: ("c",)}, actor="b")
TEXTS = {"player": "a", "host": "a", "to": "work:0", "reason": "event_cap"}


def some(kind, field=""):
    """Any value of a type, so that a new event is tried as soon as it is declared."""
    match kind:
        case inspect.StructType():
            return kind.cls(**{each.name: some(each.type, each.name) for each in kind.fields})
        case inspect.Metadata():
            return "TH" if kind.extra else some(kind.type, field)
        case inspect.UnionType():
            return some(kind.types[0], field)
        case inspect.VarTupleType():
            return (some(kind.item_type, field),) * 2
        case inspect.LiteralType():
            return kind.values[0]
    return TEXTS.get(field, "x") if isinstance(kind, inspect.StrType) else 1


def told(table, reader=None, after=0):
    steps = table.steps[after:]
    return [sentence(table.game, show(step, Audience(reader)), names_at(step)) for step in steps]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_type_of_event_has_a_sentence(game):
    kinds = [*SHOWN.values(), *game.events.values()]
    said = [sentence(game, some(inspect.type_info(kind)), NAMES) for kind in kinds]
    for kind, text in zip(kinds, said, strict=True):
        assert re.fullmatch(r"[A-Z].+[.!]", text), kind
        assert not re.search(r"\b(None|TH)\b", text), kind
        assert "text" not in kind.__struct_encode_fields__


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_end_of_a_round_has_words(game):
    files = (Path(service.__file__).parent / "games" / game.name).rglob("*.py")
    source = "".join(file.read_text("utf-8") for file in files)
    assert set(re.findall(r'RoundOver\("(\w+)"\)', source)) == game.endings.keys()


@pytest.mark.parametrize(
    "kind", [events.Paused, events.GameAbandoned, events.SeatLeft, events.HostChanged]
)
def test_every_reason_has_its_own_words(kind):
    form = inspect.type_info(kind)
    fields = {each.name: some(each.type, each.name) for each in form.fields} | (
        {"closed": False} if kind is events.GameAbandoned else {}
    )
    declared = kind.__annotations__["reason"]
    reasons = [r for each in get_args(declared) for r in get_args(each) or [each]]
    said = {sentence(GAMES["rummy"], kind(**fields | {"reason": r}), NAMES) for r in reasons}
    # That a host left has been told just before, so a plain change reads as a claim's does.
    assert len(said) == len(reasons) - (kind is events.HostChanged)


def test_a_game_of_rummy_in_words():
    table = rummy("9S 9H 9D 4S 4H 4D JK", "KD QD", main="2C TC", rounds=1)
    drawn = table.table.seq
    table.move(0, "draw main", "go_down set 9S 9H 9D, set 4S 4H 4D", "lay_off JK 0", "discard TC")
    assert told(table, "p0") == [
        "A table opens for Contract Rummy.",
        "P0 sits down.",
        "P1 sits down.",
        "The game starts.",
        "Round 1 is dealt: 2 sets.",
        "P0 draws 10♣.",
        "P0 goes down with 9♠ 9♥ 9♦ and 4♠ 4♥ 4♦.",
        "P0 lays off Joker on a set.",
        "P0 discards 10♣.",
        "Round 1 ends because a hand is empty: P0 scores 0 and P1 scores 20.",
        "P0 wins with a total of 0.",
    ]
    assert told(table, "p1", drawn)[0] == told(table, None, drawn)[0] == "P0 draws a card."


def test_only_the_buyer_is_told_of_the_cards_that_come_with_a_buy():
    table = rummy("9S", "KD", "QD", main="2C 3C 4C", discards="5H", buy_cards=2)
    table.move(1, "buy 5H")
    table.move(0, "draw main")
    assert {"P1 buys 5♥.", "P1 takes 4♣ 3♣ with the buy."} <= set(told(table, "p1"))
    assert "P1 takes two cards with the buy." in told(table, "p2")


@pytest.mark.parametrize(
    ("sets", "runs", "all_out", "words"),
    [
        ((3,), (4, 4), False, "1 set and 2 runs"),
        ((), (7,), True, "1 run of 7, all out"),
        ((3, 4), (), False, "2 sets (of 3 and 4)"),
    ],
)
def test_a_deal_names_the_houses_contract(sets, runs, all_out, words):
    game = GAMES["rummy"]
    form = inspect.type_info(next(iter(game.events.values())))
    fields = {each.name: some(each.type) for each in form.fields}
    deal = form.cls(**fields | {"contract": Contract(len(sets), len(runs), sets, runs, all_out)})
    assert sentence(game, deal, NAMES) == f"Round 1 is dealt: {words}."


def test_a_move_and_its_undo_in_words():
    table = nertz(layout("2S 7H", "8S, 9D, TD, JD"))
    dealt = table.table.seq
    table.move(0, "play 7H nertz work:0")
    table.do(0, AskUndo(reason="A slip"))
    table.do(1, Vote(table.table.seq, approve=True))
    assert told(table, after=dealt) == [
        "P0 plays 7♥ from the Nertz pile to work pile 1.",
        "P0 asks for an undo: “A slip”.",
        "P1 approves the undo.",
        "The move is taken back.",
    ]


def test_partners_win_together_and_move_alone():
    game = GAMES["nertz"]
    assert sentence(game, Flipped(0, 3, "AS"), NAMES) == "Bo flips to A♠."
    won, tied = events.GameFinished((0,), (9, 2)), events.GameFinished((0, 1), (9, 9))
    assert sentence(game, won, NAMES) == "Ann & Bo win with a total of 9."
    assert sentence(game, tied, NAMES) == "Ann & Bo and Cy share the win with a total of 9."


def test_labels_are_those_of_the_moment():
    table = Driver("rummy")
    for player in (HOST, "other"):
        table.do(player, Join("Sam"))
    table.do(HOST, Leave(0))
    assert told(table, after=1) == [
        "Sam sits down.",
        "Sam (2) sits down.",
        "Sam (1) leaves.",
        "Sam is host now.",
    ]
