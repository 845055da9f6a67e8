"""What a review says of a move in a prepared position, and what it leaves alone."""

import msgspec
import pytest

from service.games.rummy.events import Discarded
from service.table.commands import AskUndo, Vote
from tests.support.driver import layout, nertz, rummy
from workers.coach import reviewing
from workers.coach.reviewing import reviewed

MAIN = "2D 3D 6D 8D 2H 6H 8H 4S"
TWO_SETS = "9S 9H 9D KS KH KD 2C 6C"
FIVES = "1 set 5S 5H 5D"
GO_DOWN = "go_down set 9S 9H 9D, set KS KH KD"


def said(table, seat=0):
    """Each remark on a seat: its kind, its grade, the better move and its text."""
    return [
        (each.kind, each.grade, msgspec.json.decode(each.better), each.text)
        for each in reviewed(table.table, table.steps).remarks
        if each.seat == seat
    ]


def turn(table, discard, seat=0):
    """A draw from the main pile that nobody contests, and a discard."""
    table.move(seat, "draw main")
    table.wait(5)
    table.move(seat, f"discard {discard}")
    return table


def discard(card):
    return {"type": "discard", "card": card}


def test_a_way_out_is_spelled_out():
    [(kind, grade, better, text)] = said(turn(rummy("9S 9H 9D KS KH KD", "QD", main=MAIN), "4S"))
    assert (kind, grade, better["type"]) == ("missed_out", "blunder", "go_down")
    assert text == (
        "P0 discarded 4♠, but could have gone out by going down with 9♦ 9♥ 9♠ and K♦ K♥ K♠, "
        "then discarding 4♠."
    )


@pytest.mark.parametrize(
    ("card", "rival", "melds", "grades"),
    [
        ("6C", "QD JD 7C", [], []),
        ("9S", "QD JD 7C", [], ["blunder"]),
        ("6C", "QD JD 7C", [FIVES], ["slip"]),
        ("6C", "QD", [FIVES], ["blunder"]),
    ],
    ids=["hidden while nobody is down", "broken up", "a rival is down", "and nearly out"],
)
def test_a_contract_that_is_kept_in_hand(expert_plays, card, rival, melds, grades):
    table = turn(rummy(TWO_SETS, rival, main=MAIN, melds=melds), card)
    remarks = said(expert_plays(table, GO_DOWN))
    assert [(kind, grade) for kind, grade, *_ in remarks] == [("missed_down", g) for g in grades]


@pytest.mark.parametrize(("limit", "remarks"), [("any", 1), ("fewer", 0)])
def test_a_way_down_must_meet_the_house_rules(expert_plays, limit, remarks):
    table = rummy("9S JK JK KS KH KD 2C 6C", "QD", main=MAIN, melds=[FIVES], wild_limit=limit)
    assert len(said(expert_plays(turn(table, "6C"), GO_DOWN))) == remarks


def test_hiding_the_contract_is_excused_if_the_expert_would_too(expert_plays):
    table = turn(rummy(f"{TWO_SETS} QS", "QD JD 7D", main=MAIN, melds=[FIVES]), "QS")
    assert len(said(expert_plays(table, GO_DOWN))) == 1
    assert said(expert_plays(table, "discard QS")) == []


def test_a_discard_is_not_among_the_points_that_were_kept(expert_plays):
    table = turn(rummy(f"{TWO_SETS} 5C", "QD", main=MAIN, melds=[FIVES]), "5C")
    [(_, _, _, text)] = said(expert_plays(table, GO_DOWN))
    assert "kept 57 points in hand" in text


def test_a_card_that_could_go_down_with_a_hidden_contract():
    table = turn(rummy(f"{TWO_SETS} 9C", "QD", main=MAIN), "9C")
    text = "P0 discarded 9♣, which could have been played with the contract, and kept 6♣, which "
    assert said(table) == [("needed_discard", "slip", discard("6C"), f"{text}could not.")]


@pytest.mark.parametrize(
    ("hand", "melds", "kinds"),
    [
        ("9S 9H 9D KS KH 4C", [], ["needed_discard"]),
        ("9S 9H 9D KS KH QC", [FIVES], ["needed_discard"]),
        ("9S 9H 9D 3S 3H 2C", [FIVES], []),
    ],
    ids=["for a pair", "with a costlier card to spare", "to shed points"],
)
def test_a_finished_set_that_is_broken_up(hand, melds, kinds):
    table = turn(rummy(hand, "QD JD 7C", main=MAIN, melds=melds), "9S")
    assert [kind for kind, *_ in said(table)] == kinds


