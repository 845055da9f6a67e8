"""Your cards and their targets are in sight together, on any screen and at any table."""

import json
from collections import Counter

from playwright.sync_api import expect

from tests.browser.pages import button, group
from tests.browser.rummy import choose, meld, resize

SCREENS = [(360, 640), (390, 664), (844, 390), (1366, 650)]
GUIDE_BAR = 76
RANKS = "A23456789TJQK"

FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.ariaLabel ?? (element.textContent || element.className);
  const shows = (element, x, y) => element.contains(document.elementFromPoint(x, y));
  const board = box(document.querySelector(".board"));
  const faults = [];
  const check = (selector, fault, holds) => {
    for (const each of all(selector)) if (!holds(each, box(each))) faults.push(name(each) + fault);
  };
  check("html, .board, .seats, .middle, .prompt p, .slot .state", " overflows", (each) =>
    each.scrollHeight <= each.clientHeight + 1 && each.scrollWidth <= each.clientWidth);
  check(".hand .card, .pile, .meld, .rummy .button", " is off the board", (_, it) =>
    it.top >= board.top && it.bottom <= board.bottom && it.left >= 0 && it.right <= board.right);
  check(".pile, .meld, .rummy .button, .opening span", " is covered", (each, it) =>
    shows(each, it.x + it.width / 2, it.y + it.height / 2));
  check(".pile, .rummy .button", " is small", (_, it) => Math.min(it.width, it.height) >= 44);
  check(".hand .card", " is too thin", (each, it) =>
    [2, 28].every((x) => [4, 33].every((y) => shows(each, it.x + x, it.y + y))));
  check(".opening, .opening span", " leaves its meld", (each, it) => {
    const own = box(each.closest(".meld"));
    return it.left >= own.left - 0.1 && it.right <= own.right + 0.1;
  });
  return faults;
}"""

# Loading a page costs far more than drawing a board, so one page shows each table in its turn.
FAULTS_OF_EACH = f"""async (views) => {{
  const main = document.querySelector("script[type=module]").src;
  const {{ createBoard }} = await import(new URL("games/rummy/board.js", main));
  const real = document.querySelector(".board");
  return JSON.parse(views).map((view) => {{
    const root = real.cloneNode();
    real.replaceWith(root);
    createBoard(root, async () => {{}})(view, [], []);
    root.querySelector('.hand [data-card="JK"]').click();
    const found = [({FAULTS})(), root.querySelectorAll(".opening").length];
    root.replaceWith(real);
    return found;
  }});
}}"""


def crowded(seats, down):
    """Seat 0 holds twenty cards, and every seat that is down has three runs."""
    pack = Counter({rank + suit: 3 for rank in RANKS for suit in "SHCD"})
    runs = [
        [rank + suit for rank in ranks]
        for ranks in ("A234", "56789", "TJQK") * 2
        for suit in "SHCD"
    ]
    runs[3:12:4] = [[rank + "D" for rank in ranks] for ranks in ("A2345678", "6789", "9TJQKA")]
    owners = range(0 if down else 1, seats)
    melds = [
        meld(owner, "run", " ".join(runs[(owner + 8 * n) % 24]))
        for owner in owners
        for n in range(3)
    ]
    pack.subtract(card for each in melds for card in each["cards"])
    rest = sorted(pack.elements())
    hands = [["JK", *rest[:18]], *([card] for card in rest[18 : 17 + seats])]
    return {"round": 7, "hands": hands, "melds": melds, "main": rest[-5:]}


def drawn(north, position, **options):
    bots, options = len(position["hands"]) - 1, {"decks": 3} | options
    game = north.started("rummy", bots=bots, delay_ms=600_000, position=position, options=options)
    north.move(game, "draw", from_="main")
    return game


def test_twenty_cards_and_a_table_of_melds_fit_every_screen(visit, north):
    tables = [(seats, down) for down in (False, True) for seats in range(2, 9)]
    games = [drawn(north, crowded(*table), buys=0) for table in tables]
    page = visit(games[-1], north)
    expect(group(page, "Your hand").get_by_role("button")).to_have_count(20)
    choose(page, "Joker")

    hand = ["JK", *(rank + suit for rank in "3456789JK" for suit in "SH")]
    for contract in {"sets": [3], "runs": [10]}, {"sets": [3, 3, 3], "runs": [4, 5]}:
        position = {"hands": [hand, ["AC"], ["AD"]], "main": ["AH"]}
        games.append(drawn(north, position, contracts=[contract], buys=None))
        tables.append((3, False))
    views = json.dumps([north.get(game) for game in games])

    bar = page.locator(".board").bounding_box()["y"]
    # Less height only ever makes it harder, so each screen is tried under the guide's bar.
    for width, height in SCREENS:
        resize(page, width, round(height - GUIDE_BAR + bar))
        assert page.evaluate(FAULTS) == [], (width, height)
        found = page.evaluate(FAULTS_OF_EACH, views)
        for (seats, down), (faults, openings) in zip(tables, found, strict=True):
            assert faults == [], (seats, down, width, height)
            assert (openings >= 3 * seats) == down

    resize(page, *SCREENS[0])
    button(page, "Lay off").click()
    places = page.get_by_role("dialog").get_by_role("button", name="Lay off Joker")
    sizes = places.evaluate_all("all => all.map(b => Math.min(b.offsetWidth, b.offsetHeight))")
    assert len(sizes) == page.locator(".opening").count()
    assert min(sizes) >= 44
