import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from service.games.cards import DECK, JOKER
from service.games.errors import Refusal
from service.games.nertz.events import LayoutsDealt
from service.games.rummy import events as rummy_events
from service.games.rummy.melding import PRINTED_MELDING
from service.games.rummy.melds import meld_of
from service.table import schedule
from service.table.commands import AddBot, AskUndo, Resume, Start, Vote
from service.table.events import RoundEnded
from service.table.history import RoundHistory
from tests.support.driver import HOST, Driver, layout, nertz, rummy
from tests.unit.bots.playing import LEVELS, choice, fresh, seated, turns

SHORT = {"nertz": {"jokers": True}, "rummy": {"rounds": 2}}


@pytest.mark.parametrize(
    ("game", "places", "options"),
    [
        ("nertz", 12, {}),
        ("nertz", 2, {"stuck_seconds": None, "target_score": 30}),
        ("nertz", 3, {"jokers": True, "flip_count": 1, "sequence_to_space": True}),
        ("nertz", 6, {"partners": True, "jokers": True, "target_score": 30}),
        ("nertz", 4, {"nertz_size": 1}),
        ("rummy", 4, {}),
        ("rummy", 3, {"jokers": 0, "buys": 0, "number_cards": "five"}),
        ("rummy", 8, {"decks": 3, "jokers": 6, "buys": 3}),
        ("rummy", 6, {"jokers": 6, "buys": 3, "rounds": 3}),
    ],
)
def test_bots_finish_a_game_under_any_options(game, places, options):
    table = seated(game, LEVELS, places, options)
    assert sum(1 for _ in turns(table)) < 700 * len(table.events(RoundEnded))
    assert table.table.status == "finished"


def some_nertz_position(chance):
    layouts = []
    for _ in range(2):
        deck = chance.sample([*DECK, JOKER, JOKER], 54)
        sizes = [chance.choice([0, 1, 2, 4, 9]) for _ in range(3)]
        nertz, stock, waste = ([deck.pop() for _ in range(size)] for size in sizes)
        work = [[deck.pop()] for _ in range(chance.randint(0, 4))]
        layouts.append({"nertz": nertz, "work": work, "stock": stock, "waste": waste})
    return {"layouts": layouts}


def some_rummy_position(chance):
    """Narrow packs make melds, twins and hands of jokers common."""
    kinds = chance.choice([DECK, DECK[:13], DECK[::13] + DECK[1::13] + DECK[12::13]])
    pack = [*kinds * 3, *[JOKER] * 6]
    chance.shuffle(pack)

    def take(*sizes):
        return [pack.pop() for _ in range(min(len(pack), chance.choice(sizes)))]

    hands, melds = [take(1, 2, 6, 12, 20), take(1, 3, 11)], []
    for owner in range(2):
        for _ in range(chance.choice([0, 0, 150])):
            kind, cards = chance.choice(["set", "run"]), tuple(chance.sample(pack, 4))
            with suppress(Refusal):
                meld = meld_of(owner, kind, cards, len(cards), PRINTED_MELDING)
                melds.append({"owner": owner, "kind": kind, "cards": meld.cards})
                for card in cards:
                    pack.remove(card)
                break
    piles = {"discards": take(0, 1, 3), "main": take(0, 2, 12)}
    return {"round": chance.randint(1, 7), "hands": hands, "melds": melds, **piles}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["nertz", "rummy"])
def test_bots_play_out_any_prepared_position(game, level):
    for seed in range(16):
        chance = random.Random(seed)
        if game == "nertz":
            position = some_nertz_position(chance)
            options = {"jokers": True, "stuck_seconds": None, "partners": seed % 2 == 0}
        else:
            position = some_rummy_position(chance)
            options = {"decks": 3, "jokers": 6, "rounds": position["round"]}
        table = seated(game, [level], 4 if options.get("partners") else 2, options, position)
        assert sum(1 for _ in turns(table)) < 400
        assert table.table.status == "finished"


