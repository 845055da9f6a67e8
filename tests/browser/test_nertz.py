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
from tests.browser.traffic import without_sockets
from tests.support.processes import eventually

RACE = {
    "layouts": [
        {
            "nertz": ["3S", "7H", "AS"],
            "work": [["8C"], ["8S"], ["9D"], []],
            "stock": ["2S", "5D", "6D"],
        },
        {"nertz": ["KD", "2S", "AH"], "work": [["9C"], ["9S"], ["9H"], ["9D"]]},
    ]
}


def test_two_players_and_a_spectator_see_a_round_by_tap_drag_and_key(visit, north, east):
    game = north.started("nertz", east, position=RACE)
    desk, phone, watcher = (
        visit(game, north),
        visit(game, east, phone=True, prepare=without_sockets),
        visit(game),
    )
    own = area(desk, "North")

    button(own, "Ace of spades").click()
    button(area(phone, "East"), "Ace of hearts").tap()
    for page in desk, phone, watcher:
        expect(card(page, "Ace of spades, played by North")).to_be_visible()
        expect(card(page, "Ace of hearts, played by East")).to_be_visible()

    button(own, "7 of hearts").drag_to(group(own, "Work pile 3"))
    expect(desk.locator("#callout")).to_contain_text("cannot go on 9♦")
    button(own, "7 of hearts").drag_to(group(own, "Work pile 2"))
    expect(button(own, "3 of spades")).to_be_visible()

    desk.keyboard.press("Shift+Digit2")
    desk.keyboard.press("Shift+Digit2")
    desk.keyboard.press("3")
    expect(card(group(area(watcher, "North"), "Work pile 3"), "7 of hearts")).to_be_visible()
    assert labels(group(area(watcher, "North"), "Work pile 3")) == [
        "9 of diamonds",
        "8 of spades",
        "7 of hearts",
    ]

    desk.keyboard.press("Space")
    expect(button(own, "2 of spades")).to_be_visible()
    desk.keyboard.press("w")
    expect(card(desk, "2 of spades, played by North")).to_be_visible()
    desk.keyboard.press("n")
    expect(status(watcher)).to_have_text("North can call Nertz")
    expect(watcher.get_by_role("main").get_by_role("button")).to_have_count(0)
    button(desk, "Call Nertz!").click()

    for page in desk, phone, watcher:
        expect(status(page)).to_have_text("North wins")
        assert scores(page) == ["North 3 3", "East −3 −3"]

    assert "socket" in desk.moves.transports
    assert phone.moves.transports == {"http"}

    button(desk, "Rematch").click()
    button(phone, "Join the rematch").tap()
    expect(desk.get_by_role("list", name="Seats")).to_contain_text("East")


def test_a_lost_race_over_http_is_shown_on_the_losers_screen(visit, north, east):
    layouts = [{"nertz": ["KD", "2S"]}, {"nertz": ["KD", "2S"]}]
    position = {"layouts": layouts, "foundations": [{"suit": "S", "owners": [0]}]}
    game = north.started("nertz", east, position=position)
    page = visit(game, north, prepare=without_sockets, routed=True)

    def overtake(route):
        east.move(game, "play", card="2S", from_="nertz", to="foundation")
        route.continue_()

    page.route("**/moves", overtake)
    button(page, "2 of spades").click()

    expect(page.locator("#callout")).to_contain_text("Too late! Another 2♠")
    expect(card(page, "2 of spades, played by East")).to_be_visible()
    expect(button(area(page, "North"), "2 of spades")).to_be_visible()


def test_a_card_travels_from_its_pile_to_the_foundation(visit, north, east):
    game = north.started("nertz", east, position=RACE)
    page = visit(game, north, motion=True)
    expect(status(page)).to_have_text("All play")
    page.evaluate(
        """() => {
          window.flights = [];
          new MutationObserver(() => {
            for (const each of document.querySelectorAll('.flying')) {
              flights.push([each.querySelector('use').href.baseVal, each.getAnimations().length]);
            }
          }).observe(document.body, {childList: true});
        }"""
    )
    # Only the stream can tell the page of this, so from here on it is open.
    east.move(game, "stuck")
    expect(status(page)).to_have_text("1 of 2 stuck")

    east.move(game, "play", card="AH", from_="nertz", to="foundation")

    assert eventually(lambda: page.evaluate("flights"))[0] == ["#full-AH", 1]
    expect(page.locator(".flying")).to_have_count(0)


def test_a_tap_near_the_bottom_of_a_pile_moves_the_part_that_can_move(visit, north, east):
    layout = {"nertz": ["KD"], "work": [["9H", "8S", "7H"], ["9D"], ["2C"], ["2S"]]}
    game = north.started("nertz", east, position={"layouts": [layout, {"nertz": ["KD"]}]})
    page = visit(game, north, phone=True)

    button(page, "9 of hearts").tap(position={"x": 10, "y": 5})

    target = group(area(page, "North"), "Work pile 2")
    expect(card(target, "7 of hearts")).to_be_visible()
    assert labels(target) == ["9 of diamonds", "8 of spades", "7 of hearts"]
