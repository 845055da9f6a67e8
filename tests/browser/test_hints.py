"""Hints at a table. Which move the server suggests is its own business, so some are given here."""

from playwright.sync_api import expect

from tests.browser.coaching import follow_the_arrow, plain, ringed, sentence
from tests.browser.pages import area, button, fits_the_screen, toast, unfold
from tests.browser.rummy import meld, resize
from tests.browser.test_accessibility import check  # noqa: F401 (a fixture)
from tests.support.positions import BLOCKED, TWO_HANDS


def suggest(page, move):
    page.route("**/hint", lambda route: route.fulfill(json={"move": move, "text": "So."}))
    page.keyboard.press("h")
    expect(sentence(page)).to_have_text("So.")
    page.unroute("**/hint")


def test_company_gets_hints_only_if_the_host_chose_them(visit, north, east):
    page = visit("/", north)
    button(area(page, "Contract Rummy"), "Make a table").click()
    unfold(page, "The table")
    page.get_by_role("checkbox", name="Hints").check()
    button(page, "Open the table").click()
    expect(page.get_by_role("term").filter(has_text="Hints")).to_contain_text("in no record")
    game = "/v1/games/" + page.url.rpartition("/")[2]
    east.post(f"{game}/seats", {"invite": north.get(game)["invite"]})
    button(page, "Start the game").click()
    expect(button(page, "Hint")).to_be_visible()

    page.goto(north.started("rummy", east).removeprefix("/v1"))
    expect(button(page, "Undo")).to_be_visible()
    expect(button(page, "Hint")).to_have_count(0)


def test_a_hint_is_said_and_can_be_followed_by_touch(visit, north, east, check):  # noqa: F811
    game = north.started("rummy", east, position=TWO_HANDS, options={"hints": True})
    page = visit(game, north, phone=True)
    resize(page, 360, 640)
    for _ in "draw", "discard":
        with page.expect_response("**/hint") as answer:
            button(page, "Hint").tap()
        hint = answer.value.json()
        expect(sentence(page)).not_to_be_empty()
        expect(sentence(page)).to_be_in_viewport(ratio=1)
        assert plain(sentence(page).inner_text()) == hint["text"]
        assert fits_the_screen(page)
        if hint["move"]["type"] == "discard":
            check(page, "a hint")
        assert follow_the_arrow(page) == hint["move"]
        expect(sentence(page)).to_be_empty()

    expect(button(page, "Hint")).to_be_disabled()
    page.keyboard.press("h")
    expect(toast(page)).to_have_text("You have nothing to decide just now.")
    assert not check.findings, "\n".join(check.findings)


def test_the_arrow_leads_to_the_very_move_in_rummy(visit, north, east):
    hand = ["9S", "9H", "9D", "9C", "4S", "4H", "4D", "7C", "JK", "KS", "QS"]
    position = {
        "hands": [hand, ["KD", "QD"]],
        "main": ["2C", "3C", "2H"],
        "melds": [meld(1, "run", "5C 6C JK 8C")],
    }
    options = {"hints": True, "swap": "any_time"}
    game = north.started("rummy", east, position=position, options=options)
    north.move(game, "draw", from_="main")
    page = visit(game, north, phone=True, routed=True)
    expect(button(page, "Hint")).to_be_enabled()
    sets = [{"kind": "set", "cards": [rank + suit for suit in "SHD"]} for rank in "94"]
    for move in (
        {"type": "swap", "card": "7C", "meld": 0},
        {"type": "go_down", "melds": sets},
        {"type": "lay_off", "card": "JK", "meld": 0, "end": "low"},
        {"type": "lay_off", "card": "9C", "meld": 1},
    ):
        suggest(page, move)
        assert follow_the_arrow(page) == move


def test_a_nertz_hint_steers_a_key_and_goes_when_a_rival_takes_its_place(visit, north, east):
    own = {"nertz": ["2H", "7H"], "work": [["8C"], ["8S"], ["AH"], ["KC"]]}
    position = {"layouts": [own, BLOCKED | {"nertz": ["KD", "2H"]}]}
    game = north.started("nertz", east, position=position, options={"hints": True})
    north.move(game, "play", card="AH", from_="work:2", to="foundation")
    page = visit(game, north, routed=True)
    expect(button(page, "Hint")).to_be_enabled()

    move = {"type": "play", "card": "7H", "from": "nertz", "to": "work:1"}
    suggest(page, move)
    assert ringed(page) == ["7 of hearts", "8 of spades"]
    with page.moves.making(**move):
        page.keyboard.press("n")
    expect(page.locator(".ring")).to_have_count(0)

    suggest(page, {"type": "play", "card": "2H", "from": "nertz", "to": "foundation:0"})
    assert ringed(page) == ["2 of hearts", "Ace of hearts, played by North"]
    east.move(game, "play", card="2H", from_="nertz", to="foundation")
    expect(sentence(page)).to_be_empty()
    expect(page.locator(".ring")).to_have_count(0)

    button(page, "Hint").press("Enter")
    expect(sentence(page)).not_to_be_empty()
    expect(button(page, "Hide the hint")).to_be_focused()
    page.keyboard.press("Enter")
    expect(sentence(page)).to_be_empty()


def test_the_bar_never_hides_the_arrow_on_a_phone_held_sideways(visit, north, east):
    own = {"nertz": ["2H", "7H"], "work": [["8C"], ["8S"], ["AH"], ["KC"]]}
    position = {"layouts": [own, BLOCKED]}
    game = north.started("nertz", east, position=position, options={"hints": True})
    page = visit(game, north, phone=True, routed=True)
    resize(page, 844, 390)
    expect(button(page, "Hint")).to_be_enabled()
    for move in {"type": "play", "card": "7H", "from": "nertz", "to": "work:1"}, {"type": "stuck"}:
        suggest(page, move)
        ringed(page)
        top = page.locator(".ring").first.evaluate(
            """(ring) => ring.offsetTop + parseFloat(getComputedStyle(ring, "::before").top)"""
        )
        bar = page.locator(".bar").bounding_box()
        assert top >= bar["y"] + bar["height"]
        button(page, "Hide the hint").tap()