def test_a_wild_two_sheds_no_points():
    table = rummy(
        "9S 9H KS QC 7C 2C", "QD", main=MAIN, melds=[FIVES], wild_twos=True, once_down="no_discards"
    )
    assert [kind for kind, *_ in said(turn(table, "2C"))] == ["wild_discarded"]


@pytest.mark.parametrize(("swap", "better"), [("never", "QC"), ("once_down", "4S")])
def test_a_card_that_the_next_seat_can_swap_in_is_no_safer(swap, better):
    melds = [FIVES, "1 run TC JC JK KC"]
    table = rummy("9S 9H 8S 8H 5C QC", "QD", main=MAIN, melds=melds, swap=swap)
    [(kind, _, move, _)] = said(turn(table, "5C"))
    assert (kind, move) == ("lay_off_given", discard(better))


@pytest.mark.parametrize(("first", "second", "remarks"), [("QD", "3C", 1), ("3C", "QD", 0)])
def test_a_pick_up_is_a_sign_until_the_rival_lets_its_rank_go(first, second, remarks):
    table = turn(
        rummy("9S 9H KS KH QC QS", "QD QH 3C", main=f"{MAIN} 7C JD", turn=1), first, seat=1
    )
    turn(table, "QS")
    table.move(1, "draw discard", f"discard {second}")
    kinds = [kind for kind, *_ in said(turn(table, "QC"))]
    assert kinds.count("wanted_discard") == remarks


def test_a_lay_off_that_is_left():
    table = rummy("5C QS 7C", "QD JD 7H", main=MAIN, melds=["0 set 5S 5H 5D"])
    [(kind, _, better, text)] = said(turn(table, "QS"))
    assert (kind, better["card"], better["meld"]) == ("missed_lay_off", "5C", 0)
    assert text == "P0 kept 5♣, which could have been laid off on 5♠ 5♥ 5♦ to shed its points."


@pytest.mark.parametrize(("lay_off", "kinds"), [("at_once", ["missed_lay_off"]), ("next_turn", [])])
def test_a_lay_off_that_must_wait_is_not_missed(lay_off, kinds):
    table = rummy(f"{TWO_SETS} 5C", "QD JD 7H", main=MAIN, melds=[FIVES], lay_off=lay_off)
    table.move(0, "draw main", "go_down set 9S 9H 9D, set KS KH KD", "discard 6C")
    assert [kind for kind, *_ in said(table)] == kinds


@pytest.mark.parametrize(
    ("card", "options", "what"),
    [("JK", {}, "a joker"), ("2C", {"wild_twos": True}, "the wild 2♣"), ("2C", {}, None)],
)
def test_a_wild_card_that_is_thrown_away(card, options, what):
    table = rummy(f"9S 9H KS KH QC {card}", "QD", main=MAIN, **options)
    text = f"P0 discarded {what}, which can stand for any card, with Q♣ to spare."
    expected = [("wild_discarded", "blunder", discard("QC"), text)] if what else []
    assert said(turn(table, card)) == expected


@pytest.mark.parametrize(
    ("rival", "experts", "grades"),
    [("QD JD 7H", "QC", ["blunder"]), ("QD", "QC", ["slip"]), ("QD JD 7H", "JK", [])],
    ids=["too soon", "as a rival goes out", "as the expert would"],
)
def test_a_joker_that_is_shed_for_its_points(expert_plays, rival, experts, grades):
    table = turn(rummy("9S 8H KS QC 7C JK", rival, main=MAIN, melds=[FIVES]), "JK")
    remarks = said(expert_plays(table, f"discard {experts}"))
    assert [(kind, grade) for kind, grade, *_ in remarks] == [("wild_discarded", g) for g in grades]
    assert all("a joker, which P1 could take and lay off" in text for *_, text in remarks)


@pytest.mark.parametrize(("rival", "kinds"), [("QD JD 7H", ["missed_take"]), ("QD", [])])
def test_a_joker_may_be_left_as_a_rival_goes_out(rival, kinds):
    table = rummy("9S 8H KS QC 7C", rival, main=MAIN, discards="JK", melds=[FIVES])
    table.move(0, "draw main")
    assert [kind for kind, *_ in said(table)] == kinds


@pytest.mark.parametrize(("card", "grade"), [("8H", "slip"), ("5C", "blunder"), ("JK", "blunder")])
def test_keeping_a_run_shut_as_a_rival_goes_out_is_no_blunder(card, grade):
    table = rummy(f"{card} QS 7C", "QD", main=MAIN, melds=[FIVES, "0 run 4H 5H 6H 7H"])
    remarks = said(turn(table, "QS"))
    assert [(kind, its_grade) for kind, its_grade, *_ in remarks] == [("missed_lay_off", grade)]


