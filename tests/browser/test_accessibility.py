"""axe-core finds nothing, on any page or dialog. Every rule that it runs by default counts."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import area, button, card, group, scores, status
from tests.support.positions import ACE_AND_OUT, GOING_OUT, finish_nertz, go_out

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_RUN = """async () => {
  const ending = document.getAnimations().filter(
    (each) => each.effect.getComputedTiming().endTime < Infinity);
  for (const each of ending) each.finish();
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


@pytest.fixture
def check():
    """Gathers the findings, so that one run names them all."""
    if not AXE.exists():
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("This test needs axe-core, which `make test` installs if there is npm.")
    findings = []

    def check(page, what):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        findings.extend(f"{what}: {' '.join(each.split())}" for each in page.evaluate(_RUN))

    check.findings = findings
    return check


def check_dialog(check, page, opener):
    button(page, opener).click()
    expect(page.get_by_role("dialog")).to_have_count(1)
    check(page, f"the dialog of {opener}")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_way_to_a_table(visit, check, north, east):
    lobby = north.make_table("rummy", {"listed": True})
    north.post(f"{lobby}/bots", {})
    page = visit("/", north)
    expect(page.locator(f"a[href='{lobby.removeprefix('/v1')}']").first).to_be_visible()
    check(page, "the home page")
    button(area(page, "Contract Rummy"), "Make a table").click()
    expect(button(page, "Open the table")).to_be_visible()
    check(page, "the form")

    page.goto(lobby.removeprefix("/v1"))
    expect(button(page, "Start the game")).to_be_visible()
    check(page, "the host's lobby")

    guest = visit(f"{lobby}#invite={north.get(lobby)['invite']}", phone=True)
    expect(button(guest, "Sit down")).to_be_visible()
    check(guest, "a guest's lobby")
    check_dialog(check, guest, "Sit down")

    for address in "/games/none", "/nope":
        guest.goto(address)
        expect(guest.get_by_role("link", name="All games")).to_be_visible()
        check(guest, address)
    assert not check.findings, "\n".join(check.findings)


def test_a_game_of_nertz(visit, check, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    page = visit(game, north, phone=True)
    expect(button(page, "Ace of spades")).to_be_visible()
    check(page, "the board")
    for opener in "Scores", "Rules", "More":
        check_dialog(check, page, opener)
    button(page, "More").click()
    check_dialog(check, page, "Cards and sound")

    finish_nertz(north, game)
    scores(page)
    check(page, "the results")

    page.get_by_role("link", name="Watch the replay").click()
    expect(button(page, "Step forward")).to_be_visible()
    check(page, "the replay")
    assert not check.findings, "\n".join(check.findings)


def test_a_game_of_rummy(visit, check, north, east):
    options = {"rounds": 1, "undo_seconds": 600}
    game = north.started("rummy", east, position=GOING_OUT, options=options)
    page = visit(game, north)
    expect(card(group(page, "Your hand"), "5 of clubs")).to_be_visible()
    check(page, "the board before the draw")

    north.move(game, "draw", from_="main")
    expect(card(group(page, "Your hand"), "7 of clubs")).to_be_visible()
    button(group(page, "Your hand"), "5 of clubs").press("Enter")
    check(page, "the board with a card chosen")
    check_dialog(check, page, "Undo")

    undo = north.post(f"{game}/undos", {"reason": "I slipped"}, status=201)
    expect(status(page).first).to_have_text("Undo vote")
    check(page, "the vote")
    east.post(f"{game}/undos/{undo['id']}/votes", {"approve": True})
    go_out(north, game)
    scores(page)
    check(page, "the results")

    page.get_by_role("link", name="Watch the replay").click()
    button(page, "Step forward").click()
    shows = {
        "Moves": page.get_by_text("undone"),
        "Scores": page.get_by_role("table", name="Score sheet"),
        "Undos": page.get_by_text("East approved"),
        "Fairness": page.get_by_text("events check out"),
    }
    for tab, content in shows.items():
        button(page, tab).click()
        expect(content).to_be_visible()
        check(page, f"the replay's {tab}")
    check_dialog(check, page, "Link here")
    assert not check.findings, "\n".join(check.findings)


def test_the_guided_rounds(visit, check, north):
    page = visit("/", north, phone=True)
    for title in "Nertz", "Contract Rummy":
        page.goto("/")
        button(area(page, title), "Learn it in a guided round").tap()
        expect(button(page, "Next")).to_be_visible()
        check(page, f"the guide to {title}")
    assert not check.findings, "\n".join(check.findings)
