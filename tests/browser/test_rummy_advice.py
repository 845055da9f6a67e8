"""The board's advice and sums against the server's rules, printed and under each preset."""

import json
from collections import Counter
from random import Random

from msgspec import to_builtins

from service.games.errors import Refusal
from service.games.rummy.contracts import Contract
from service.games.rummy.going_down import laid
from service.games.rummy.melds import meld_of
from service.games.rummy.moves import GoDown, Group
from service.games.rummy.options import resolve_options
from service.games.rummy.points import NUMBER_CARDS
from service.games.rummy.presets import PRESETS
from service.games.rummy.search import ways_down

PACK = [rank + suit for rank in "A23456789TJQK" for suit in "SHCD"] * 2 + ["JK"] * 4
TABLES = [{"preset": each.name} for each in PRESETS] + [{"number_cards": "five"}]

ADVISE = """async (text) => {
  const from = (name) => import(new URL(`games/rummy/${name}.js`, main));
  const main = document.querySelector("script[type=module]").src;
  const [{ rulesOf }, { planOf, distance }, { meldsOf, whyNoMeld }, { sum }] =
    await Promise.all(["rules", "plan", "melds", "results"].map(from));
  const { options, cases } = JSON.parse(text);
  return JSON.stringify(cases.map(({ cards, contract, aside }) => {
    const view = { board: { contract, hands: [{ cards }] }, options };
    const rules = rulesOf(view);
    const [melds, plan] = [meldsOf(cards, aside, rules), planOf(cards, aside, rules)];
    return {
      way: distance(plan) ? null : plan.drafts.map(({ kind, cards }) => ({ kind, cards })),
      melds,
      why: melds.length ? null : whyNoMeld(cards, aside, rules),
      points: sum(view, 0).parts.reduce((total, [, points]) => total + points, 0),
    };
  }));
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
WHY_NOT_AT_MAY_I = [
    ("2S 2H 2D", "A meld needs a card that is not wild."),
    ("9S 2H JK", "A set of 3 may have only 1 wild card."),
    ("9S 9H 9D 9C", "Here a set is laid with exactly 3 cards."),
    ("AC 2C 3C 4C", "Here an Ace is only high."),
    ("8H 9H TH JH", "Two runs of one suit need 2 ranks between them."),
    ("9H TH JH QH", None),
]


def contract_of(sets, runs):
    return Contract((3,) * sets, (4,) * runs, 11, 2, False)


def advise(page, options, hands, aside=()):
    cases = [{"cards": cards, "contract": each, "aside": aside} for cards, each in hands]
    view = {field: getattr(options, field) for field in options.__struct_fields__}
    # As text, since Playwright takes far longer over so many small objects.
    text = json.dumps(to_builtins({"options": view, "cases": cases}))
    return json.loads(page.evaluate(ADVISE, text))


def go_down(melds):
    return GoDown(tuple(Group(each["kind"], tuple(each["cards"])) for each in melds))


def is_meld(kind, cards, melding):
    """Whether the cards, in some order, are the one meld of a contract."""
    size = 3 if kind == "set" else 4
    try:
        meld_of(0, kind, tuple(cards), size, melding)
    except Refusal as refusal:
        if refusal.code != "run_ambiguous":
            return False
    wilds = sum(card in melding.wilds for card in cards)
    return wilds <= melding.most_wilds(len(cards)) and (len(cards) == size or not melding.exact)


def near(contract, rng):
    """Few random hands can go all out, so this one is the contract with a few cards changed."""
    hand = []
    for size in contract.set_sizes:
        rank = rng.choice("3456789TJQKA")
        hand += [rank + rng.choice("SHCD") for _ in range(size + rng.randint(0, 1))]
    for size in contract.run_sizes:
        length, suit = size + rng.randint(0, 2), rng.choice("SHC")
        low = rng.randint(0, 14 - length)
        hand += [rank + suit for rank in "A23456789TJQKA"[low : low + length]]
    for _ in range(rng.randint(0, 3)):
        hand[rng.randrange(len(hand))] = rng.choice(["JK", "JK", rng.choice(PACK)])
    return hand


def check_reasons(page):
    rows = [(cards.split(), contract_of(*counts)) for cards, *counts, _ in WHY_NOT]
    told = advise(page, resolve_options({}), rows)
    assert [each["why"].replace("\ufe0e", "") for each in told] == [row[-1] for row in WHY_NOT]

    rows = [(cards.split(), contract_of(1, 2)) for cards, _ in WHY_NOT_AT_MAY_I]
    aside = [{"kind": "run", "cards": ["3H", "4H", "5H", "2S"]}]
    told = advise(page, resolve_options({"preset": "may_i"}), rows, aside)
    assert [each["why"] for each in told] == [why for _, why in WHY_NOT_AT_MAY_I]


def check_melds(page, options, rng):
    few = [card for card in PACK if card[0] in "QKA23J" and card[1] in "SK"]
    choices = [rng.sample(few, rng.randint(2, 5)) for _ in range(100)]
    told = advise(page, options, [(cards, contract_of(1, 1)) for cards in choices])
    for cards, each in zip(choices, told, strict=True):
        kinds = {kind for kind in ("run", "set") if is_meld(kind, cards, options.melding)}
        assert {meld["kind"] for meld in each["melds"]} == kinds, cards
        for meld in go_down(each["melds"]).melds:
            assert meld_of(0, meld.kind, meld.cards, 3, options.melding).cards == meld.cards


def check_plans(page, options, rng):
    points = NUMBER_CARDS[options.number_cards].changed(options.points or {})
    hands = [(rng.sample(PACK, rng.randint(11, 32)), each) for each in options.played * 6]
    hands += [(near(each, rng), each) for each in options.played * 6]
    for (hand, contract), each in zip(hands, advise(page, options, hands), strict=True):
        assert each["points"] == points.total(hand)
        ways = ways_down(tuple(hand), contract, points, options.melding)
        assert bool(each["way"]) == bool(ways), (hand, contract)
        if each["way"]:
            melds = laid(0, go_down(each["way"]), len(hand), contract, options.melding)
            assert Counter(card for meld in melds for card in meld.cards) <= Counter(hand)


def test_the_boards_advice_agrees_with_the_rules(visit):
    page, rng = visit("/"), Random(15)
    check_reasons(page)
    for table in TABLES:
        options = resolve_options(table)
        check_melds(page, options, rng)
        check_plans(page, options, rng)
