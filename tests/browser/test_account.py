"""The account page, the recovery code and the rule on sign-up, as a player meets them."""

import re

from playwright.sync_api import expect

from tests.browser.pages import button, give_name
from tests.browser.test_accessibility import check as check  # noqa: PLC0414 - a fixture
from tests.support import processes
from tests.support.inprocess import Node
from tests.support.positions import GOING_OUT, go_out

ME = "/v1/players/me"


def enter(page, label, text):
    page.get_by_role("dialog").get_by_label(label).fill(text)
    page.keyboard.press("Enter")


def test_a_code_from_the_first_game_signs_in_another_phone(visit, north, east, check):
    game = north.started("rummy", east, options={"rounds": 1}, position=GOING_OUT)
    go_out(north, game)
    old = visit(game, north, phone=True)
    button(old, "Get a recovery code").click()
    code = old.locator(".recovery-sheet code").inner_text()
    check(old, "the code")
    old.keyboard.press("Escape")
    old.goto("/account")
    button(old, "Show it, to save it").click()
    expect(old.get_by_text(code)).to_be_visible()
    button(old, "I have saved it").click()
    expect(button(old, "Show it, to save it")).to_have_count(0)

    new = visit("/", phone=True)
    button(new, "Sign in").click()
    enter(new, "Recovery code", code[:-1])
    expect(new.get_by_role("dialog")).to_contain_text("This recovery code is wrong")
    enter(new, "Recovery code", code.upper())
    expect(new.get_by_role("link", name="North", exact=True)).to_be_visible()
    old.goto("/account")
    expect(old.get_by_text("no longer signed in as North")).to_be_visible()
    assert check.findings == []


def test_the_account_page_renames_signs_devices_out_and_erases(visit, north, check):
    page = visit("/", north, phone=True)
    page.get_by_role("link", name="North", exact=True).click()
    button(page, "Change name").click()
    give_name(page, "<b>N</b>")
    expect(page.get_by_role("heading", name="<b>N</b>")).to_be_visible()
    button(page, "Add a device").click()
    enter(page, "What to call it", "Tablet")
    expect(page.get_by_label("Link for your other device")).to_have_value(re.compile("/#token="))
    page.keyboard.press("Escape")
    button(page, "Sign out Tablet").click()
    button(page.get_by_role("dialog"), "Sign out").click()
    expect(page.get_by_role("listitem")).to_have_count(1)
    assert len(north.get(f"{ME}/tokens")["tokens"]) == 1
    check(page, "the account page")

    lobby = north.make_table("nertz")
    button(page, "Erase my account").click()
    button(page, "Erase for good").click()
    expect(page.get_by_role("dialog")).to_contain_text("You still sit at or host a table")
    north.delete(lobby)
    button(page, "Erase for good").click()
    expect(button(page, "Sign in")).to_be_visible()
    north.get(ME, 401)
    assert check.findings == []


def test_a_suspended_player_is_told_so_and_keeps_their_token(visit, north, redis_server):
    accounts = Node(redis_server.url).service.accounts
    page = visit(north.make_table("nertz"), north)
    expect(page.get_by_label("Invite link")).to_be_visible()
    accounts.suspend(north.id)
    expect(page.get_by_role("heading", name="Account suspended")).to_be_visible(timeout=20_000)
    accounts.unsuspend(north.id)
    button(page, "Try again").click()
    expect(page.get_by_label("Invite link")).to_have_value(re.compile("#invite="))


def test_the_printed_sign_up_code_travels_in_invite_links(visit, redis_server, server):
    with processes.api(redis_server.url, "--sign-up", "code") as node:
        code, link = node.expect(r"takes the code (\S+), which this link has: (\S+)").groups()
        assert Node(redis_server.url).service.store.accounts.sign_up_code("another") == code
        host = visit(link, base=node.url)
        button(host, "Make a table").first.click()
        host.get_by_role("dialog").locator("button.primary").click()
        give_name(host, "North")
        invite = host.get_by_label("Invite link").input_value()
        assert invite.endswith(f"&sign-up={code}")

        guest = visit(invite.partition("&")[0], base=node.url)
        button(guest, "Sit down").first.click()
        guest.get_by_label("Sign-up code").fill("a guess")
        give_name(guest, "East")
        expect(guest.get_by_role("dialog")).to_contain_text("That sign-up code is wrong")
        enter(guest, "Sign-up code", code.upper())
        expect(host.get_by_text("East", exact=True)).to_be_visible()
