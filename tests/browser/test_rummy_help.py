"""The guided round."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.browser.rummy import INDEX, choose


@pytest.fixture
def lesson(visit, north):
    def quick_bots(route):
        route.continue_(post_data=route.request.post_data_json | {"delay_ms": 0})

    page = visit("/nope", north, phone=True)
    page.route("**/bots", quick_bots)
    page.goto("/#learn=rummy")
    return page


def told(page, words):
    expect(page.locator(".guide h1")).to_contain_text(words)


def tap_the_ring(page, target):
    """Taps something, once the guide points at it."""
    page.wait_for_function(
        """(target) => [...document.querySelectorAll(".ring")].some((ring) => {
          const [a, b] = [ring, target].map((each) => each.getBoundingClientRect());
          return Math.hypot(a.x - b.x, a.y - b.y) < 2;
        })""",
        arg=target.element_handle(),
    )
    target.tap(**INDEX)


def test_the_guide_leads_through_a_whole_round(lesson):
    page = lesson
    told(page, "You lack a 7 and a King")
    button(page, "Next").tap()
    told(page, "begins with a draw")
    tap_the_ring(page, page.get_by_role("button", name="Main pile"))
    told(page, "A discard ends your turn. Tap your 9♣")
    tap_the_ring(page, button(page, "9 of clubs"))
    tap_the_ring(page, page.get_by_role("button", name="Discard 9♣"))
    told(page, "Buy it out of turn")
    tap_the_ring(page, page.get_by_role("button", name="Buy K♦"))
    told(page, "begins with a draw")
    tap_the_ring(page, page.get_by_role("button", name="Main pile"))
    tap_the_ring(page, button(page, "Go down"))
    for short, name in ("4♥", "4 of hearts"), ("Q♦", "Queen of diamonds"), ("Joker", "Joker"):
        told(page, f"Tap your {short}")
        tap_the_ring(page, button(page, name))
        tap_the_ring(page, page.get_by_role("button", name=f"Lay off {name}").first)
    told(page, "An empty hand wins the round")
    tap_the_ring(page, button(page, "8 of diamonds"))
    tap_the_ring(page, page.get_by_role("button", name="Discard 8♦"))

    expect(page.locator(".results")).to_contain_text("You went out by discarding 8♦")
    expect(page.locator(".results")).to_contain_text("number cards")


def test_the_guide_follows_a_learner_who_does_otherwise(lesson):
    page = lesson
    page.get_by_role("button", name="Take 3♥").tap()
    told(page, "A discard ends your turn")
    choose(page, "King of spades")
    page.get_by_role("button", name="Discard K♠").tap()
    button(page, "Pass").tap()

    ready = page.locator(".results, [data-act=pass], [data-act=draw], [data-act=discard]")
    words = page.locator(".guide h1")
    for _ in range(60):
        ready.first.wait_for()
        if page.locator(".results").count():
            break
        before = words.inner_text()
        obey(page, before)
        expect(words).not_to_have_text(before)
    expect(page.locator(".results")).to_contain_text("You went out")


def obey(page, words):
    if "Tap your" in words:
        name = words.split("Tap your ")[1].split(",")[0].replace("10", "T")
        code = "JK" if name == "Joker" else name[0] + "SHDC"["♠♥♦♣".index(name[1])]
        page.locator(f'.hand [data-card="{code}"]').first.tap(**INDEX)
    for phrase, selector in {
        "then Discard": "[data-act=discard]",
        "then a +": ".opening",
        "Tap Go down": "[data-act=go_down]",
        "Buy it": "[data-act=buy]",
        "Tap Pass": "[data-act=pass]",
        "take it": "[data-place=discard]",
        "the main pile": "[data-place=main]",
    }.items():
        if phrase in words:
            page.locator(selector).first.tap()
