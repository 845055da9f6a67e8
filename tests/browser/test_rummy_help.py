"""The guided round, and the board's advice and sums against the server's rules."""

from random import Random

import pytest
from playwright.sync_api import expect

from service.games.errors import Refusal
from service.games.rummy.contracts import PRINTED_SIZE, printed_contracts
from service.games.rummy.melds import meld_of
from service.games.rummy.points import NUMBER_CARDS
from service.games.rummy.search import ways_down
from tests.browser.pages import button
from tests.browser.rummy import INDEX, choose

PACK = [rank + suit for rank in "A23456789TJQK" for suit in "SHCD"] * 2 + ["JK"] * 4

ADVISE = """async (cases) => {
  const from = (name) => import(new URL(`games/rummy/${name}.js`, main));
  const main = document.querySelector("script[type=module]").src;
  const [{ rulesOf }, { planOf, lacking }, { meldsOf, whyNoMeld }, { sum }] =
    await Promise.all(["rules", "plan", "melds", "results"].map(from));
  return cases.map(({ cards, contract, number_cards }) => {
    const view = { board: { contract, hands: [{ cards }] }, options: { number_cards } };
    const rules = rulesOf(view);
    const melds = meldsOf(cards, rules.needs, rules);
    return {
      lacks: planOf(cards, rules.needs, rules).flatMap(lacking).length,
      kinds: [...new Set(melds.map(({ kind }) => kind))].sort(),
      why: melds.length ? null : whyNoMeld(cards, rules.needs, rules),
      points: sum(view, 0).parts.reduce((total, [, points]) => total + points, 0),
    };
  });
}"""

WHY_NOT = [
    ("9S 9H", 1, 1, "A set needs 3 cards: add a 9."),
    ("9S 9H KD", 1, 1, "K♦ does not belong: a set is all of one rank."),
    ("5C 6C 7C 8D", 1, 1, "8♦ does not belong: a run is all of one suit."),
    ("5C KD", 1, 1, "A set is of one rank, and a run of one suit."),
    ("JK JK JK", 1, 1, "A meld needs a card that is not wild."),
    ("9S 9H 9D", 0, 2, "The contract lacks a run, not a set."),
    ("5C 6C 7C 8C", 2, 0, "The contract lacks a set, which is all of one rank."),
    ("5C 6C 6C 7C", 0, 2, "A run has room for only one 6♣."),
    ("QC KC AC 2C", 0, 2, "A run cannot go round from King to Ace to 2."),
    ("4C 6C 8C JK", 0, 2, "The run has a gap: it lacks 1 of 5♣ and 7♣."),
    ("2C 9C", 0, 2, "These are too far apart for a run."),
    ("QC KC AC", 0, 2, "A run needs 4 in a row: add 1 more card."),
]


def case(cards, sets, runs, number_cards="face"):
    return {"cards": cards, "contract": {"sets": sets, "runs": runs}, "number_cards": number_cards}


def is_meld(kind, cards):
    try:
        meld_of(0, kind, tuple(cards), PRINTED_SIZE[kind])
    except Refusal as refusal:
        return refusal.code == "run_ambiguous"
    return True


def test_the_boards_advice_agrees_with_the_rules(visit):
    page, rng = visit("/"), Random(15)

    told = page.evaluate(ADVISE, [case(cards.split(), *sizes) for cards, *sizes, _ in WHY_NOT])
    assert [each["why"].replace("\ufe0e", "") for each in told] == [row[-1] for row in WHY_NOT]

    few = [card for card in PACK if card[0] in "QKA23J" and card[1] in "SK"]
    choices = [rng.sample(few, rng.randint(2, 5)) for _ in range(300)]
    told = page.evaluate(ADVISE, [case(cards, 1, 1) for cards in choices])
    assert [each["kinds"] for each in told] == [
        [kind for kind in ("run", "set") if is_meld(kind, cards)] for cards in choices
    ]

    hands = [
        (rng.sample(PACK, rng.randint(11, 20)), contract, rng.choice(list(NUMBER_CARDS)))
        for contract in printed_contracts(2) * 60
    ]
    told = page.evaluate(ADVISE, [case(h, c.sets, c.runs, scoring) for h, c, scoring in hands])
    for (hand, contract, scoring), each in zip(hands, told, strict=True):
        points = NUMBER_CARDS[scoring]
        assert each["points"] == points.total(hand)
        assert (each["lacks"] == 0) == bool(ways_down(tuple(hand), contract, points)), hand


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
