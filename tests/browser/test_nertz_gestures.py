"""One gesture makes the one move that was meant, or says beside the card why it made none."""

import re

from playwright.sync_api import expect

from tests.browser.pages import area, button, card, group, labels, settled, toast
from tests.browser.traffic import Wire

IDLE = {"nertz": ["KD"], "work": [["KS"], ["KH"], ["KC"], ["2D"]], "stock": ["9C"]}


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def carry(page, element, to):
    page.mouse.move(*middle(element))
    page.mouse.down()
    page.mouse.move(*to, steps=2)


def drag(page, element, to):
    carry(page, element, to)
    page.mouse.up()


def slide(page, element, pointer, by=10):
    x, y = middle(element)
    send = page.context.new_cdp_session(page).send
    if pointer == "touch":
        for kind, points in ("Start", [x]), ("Move", [x - by]), ("End", []):
            touches = [{"x": each, "y": y} for each in points]
            send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
        return
    how = {"y": y, "button": "left", "clickCount": 1, "pointerType": pointer}
    for kind, at in ("Pressed", x), ("Moved", x - by), ("Released", x - by):
        send("Input.dispatchMouseEvent", {"type": f"mouse{kind}", "x": at, **how})


def test_a_sliding_tap_is_one_tap_and_so_is_a_double_click(visit, north, east):
    own = {
        "nertz": ["KD", "3S", "2S"],
        "work": [["AS"], ["AH"], ["AD"], ["9C"]],
        "stock": ["4C", "5C", "6C", "7C"],
    }
    game = north.started("nertz", east, position={"layouts": [own, IDLE]})
    page = visit(game, north, phone=True)
    sent = page.moves.sent

    for pointer, suit in ("touch", "spades"), ("pen", "hearts"), ("mouse", "diamonds"):
        slide(page, button(page, f"Ace of {suit}"), pointer)
        expect(card(page, f"Ace of {suit}, played by North")).to_be_visible()

    # The second press is stamped 200 ms after the first, and comes when the next card shows.
    send = page.context.new_cdp_session(page).send
    x, y = middle(button(page, "2 of spades"))
    now = page.evaluate("Date.now()") / 1000
    for count in 1, 2:
        how = {"x": x, "y": y, "button": "left", "clickCount": count}
        for kind in "mousePressed", "mouseReleased":
            send("Input.dispatchMouseEvent", {"type": kind, "timestamp": now + count * 0.2, **how})
        expect(button(page, "3 of spades")).to_be_visible()

    slide(page, page.get_by_role("button", name="Flip the stock"), "touch")
    expect(button(page, "5 of clubs")).to_be_visible()
    assert [move.get("card", "flip") for move in sent] == ["AS", "AH", "AD", "2S", "flip"]


def test_a_drop_goes_where_it_lies_and_a_refusal_says_why(visit, north, east):
    own = {"nertz": ["KD", "7H", "2S"], "work": [["9D"], ["8H"], ["QC", "JH"], ["AC"]]}
    foundations = [{"suit": "S", "owners": [0]}, {"suit": "S", "owners": [1]}]
    position = {"layouts": [own, IDLE], "foundations": foundations}
    game = north.started("nertz", east, position=position)
    page = visit(game, north, prepare=(wire := Wire()))
    mine, why = area(page, "North"), page.locator("#callout")

    drag(page, button(mine, "2 of spades"), middle(card(page, "Ace of spades, played by East")))
    seven = button(mine, "7 of hearts")
    expect(seven).to_be_visible()
    assert [pile["top"] for pile in north.get(game)["board"]["foundations"]] == ["AS", "2S"]

    for target, reason in [
        (button(mine, "9 of diamonds"), "7♥ cannot go on 9♦, which takes a black 8."),
        (button(mine, "8 of hearts"), "7♥ cannot go on 8♥, which takes a black 7."),
        (button(mine, "Ace of clubs"), "Nothing goes on an Ace in a work pile."),
        (card(page, "2 of spades, played by North"), "That foundation needs 3♠."),
        (page.locator(".opens"), "No foundation takes 7♥ yet. It goes on 6♥."),
        (group(mine, "Waste"), "Only the stock puts cards on the waste."),
        (area(page, "East"), "Those piles are another player’s."),
        (page.get_by_role("status"), "Put it on a work pile or a foundation."),
    ]:
        x, y = middle(target)
        drag(page, seven, (x, y))
        expect(why).to_contain_text(re.sub("([♠♥♦♣])", "\\1\ufe0e", reason))
        said_x, said_y = middle(why)
        assert abs(said_x - x) < 150 and abs(said_y - y) < 150, reason

    seven.click()
    expect(why).to_contain_text("on a foundation, or a black 8 on a work pile.")
    for key, reason in [
        ("c", "Empty your Nertz pile first: it has 2 cards left."),
        ("f", "There is nothing to flip"),
        ("w", "Your waste is empty."),
    ]:
        page.keyboard.press(key)
        expect(why).to_contain_text(reason)

    wire.hold("move")
    for code, reason in [
        ("card_not_in_pile", "That pile has just changed."),
        ("one_of_the_future", "That did not go through."),
    ]:
        page.keyboard.press("4")
        wire.refuse(status=409, code=code, detail="AC is not in your pile work:3 at seq 7.")
        expect(why).to_have_text(reason)

    north.post(f"{game}/pause")
    expect(page.get_by_text("The host has paused the game.")).to_be_visible()
    page.keyboard.press("4")
    expect(why).to_have_text("The game is paused.")


