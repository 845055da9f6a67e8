"""A club's standings, and the way to a player's record."""

from contextlib import closing
from datetime import UTC, datetime

from playwright.sync_api import expect

from service.app.results import counting
from service.store.database import Database
from service.store.store import Store
from tests.browser.pages import area, button
from tests.browser.test_accessibility import check  # noqa: F401 - a fixture
from tests.support.client import id_of
from tests.support.clubs import club_of
from tests.support.results import QUICK_NERTZ, result


def test_standings_for_any_dates_lead_to_a_record(visit, check, redis_server, north, nobody):  # noqa: F811
    other = nobody.player("<b>Wwwwwwwwwwwwwwwwww")
    club = club_of(north, other)
    evening = [(north.id, "lost", 120), (other.id, "won", 35)]
    today = [(north.id, "won", 10), (other.id, "left", 205)]
    now = datetime.now(UTC).isoformat()
    games = [("2024-03-01T03:00Z", evening), (now, today), (now, today)]
    with closing(Database(redis_server.url)) as database:
        counting.count(Store(database), [result(id_of(club), at, *each) for at, each in games])

    page = visit(club, north, phone=True, timezone_id="America/Chicago")
    page.set_viewport_size({"width": 360, "height": 640})
    panel = area(page, "Standings")
    first = panel.locator("tbody tr").first.locator("th, td")
    expect(first).to_have_text(["1 North", "2", "3", "0", "46.7"])
    expect(panel.get_by_label("Game", exact=True)).to_have_value("rummy")
    expect(panel.get_by_role("img", name="North won 2 of 3 games")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    check(page, "the standings")

    panel.get_by_label("From").fill("2024-03-01")
    panel.get_by_label("To", exact=True).fill("2024-02-29")
    expect(panel.get_by_role("status")).to_have_text("The last day is before the first.")
    panel.get_by_label("From").fill("2024-02-29")
    expect(first).to_have_text(["1 <b>Wwwwwwwwwwwwwwwwww", "1", "1", "0", "35"])
    with page.expect_download() as saved:
        button(panel, "Download CSV").click()
    assert saved.value.suggested_filename == "standings-rummy-from-2024-02-29-to-2024-02-29.csv"
    assert saved.value.path().read_text("utf-8-sig").endswith(f"{north.id},North,1,0,0,120.0\n")
    panel.get_by_label("Dates").select_option("Last 7 days")
    expect(first).to_have_text(["1 North", "2", "2", "0", "10"])
    expect(panel.get_by_label("From")).not_to_have_value("2024-02-29")
    panel.get_by_label("Game", exact=True).select_option("nertz")
    expect(panel.get_by_role("status")).to_contain_text("No game of Nertz")
    panel.get_by_label("Game", exact=True).select_option("rummy")

    panel.get_by_role("link", name="North").click()
    record = page.get_by_role("row", name="Contract Rummy").get_by_role("cell")
    expect(record).to_have_text(["3", "2", "67%", "0"])
    check(page, "a record")
    assert not check.findings, "\n".join(check.findings)


def test_a_finished_table_leads_to_its_players_records(visit, north, east):
    game = north.started("nertz", east, bots=3, options=QUICK_NERTZ)
    page = visit(game, north, phone=True)
    page.get_by_role("link", name="East").click()
    expect(page.get_by_role("heading")).to_have_text("East")
    page.goto("/players/nobody")
    expect(page.get_by_role("heading")).to_have_text("No such player")
