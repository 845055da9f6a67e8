"""Handling a Rummy board as a player does."""

from tests.browser.pages import button, group

INDEX = {"position": {"x": 12, "y": 25}}
"""The corner of a card, which shows however tightly a hand is held."""


def held(page, name):
    return button(group(page, "Your hand"), name).first


def choose(page, *names):
    for name in names:
        held(page, name).click(**INDEX)


def callout(page):
    return page.locator("#callout")


def prompt(page):
    return page.locator(".prompt p")


def news(page):
    return page.get_by_role("list", name="Latest moves").get_by_role("listitem")


def meld(owner, kind, cards):
    return {"owner": owner, "kind": kind, "cards": cards.split()}


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, name, target):
    held(page, name).hover(**INDEX)
    page.mouse.down()
    page.mouse.move(*middle(target), steps=3)
    page.mouse.up()


def pile(page, name):
    return page.get_by_role("button", name=f"{name} pile")
