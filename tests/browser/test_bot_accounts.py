"""Inviting a bot account, and knowing it for one."""

from playwright.sync_api import expect

from tests.browser.pages import area, button, fits_the_screen
from tests.browser.rummy import resize
from tests.browser.test_accessibility import check  # noqa: F401 (a fixture)

NAME = "<b>Counter</b>"


def test_a_host_invites_a_bot_account_which_is_marked_everywhere(visit, nobody, north, check):  # noqa: F811
    bot, namesake = (nobody.player(NAME, plays=["rummy"]) for _ in range(2))
    racer = nobody.player("Only races", plays=["nertz"])
    nobody.player("Never came", plays=["rummy"])
    game = north.make_table("rummy")
    for each in bot, namesake, racer:
        each.get("/v1/players/me/notices")
    page = visit(game, north, phone=True)
    resize(page, 360, 640)

    online = area(page, "Bot accounts that are online")
    invite = button(online, f"Invite {NAME} #{bot.id[:4]}")
    expect(invite).to_contain_text(NAME)
    for absent in "Only races", "Never came":
        expect(online).not_to_contain_text(absent)
    assert fits_the_screen(page)
    check(page, "the lobby")

    invite.tap()
    button(page, f"Withdraw the invitation to {NAME}").tap()
    expect(invite).to_be_visible()
    assert north.get(game)["invitations"] == []
    invite.tap()
    expect(invite).to_be_hidden()
    bot.post(f"{game}/seats")
    expect(page.get_by_role("listitem").filter(has_text="bot account")).to_contain_text(NAME)

    button(page, "Start the game").tap()
    mark = page.get_by_role("img", name="bot account")
    expect(page.locator(".nameplate").filter(has=mark)).to_have_text(NAME)
    dot = page.locator(".nameplate .presence")
    expect(dot).to_have_attribute("aria-label", "offline")
    bot.get(game)
    expect(dot).to_have_attribute("aria-label", "online")
    page.goto(f"/players/{bot.id}")
    expect(page.get_by_role("heading").filter(has=mark)).to_have_text(NAME)
    assert not check.findings, "\n".join(check.findings)