@pytest.mark.parametrize("game", ["nertz", "rummy"])
def test_fresh_bot_shown_the_same_events_makes_the_same_move(game):
    table = seated(game, LEVELS, 3, SHORT[game])
    for turn, move in turns(table):
        assert choice(table, turn.level, turn.seat) == move


def with_other_secrets(table, seat, chance):
    """The table with each card that the seat cannot see changed, on the board and in the log."""

    def other(pile, showing=0):
        hidden = max(0, len(pile) - showing)
        return (*chance.choices(DECK, k=hidden), *pile[hidden:])

    def altered(holder):
        if table.game.name == "nertz":
            if not isinstance(holder, LayoutsDealt | type(table.current.board)):
                return holder
            layouts = [
                replace(x, nertz=other(x.nertz, 1), stock=other(x.stock), waste=other(x.waste, 1))
                for x in holder.layouts
            ]
            return replace(holder, layouts=tuple(layouts))
        match holder:
            case rummy_events.Drew() if holder.seat != seat:
                return replace(holder, card=chance.choice(DECK))
            case rummy_events.ExtrasTaken() if holder.seat != seat:
                return replace(holder, cards=other(holder.cards))
            case rummy_events.Reshuffled():
                return replace(holder, main=other(holder.main))
        if not hasattr(holder, "hands"):
            return holder
        hands = tuple(hand if n == seat else other(hand) for n, hand in enumerate(holder.hands))
        piles = {"main": other(holder.main), "discards": other(holder.discards, 1)}
        return replace(holder, hands=hands, **piles)

    playing = table.current
    history = RoundHistory(
        tail=tuple(replace(m, event=altered(m.event)) for m in playing.history.after(0))
    )
    setup = replace(table.setup, opened=replace(table.setup.opened, seed="other"))
    playing = replace(playing, board=altered(playing.board), history=history)
    return replace(table, setup=setup, round=playing)


@pytest.mark.parametrize("game", ["nertz", "rummy"])
def test_changing_the_hidden_cards_never_changes_a_move(game):
    table, chance = seated(game, LEVELS, 3, SHORT[game], seed="hidden"), random.Random(1)
    for turn, move in turns(table):
        twin = with_other_secrets(table.table, turn.seat, chance)
        assert twin.current.board != table.board
        assert fresh(table, turn.level, turn.seat).move(twin) == move


def test_bot_forgets_what_an_undo_took_back():
    table = nertz(layout("KD", "9C, 9S, 9H, 9D", stock="2C 3C 4C"))
    bot = fresh(table, "normal")
    before = table.table.seq
    table.move(0, "flip")
    assert bot.move(table.table) == table.parse("stuck")
    table.do(0, AskUndo(before))
    table.do(1, Vote(table.table.open_undo.id, approve=True))
    assert bot.move(table.table) == table.parse("flip")


@pytest.mark.parametrize("level", LEVELS)
def test_stand_in_plays_the_game_and_never_resumes(level):
    table = rummy("9S 9H 2D", "KD QD 3H", main="2C 3C 4C 5C 6C 7C 8C 9C", turn_seconds=1)
    for _ in range(2):
        table.wait(1)
        table.move(1, "draw main")
        table.do(1, table.legal(1)[0])
    assert Resume() in table.legal(0)
    assert choice(table, level) in set(table.legal(0)) - {Resume()}


@pytest.mark.parametrize("level", LEVELS)
def test_bots_leave_a_human_the_whole_time_to_buy(level):
    position = {
        "hands": [["KD"], ["9S", "9H", "8S", "8H"], ["QD", "QS", "JD", "JS"]],
        "main": ["2C"],
        "discards": ["5H"],
    }
    table = Driver("rummy", None, position | {"turn": 1}).join(HOST)
    for _ in range(2):
        table.do(HOST, AddBot(level, 0))
    table.do(HOST, Start())
    while turn := schedule.next_bot(table.table):
        table.command(turn.by, choice(table, level, turn.seat))
    table.wait(4.9)
    table.move(0, "buy 5H")
    assert "5H" in table.board.hands[0]
