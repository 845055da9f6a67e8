"""A player hears of their other games, wherever they are in the app."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import area, button
from tests.browser.test_accessibility import check  # noqa: F401 - a fixture
from tests.browser.traffic import without_sockets
from tests.support.positions import GOING_OUT, TWO_HANDS, go_out

# Headless Chromium denies all notifications, so this stands in for the browser's side of them.
NOTIFICATIONS = """
window.asked = 0;
window.notified = [];
window.Notification = class {
  static get permission() { return localStorage.allowed ?? "default"; }
  static async requestPermission() { asked += 1; return (localStorage.allowed = "granted"); }
  constructor(text, {tag}) { notified.push([text, tag]); }
  close() {}
};"""


def play_a_turn(player, game):
    player.move(game, "draw", from_="main")
    player.move(game, "discard", card="9S")


@pytest.mark.parametrize("prepare", [None, without_sockets], ids=["socket", "http"])
def test_a_turn_shows_in_every_tab_and_as_a_notification_once_that_is_asked_for(
    visit, north, east, prepare
):
    game = north.started("rummy", east, position=TWO_HANDS)
    other = north.started("rummy", east, position=TWO_HANDS)
    home = visit("/healthz", east, prepare=prepare)
    home.context.add_init_script(NOTIFICATIONS)
    home.goto("/")
    switch = button(home, "Notify me of my turn")
    expect(switch).to_be_visible()
    assert home.evaluate("asked") == 0
    switch.click()
    expect(button(home, "Stop notifying me")).to_be_visible()
    table = home.context.new_page()
    with table.expect_response("**/v1/players/me/games?waiting=true"):
        table.goto(other.removeprefix("/v1"))
    expect(table).to_have_title("Contract Rummy · cardtable")

    play_a_turn(north, game)
    expect(table).to_have_title("● Your turn in another game · Contract Rummy · cardtable")
    expect(home).to_have_title("● Your turn · cardtable")
    first = home.get_by_role("list", name="My games").get_by_role("link").first
    expect(first).to_contain_text("Your turn")
    expect(first).to_have_attribute("href", game.removeprefix("/v1"))

    play_a_turn(north, other)
    expect(table).to_have_title("● Your turn · Contract Rummy · cardtable")
    expect(home).to_have_title("● Your turn in 2 games · cardtable")
    assert home.evaluate("notified") == [["Your turn in Rummy", game.rpartition("/")[2]]]


def test_a_rematch_follows_a_player_from_page_to_page(visit, check, north, east):  # noqa: F811
    options = {"rounds": 1, "open": False}
    game = north.started("rummy", east, position=GOING_OUT, options=options)
    go_out(north, game)
    elsewhere = east.started("rummy", north)
    page = visit("/", east, phone=True)
    page.set_viewport_size({"width": 360, "height": 640})
    lobby = north.post(f"{game}/rematch")["id"]
    bar = area(page, "Another table")
    expect(bar).to_contain_text("wants a Rummy rematch")

    page.goto(elsewhere.removeprefix("/v1"))
    expect(bar).to_contain_text("North")
    check(page, "the bar for a rematch")
    assert check.findings == []
    button(bar, "Join").click()
    page.wait_for_url(f"**/games/{lobby}")
    assert east.get(f"/v1/games/{lobby}")["you"] == 1
    expect(bar).to_be_hidden()
