"""The guided round of Nertz, played by doing only what its rings point at."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.support.processes import eventually

RINGED = """() => [...document.querySelectorAll(".ring")].map((ring) => {
  const { x, y, width, height } = ring.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""


def start(visit, learner):
    page = visit("/#learn=nertz", learner, phone=True)
    page.wait_for_url("**/games/*")
    expect(button(page, "Next")).to_be_visible()
    return page, "/v1/games/" + page.url.rsplit("/", 1)[1]


def ringed(page, element):
    box = element.bounding_box()
    middle = pytest.approx([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2], abs=3)
    return eventually(lambda: any(ring == middle for ring in page.evaluate(RINGED)))


def test_a_learner_is_led_from_the_first_ace_to_the_call(visit, north):
    page, game = start(visit, north)
    prompt, own = page.locator(".guide h1"), page.locator(".own")

    for words, name, onto in [
        ("Nertz is a race", "Next", None),
        ("Tap your Ace", "Ace of spades", None),
        ("Work piles go down", "8 of hearts", "9 of clubs"),
        ("flip three cards", "Flip the stock, 5 cards", None),
        ("There is A♣", "Ace of clubs", None),
        ("Foundations go up", "2 of clubs", None),
        ("Foundations are shared", "3 of hearts", None),
        ("If you ever have no move", "Next", None),
        ("The cards on it come along", "9 of clubs", "10 of diamonds"),
        ("An empty work pile takes any card", "Queen of diamonds", None),
        ("Call Nertz!", "Call Nertz!", None),
    ]:
        expect(prompt).to_contain_text(words)
        if name == "Next":
            button(page, name).tap()
            continue
        ringed(page, button(own, name))
        if onto:
            ringed(page, button(own, onto))
            button(own, name).drag_to(button(own, onto), source_position={"x": 20, "y": 8})
        elif name == "3 of hearts":
            # A tap so soon after the last one on this pile could be taken for a double click.
            page.keyboard.press("n")
        else:
            button(own, name).tap()

    expect(page.get_by_text("You emptied your Nertz pile and called Nertz.")).to_be_visible()
    expect(page.get_by_text("4 cards on the foundations")).to_be_visible()
    expect(page.get_by_text("left in the Nertz pile")).to_be_visible()
    assert north.get(game)["winners"] == [0]


def test_a_learner_who_goes_another_way_is_still_led_to_the_end(visit, north):
    page, game = start(visit, north)
    prompt = page.locator(".guide h1")

    def play(card, source, to):
        north.move(game, "play", card=card, from_=source, to=to)

    # The space is opened early, and filled with cards that need others from the stock.
    play("9C", "work:0", "work:2")
    play("AS", "nertz", "foundation")
    play("8H", "nertz", "work:2")
    play("2C", "nertz", "work:0")
    play("3H", "nertz", "foundation")
    north.move(game, "flip")
    north.move(game, "flip")
    play("5D", "waste", "work:3")
    expect(prompt).to_contain_text("If you ever have no move")
    button(page, "Next").tap()

    for code, name in [
        ("2♠", "2 of spades"),
        ("A♣", "Ace of clubs"),
        ("A♥", "Ace of hearts"),
        ("A♦", "Ace of diamonds"),
        ("2♣", "2 of clubs"),
        ("Q♦", "Queen of diamonds"),
    ]:
        expect(prompt).to_contain_text(f"Tap {code}")
        ringed(page, button(page, name))
        button(page, name).press("Enter")
    expect(prompt).to_contain_text("Call Nertz!")
