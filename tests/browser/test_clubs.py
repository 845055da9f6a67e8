"""A club's life in the browser: making it, joining it, and meeting at its tables."""

import re

import segno
from playwright.sync_api import expect

from tests.browser.pages import button
from tests.browser.test_accessibility import check  # noqa: F401 (a fixture)
from tests.support.client import id_of
from tests.support.clubs import club_of, club_table, member_ids
from tests.support.positions import GOING_OUT, go_out

_QR = "async (texts) => texts.map((await import('/static/ui/qr.js')).qrGrid)"
_FULL_VERSIONS = (17, 32, 53, 78, 106, 134, 154, 192, 230, 271, 321, 367, 425, 458, 520)


def test_a_newcomer_joins_by_a_link_and_sits_at_a_table_with_the_house_rules(visit, north, check):  # noqa: F811
    owner = visit("/", north, phone=True)
    button(owner, "New club").tap()
    owner.get_by_label("Name of the club").fill("<b>Thursday</b>")
    button(owner, "Make the club").tap()
    expect(owner.get_by_role("heading", level=1)).to_contain_text("<b>Thursday</b>")

    button(owner.get_by_role("group", name="Contract Rummy"), "Change").tap()
    owner.get_by_role("radio", name="Liverpool").check()
    owner.get_by_label("Pace").select_option("relaxed")
    button(owner, "Save").tap()
    expect(owner.get_by_role("region", name="House rules")).to_contain_text("Liverpool rules")
    [club] = north.get("/v1/players/me/clubs")["clubs"]
    pace = {"turn_seconds": 600, "buy_seconds": 60, "break_seconds": 300, "undo_seconds": 300}
    assert club["options"] == {"rummy": {"preset": "liverpool", **pace}}

    button(owner, "Invite").tap()
    expect(owner.get_by_role("img", name="The link as a QR code")).to_be_visible()
    link = owner.get_by_label("Link to join").input_value()
    check(owner, "the club's link")
    owner.keyboard.press("Escape")
    button(owner, "New table of Contract Rummy").tap()
    expect(owner.get_by_role("link", name="<b>Thursday</b>")).to_be_visible()

    guest = visit(link, phone=True)
    button(guest, "Join the club").tap()
    guest.get_by_label("Your name").fill("West")
    button(guest, "Continue").tap()
    guest.get_by_role("list", name="Open tables").get_by_role("link", name="Liverpool").tap()
    button(guest, "Sit down").tap()
    expect(owner.get_by_role("list", name="Seats")).to_contain_text("West")
    options = north.get(f"/v1/games/{id_of(owner.url)}")["options"]
    assert (options["turn_seconds"], options["shuffle"]) == (600, "by_round")
    assert check.findings == []


def test_the_page_shows_past_games_and_its_owner_manages_members(visit, north, east, south, check):  # noqa: F811
    club = club_of(north, east, south)
    game = club_table(north, club, options={"rounds": 1}, position=GOING_OUT)
    east.post(f"{game}/seats")
    north.post(f"{game}/start")
    go_out(north, game)
    old_link = f"{club}#invite={north.get(club)['invite']}"

    page = visit(club, north)
    past = page.get_by_role("list", name="Finished games")
    expect(past).to_contain_text("North won against East")
    expect(past.get_by_role("link", name="Replay")).to_have_attribute("href", f"{game[3:]}/replay")
    expect(page.get_by_role("region", name="Standings")).to_contain_text("has been finished here")
    check(page, "a club")
    button(page, "Manage South").click()
    button(page, "Remove from the club").click()
    button(page, "Manage East").click()
    button(page, "Make owner").click()
    button(page, "Leave the club").click()
    button(page, "Leave").click()
    expect(button(page, "New club")).to_be_visible()
    assert member_ids(east, club) == [east.id]

    page.goto(old_link[3:])
    button(page, "Join the club").click()
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text("was replaced")
    assert check.findings == []


def test_an_invitation_calls_a_member_from_another_page(visit, north, east):
    club_of(north, east)
    game = north.make_table("rummy", {"open": False})
    host, member = visit(game, north), visit("/", east)
    button(host, "Invite club members").click()
    button(host, "Invite East").click()

    expect(member.get_by_role("region", name="Another table")).to_contain_text(
        re.compile("North.* invites you")
    )
    button(member, "Go there").click()
    expect(button(member, "Sit down")).to_be_visible()
    button(member, "Decline").click()
    expect(button(member, "Sit down")).to_have_count(0)
    assert north.events(game)[-1]["reason"] == "declined"


def test_qr_codes_of_every_size_are_those_of_another_encoder(visit):
    """Each fills its version, since encoders differ in how they pad."""
    texts = [("https://cards.example/é?" * 30).encode()[:n].decode() for n in _FULL_VERSIONS]
    expected = [
        segno.make_qr(text, "L", mode="byte", encoding="utf-8", mask=0, boost_error=False)
        for text in texts
    ]
    drawn = visit("/healthz").evaluate(_QR, [*texts, "x" * 521])
    assert drawn == [*([list(map(bool, row)) for row in each.matrix] for each in expected), None]
