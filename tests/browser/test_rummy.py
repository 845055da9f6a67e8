from playwright.sync_api import expect

from tests.browser.pages import (
    area,
    button,
    card,
    group,
    labels,
    scores,
    status,
)
from tests.browser.rummy import INDEX, choose, prompt
from tests.browser.traffic import without_sockets
from tests.support.positions import THREE_HANDS

SET_AND_RUN = {
    "round": 2,
    "hands": [
        ["9S", "9H", "9D", "5C", "6C", "7C", "JK", "KD", "4D"],
        ["QS", "QH", "QD", "2H", "3H", "4H", "5H", "9C", "8C"],
    ],
    "main": ["2D", "AS", "JK"],
    "discards": ["TD"],
}


def test_two_players_and_a_spectator_see_a_round_played_out(visit, north, east):
    game = north.started("rummy", east, position=SET_AND_RUN, options={"rounds": 3})
    desk, phone, watcher = (
        visit(game, north),
        visit(game, east, phone=True, prepare=without_sockets),
        visit(game),
    )
    expect(area(watcher, "The piles")).to_contain_text("1 set and 1 run")
    assert set(labels(area(watcher, "North"))) == {None}

    button(phone, "Pass").tap()
    button(desk, "Draw").click()
    expect(group(desk, "Your contract")).to_contain_text("Run is ready")
    choose(desk, "9 of spades", "9 of hearts", "King of diamonds")
    expect(prompt(desk)).to_contain_text("a set is all of one rank")
    choose(desk, "King of diamonds", "9 of diamonds")
    button(desk, "Set aside").click()
    choose(desk, "5 of clubs", "6 of clubs", "7 of clubs", "Joker")
    button(desk, "Set aside").click()
    button(desk, "Move the jokers").click()
    button(desk, "Go down").click()
    run = group(watcher, "North’s run")
    expect(run).to_be_visible()
    assert labels(run) == ["Joker", "5 of clubs", "6 of clubs", "7 of clubs"]

    expect(group(desk, "Your contract")).to_be_hidden()
    choose(desk, "Joker")
    button(desk, "Lay off Joker on North’s run, low end").click()
    expect(card(group(desk, "North’s run"), "Joker")).to_have_count(2)
    discards = desk.get_by_role("button", name="Discard pile")
    button(desk, "King of diamonds").drag_to(discards, source_position=INDEX["position"])

    expect(status(phone)).to_have_text("Your turn")
    phone.get_by_role("button", name="Take K♦").tap()
    button(phone, "Go down").tap()
    expect(group(phone, "Your contract")).to_be_hidden()
    for name, meld in ("9 of clubs", "set"), ("8 of clubs", "run"):
        choose(phone, name)
        phone.get_by_role("button", name=f"Lay off {name} on North’s {meld}").tap()
        expect(card(group(phone, "Your hand"), name)).to_be_hidden()
    choose(phone, "King of diamonds")
    phone.get_by_role("button", name="Discard K♦").tap()

    for page in desk, phone, watcher:
        expect(status(page)).to_have_text("Round over")
        assert scores(page) == ["North 4 4", "East 0 0"]
    button(desk, "Ready").click()
    button(phone, "Ready").tap()
    expect(area(watcher, "The piles")).to_contain_text("2 runs")
    assert "socket" in desk.moves.transports
    assert phone.moves.transports == {"http"}


def test_a_buy_waits_under_a_countdown_for_the_seat_that_auto_passes(visit, north, east, south):
    game = north.started("rummy", east, south, position=THREE_HANDS)
    passer, buyer = visit(game, east), visit(game, south, phone=True)

    buyer.get_by_role("button", name="Buy 5♥").tap()
    expect(passer.get_by_text("South would buy 5♥")).to_be_visible()
    north.move(game, "draw", from_="main")
    expect(passer.get_by_role("main").get_by_role("timer")).to_be_visible()
    passer.get_by_label("Auto-pass").check()

    expect(card(group(buyer, "Your hand"), "5 of hearts")).to_be_visible()
    expect(area(passer, "South")).to_contain_text("5 cards · 1 buy")

    north.move(game, "discard", card="9S")
    east.move(game, "draw", from_="discard")
    east.move(game, "discard", card="KD")
    south.move(game, "draw", from_="discard")
    south.move(game, "discard", card="QH")
    expect(area(buyer, "East")).to_contain_text("passed")


def test_a_hand_is_sorted_and_arranged_and_stays_so_after_a_reload(visit, north, east):
    position = {"hands": [["KS", "2H", "9S", "5D"], ["3C"]], "main": ["4C"]}
    page = visit(north.started("rummy", east, position=position), north)
    hand = group(page, "Your hand")

    button(page, "Sort by rank").click()
    assert labels(hand) == ["2 of hearts", "5 of diamonds", "9 of spades", "King of spades"]
    button(hand, "King of spades").drag_to(
        button(hand, "2 of hearts"), target_position=INDEX["position"]
    )
    button(hand, "5 of diamonds").focus()
    page.keyboard.press("Shift+ArrowRight")
    page.reload()

    expect(hand).to_be_visible()
    assert labels(hand) == ["King of spades", "2 of hearts", "9 of spades", "5 of diamonds"]