def test_a_card_that_the_contract_needs():
    [(kind, _, better, text)] = said(turn(rummy("9S 9H 9D KS KH QC", "QD", main=MAIN), "9S"))
    assert (kind, better) == ("needed_discard", discard("QC"))
    assert "two cards short of the contract, when discarding Q♣ would have kept it at one" in text


@pytest.mark.parametrize(("source", "remarks"), [("discard", 1), ("main", 0)])
def test_a_rival_must_have_shown_what_they_want(source, remarks):
    """Either way the rival holds three Queens."""
    table = rummy("9S 9H KS KH QC 7C", "QD QH 3C", main=f"{MAIN} QS", discards="QS", turn=1)
    table.move(1, f"draw {source}")
    table.wait(5)
    table.move(1, "discard 3C")
    table.move(0, "draw discard", "discard QC")
    text = (
        "P0 discarded Q♣ after P1 had picked up Q♠, when 7♣ was as easy to spare and went with "
        "nothing that a rival was seen to collect."
    )
    assert said(table) == [("wanted_discard", "slip", discard("7C"), text)] * remarks


@pytest.mark.parametrize(("once_down", "remarks"), [("free", 1), ("no_discards", 0)])
def test_a_discard_that_lets_the_next_seat_out(once_down, remarks):
    table = rummy("9S 9H KS KH 5C 7C", "QD", main=MAIN, melds=[FIVES], once_down=once_down)
    text = "P0 discarded 5♣, which P1 could take and lay off to go out, when 7♣ was spare and "
    expected = ("lay_off_given", "blunder", discard("7C"), f"{text}fitted no meld.")
    assert said(turn(table, "5C")) == [expected] * remarks


@pytest.mark.parametrize(("card", "kinds"), [("3C", ["wasted_buy"]), ("9C", []), ("JK", [])])
def test_a_buy_is_judged_by_its_card(expert_plays, card, kinds):
    table = rummy("9S 9H KS KH QC 7C", "QD", "JD", main=MAIN, discards=card, turn=1)
    table.move(0, f"buy {card}")
    assert said(expert_plays(table, f"buy {card}")) == []
    expert_plays(table, f"pass {card}")
    assert [(kind, better["type"]) for kind, _, better, _ in said(table)] == [
        (kind, "pass") for kind in kinds
    ]


def test_a_buy_is_excused_however_the_expert_would_ask_for_the_card(expert_plays):
    table = rummy("9S 9H KS KH QC 7C", "QD", "JD", main=MAIN, discards="3C", turn=1)
    table.move(0, "buy 3C")
    assert said(expert_plays(table, "disallow 3C")) == []


def test_a_card_three_from_another_is_not_said_to_go_with_none(expert_plays):
    hand = "6C 9S TS JS KH QH 2D 3D 8H"
    table = rummy(hand, "QD", "JD", main=MAIN, discards="9C", turn=1, round=3)
    table.move(0, "buy 9C")
    [(*_, text)] = said(expert_plays(table, "pass 9C"))
    assert "9♣, which brought the contract no nearer" in text


@pytest.mark.parametrize("drawn", ["KC", "4S"])
def test_a_card_that_completes_the_contract_is_missed_however_lucky_the_draw(drawn):
    table = rummy("9S 9H 9D KS KH 2C 6C", "QD", main=f"{MAIN} {drawn}", discards="KD")
    table.move(0, "draw main")
    text = "P0 left K♦ on the discard pile, though it was free to take and completed the contract."
    assert said(table) == [("missed_take", "blunder", {"type": "draw", "from": "discard"}, text)]


def test_a_move_that_was_undone_is_not_judged():
    table = turn(rummy("9S 9H KS KH QC JK", "QD", main=MAIN, undo_seconds=60), "JK")
    assert said(table)
    table.do(0, AskUndo())
    table.do(1, Vote(table.table.open_undo.id, approve=True))
    table.move(0, "discard QC")
    assert said(table) == []
    assert reviewed(table.table, table.steps).seats[0].moves == 2


def test_the_moves_of_the_clock_and_of_a_stand_in_are_nobodys_mistakes():
    table = rummy(TWO_SETS, "QD JD 7C", main=f"{MAIN} JK 3C JK", turn_seconds=30)
    while not any(record.by.kind == "stand_in" for record in table.records):
        if table.board.turn.seat == 1:
            turn(table, table.board.main[-1], seat=1)
        else:
            table.run_due()
    assert [event.card for event in table.events(Discarded)][:3] == ["JK", "3C", "JK"]
    assert reviewed(table.table, table.steps).seats[0].moves == 0


