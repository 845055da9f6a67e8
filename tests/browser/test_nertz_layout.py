"""Your own cards and their targets are in sight together, with no scrolling, on every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import area

SCREENS = [(360, 640), (390, 664), (667, 375), (844, 390), (768, 1024), (1366, 650)]
BAR, GUIDE_BAR = 48, 76
KING_TO_ACE = [rank + "SH"[depth % 2] for depth, rank in enumerate("KQJT98765432A")]

FAULTS = """board => {
  const faults = [];
  const room = board.getBoundingClientRect();
  const boxes = (selector) =>
    [...board.querySelectorAll(selector)].map((each) => [each, each.getBoundingClientRect()]);
  const say = (what, each) => faults.push(`${what}: ${each.ariaLabel ?? each.className}`);
  const within = (a, b) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const apart = (a, b) =>
    a.left > b.right - 1 || b.left > a.right - 1 || a.top > b.bottom - 1 || b.top > a.bottom - 1;
  if (board.scrollHeight > board.clientHeight || board.scrollWidth > board.clientWidth) {
    say("scrolls", board);
  }
  for (const [each, box] of boxes("section .card, section .pile, button")) {
    const section = each.closest("section").getBoundingClientRect();
    if (!within(box, room) || !within(box, section)) say("out of place", each);
    const least = each.matches("button") ? 44 : 17;
    if (Math.min(box.width, box.height) < least) say("too small", each);
  }
  for (const group of [boxes("section"), boxes(".own .spot, .own header > *")]) {
    for (const [index, [each, box]] of group.entries()) {
      if (group.slice(0, index).some(([, other]) => !apart(box, other))) say("overlaps", each);
    }
  }
  for (const [each, box] of boxes(".own button.card:not(:last-child)")) {
    const next = each.nextElementSibling;
    if (next.matches(".card") && next.getBoundingClientRect().top - box.top < 10) say("thin", each);
  }
  for (const [each] of boxes(".stuck-vote")) {
    if (each.scrollHeight > each.clientHeight) say("cut off", each);
  }
  return [...new Set(faults)];
}"""

DRAWN_ALONE = f"""async ([view, sizes, playing]) => {{
  const {{ game }} = await import(document.querySelector("link[href*=nertz]").href
    .replace("board.css", "game.js"));
  return sizes.flatMap(([width, height]) => {{
    const board = document.createElement("div");
    board.className = "board";
    Object.assign(board.style, {{ width: `${{width}}px`, height: `${{height}}px` }});
    document.body.append(board);
    game.createBoard(board, playing ? async () => {{}} : null)(view, []);
    const faults = ({FAULTS})(board);
    board.remove();
    return faults.map((fault) => `${{width}}x${{height}} ${{fault}}`);
  }});
}}"""


def crowded(seats):
    """The longest work pile there can be, and every other Ace on a foundation."""
    layout = {"nertz": ["5C", "9D"], "work": [KING_TO_ACE, ["9C", "8D"], ["TD"]], "stock": ["4C"]}
    rival = layout | {"work": [KING_TO_ACE[:-1], ["9C", "8D"], ["TD"]]}
    aces = [{"suit": suit, "owners": [seat]} for seat in range(seats) for suit in "SHDC"]
    return {"layouts": [layout] + [rival] * (seats - 1), "foundations": aces[1:]}


def crowded_game(host, seats, **options):
    bots = seats * (2 if options.get("partners") else 1) - 1
    path = host.make_table("nertz", options, position=crowded(seats))
    while sum(len(seat["players"]) for seat in host.get(path)["seats"]) <= bots:
        host.post(f"{path}/bots", {"delay_ms": 600_000})
    host.post(f"{path}/start")
    return path


@pytest.mark.parametrize(("seats", "options"), [(12, {}), (6, {"partners": True})])
def test_a_full_table_fits_as_the_screen_changes(visit, north, seats, options):
    game = crowded_game(north, seats, **options)
    north.move(game, "stuck")
    page = visit(game, north)
    expect(page.get_by_role("group", name="Nertz pile")).to_have_count(seats)

    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(
            "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
        )
        assert page.locator(".board").evaluate(FAULTS) == [], (width, height)
        expect(page.locator(".own")).to_be_in_viewport(ratio=0.99)
        expect(area(page, "Foundations")).to_be_in_viewport(ratio=0.99)


def test_any_number_of_seats_work_piles_and_foundations_fits(visit, north):
    game = crowded_game(north, 12)
    full, page = north.get(game), visit(game, north)
    expect(area(page, "North")).to_be_visible()

    def faults(seats, piles, foundations, sizes, playing=True, you=0):
        layouts = [
            layout | {"work": (layout["work"] + [["KC"], ["KD"]])[:piles]}
            for layout in full["board"]["layouts"][:seats]
        ]
        board = {"layouts": layouts, "foundations": full["board"]["foundations"][:foundations]}
        view = full | {"seats": full["seats"][:seats], "board": board, "you": you}
        found = page.evaluate(DRAWN_ALONE, [view, sizes, playing])
        return [f"{seats} seats, {piles} piles: {fault}" for fault in found]

    boards = [(width, height - BAR) for width, height in SCREENS]
    guided = [(width, height - GUIDE_BAR) for width, height in SCREENS]
    replays = [(360, 340), (500, 230), (1022, 490)]
    found = []
    for seats in range(2, 13):
        found += faults(seats, 4 + seats % 3, 4 * seats - 1, boards)
    for seats, piles in (2, 4), (4, 4), (8, 4), (12, 6):
        found += faults(seats, piles, 0, guided)
        found += faults(seats, piles, 4 * seats - 1, boards, you=None)
    for you in 0, None:
        found += faults(4, 4, 15, replays, playing=False, you=you)
    assert found == []