def test_a_card_is_let_go_when_its_pile_changes(visit, north, east):
    own = {"nertz": ["KD", "8S", "AS"], "work": [["9D"], ["TC"], [], ["AH"]]}
    game = north.started("nertz", east, position={"layouts": [own, IDLE]})
    page = visit(game, north)
    sent = page.moves.sent

    button(page, "Ace of spades").click(modifiers=["Shift"])
    north.move(game, "play", card="AH", from_="work:3", to="foundation")
    expect(card(page, "Ace of hearts, played by North")).to_be_visible()
    expect(page.locator(".chosen")).to_have_count(1)
    north.move(game, "play", card="AS", from_="nertz", to="foundation")
    expect(button(page, "8 of spades")).to_be_visible()
    expect(page.locator(".chosen, .inviting")).to_have_count(0)

    carry(page, button(page, "9 of diamonds"), middle(button(page, "10 of clubs")))
    expect(page.locator(".flying")).to_have_count(1)
    north.move(game, "play", card="8S", from_="nertz", to="work:0")
    expect(page.locator(".flying, .chosen")).to_have_count(0)
    page.mouse.up()

    page.keyboard.press("n")
    expect(page.get_by_role("button", name="Call Nertz!")).to_be_visible()
    settled(page)
    assert [move["card"] for move in sent] == ["KD"]
    assert labels(group(area(page, "North"), "Work pile 1")) == ["9 of diamonds", "8 of spades"]


def test_the_stuck_vote_is_explained_and_so_is_the_end(visit, north, east):
    own = IDLE | {"stock": ["AS", "9C", "9S", "9H"]}
    game = north.started("nertz", east, position={"layouts": [own, IDLE]})
    page = visit(game, north, phone=True)

    east.move(game, "stuck")
    vote = page.get_by_role("button", name="1 of 2 stuck: East")
    expect(vote).to_contain_text("each stock shifts by a card, or the round ends")
    vote.tap()
    expect(page.get_by_role("dialog")).to_contain_text("StuckEastStill playingNorth")
    button(page, "Close").tap()
    button(page, "I’m stuck").tap()
    expect(toast(page)).to_contain_text("every stock has shifted by one card")
    expect(vote).to_have_count(0)

    button(page, "Ace of spades").tap()
    expect(card(page, "Ace of spades, played by North")).to_be_visible()
    settled(page)
    north.move(game, "stuck")
    east.move(game, "stuck")
    expect(page.get_by_text("Nobody called Nertz: the table was stuck")).to_be_visible()


def test_a_sixth_work_pile_has_a_key_and_takes_a_drop(visit, north, east):
    game = north.started("nertz", east, position={"layouts": [{"nertz": ["8S"]}, IDLE]})
    view, page = north.get(game), visit(game)
    view["board"]["layouts"][0]["work"] = [["KS"], ["KH"], ["KC"], ["KD"], ["AH"], ["9D"]]
    view["legal_moves"] = [
        {"type": "play", "card": "AH", "from": "work:4", "to": "foundation"},
        {"type": "play", "card": "8S", "from": "nertz", "to": "work:5"},
    ]
    expect(area(page, "North")).to_be_visible()
    page.evaluate(
        """async (view) => {
          const styles = document.querySelector("link[href*=nertz]").href;
          const { game } = await import(styles.replace("board.css", "game.js"));
          // The live table goes on drawing, but into a part that has left the page.
          const root = document.querySelector(".screen").parentElement;
          root.replaceWith(root.cloneNode(true));
          const board = document.querySelector(".board");
          window.moves = [];
          game.createBoard(board, async (move) => void moves.push(move))(view, []);
        }""",
        view,
    )

    for key in "5", "n", "Shift+N", "6":
        page.keyboard.press(key)
    drag(page, button(page, "8 of spades"), middle(button(page, "9 of diamonds")))

    assert page.evaluate("moves") == view["legal_moves"][:1] + view["legal_moves"][1:] * 3


def test_four_colours_keep_the_red_suits_apart_from_the_black(visit, north, east):
    page = visit(north.started("nertz", east, position={"layouts": [IDLE, IDLE]}), north)
    expect(area(page, "North")).to_be_visible()

    def inks():
        colours = page.evaluate(
            """[..."SHDC"].map((suit) =>
                 getComputedStyle(document.querySelector(`#top-9${suit} path`)).color)"""
        )
        return [tuple(map(int, re.findall(r"\d+", colour))) for colour in colours]

    assert len(set(inks())) == 2
    page.evaluate("document.documentElement.toggleAttribute('data-four-colour')")
    assert len(set(inks())) == 4
    assert [red > 2 * blue for red, _, blue in inks()] == [False, True, True, False]