def racing(top, **more):
    return nertz(layout(f"KC {top}", "9C, 9S, 9H, 9D", "2C 3C 4C 5C 6C 7C"), **more)


@pytest.mark.parametrize(
    ("top", "options", "grade", "place"),
    [
        (
            "AS",
            {},
            "blunder",
            "to a foundation, which was worth three points.",
        ),
        ("8H", {}, "slip", "8♥ could go from the Nertz pile onto 9♣, which was worth two"),
        ("8H", {"nertz_penalty": 5}, "slip", "onto 9♣, which was worth five points."),
    ],
)
def test_a_nertz_card_that_is_left_is_remarked_on_once(top, options, grade, place):
    table = racing(top, **options)
    table.move(0, "flip", "flip")
    [(kind, its_grade, better, text)] = said(table)
    assert (kind, its_grade, better["from"]) == ("nertz_card_left", grade, "nertz")
    assert place in text


@pytest.mark.parametrize(("card", "remarks"), [("4C", 1), ("6C", 0)])
def test_the_only_space_is_for_the_nertz_card_unless_it_could_follow(card, remarks):
    table = nertz(layout("KC 5H", "9C, 9S, 9H,", "2C", card))
    table.move(0, f"play {card} waste work:3")
    assert [(kind, better["card"]) for kind, _, better, _ in said(table)] == [
        ("nertz_card_left", "5H")
    ] * remarks


@pytest.mark.parametrize(("rivals", "grade"), [("2S", "slip"), ("2H", "blunder")])
def test_leaving_a_nertz_card_that_would_free_a_rivals_is_no_blunder(rivals, grade):
    table = nertz(layout("KC AS", "9C, 9S, 9H, 9D", "2C 3C"), layout(rivals, "KS, KH, KC, 7D"))
    table.move(0, "flip")
    assert [its_grade for _, its_grade, *_ in said(table)] == [grade]


def test_an_ace_on_a_work_pile_may_be_left():
    table = nertz(layout("KC", "9C, 9S, 9H, AD", "2C 3C"))
    table.move(0, "flip")
    assert said(table) == []


def test_a_nertz_card_that_is_worth_nothing_may_be_left():
    table = racing("8H", nertz_penalty=0)
    table.move(0, "flip")
    assert said(table) == []


@pytest.mark.parametrize(("seconds", "remarks"), [(0.5, 0), (2, 1)])
def test_a_place_that_has_only_just_opened_is_not_missed(seconds, remarks):
    table = nertz(layout("2S", "9C, 9S, 9H, 9D", "2C 3C 4C"), layout("KD AS", "KS, KH, KC, 7D"))
    table.wait(5)
    table.move(1, "play AS nertz foundation")
    table.wait(seconds)
    table.move(0, "flip")
    assert len(said(table)) == remarks


def behind(by, **options):
    """Seat 0 may call, and has six more cards to play."""
    mine, other = layout("8H", "9C, 9S, 9H", "5C 6C"), layout("KD", "KC, KH, 7D, 7C")
    mine["work"].append(())
    table = nertz(mine, other, foundations=[("S", [1] * (by + 2))] if by > -2 else [], **options)
    table.move(0, "play 8H nertz work:0")
    return table


@pytest.mark.parametrize(
    ("by", "options", "remarks"),
    [(2, {}, 1), (0, {}, 0), (6, {"target_score": 100}, 0), (2, {"call_bonus": 5}, 0)],
    ids=["loses", "ties", "the game goes on", "the bonus wins"],
)
def test_a_call_is_a_blunder_if_it_loses_the_game(by, options, remarks):
    table = behind(by, **options)
    table.move(0, "call_nertz")
    text = "P0 called Nertz with six cards still to play, which ended the game with P1 ahead by "
    assert said(table) == [("losing_call", "blunder", {"type": "flip"}, f"{text}2 to 0.")] * remarks


def test_a_call_that_would_win_is_missed():
    table = behind(-2)
    table.move(0, "flip")
    text = "P0 flipped when calling Nertz would have won the game by 0 to -2."
    assert said(table) == [("missed_call", "blunder", {"type": "call_nertz"}, text)]


def test_past_the_limit_blunders_are_kept_and_all_are_counted(monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_REMARKS_A_SEAT", 1)
    table = nertz(layout("KC AS 8H", "9C, 9S, 9H, 9D", "2C 3C 4C 5C"))
    table.move(0, "flip", "play 8H nertz work:0", "flip")
    review = reviewed(table.table, table.steps)
    assert [remark.grade for remark in review.remarks] == ["blunder"]
    assert msgspec.structs.astuple(review.seats[0]) == (0, 3, 1, 1)
