"""Keeping someone out, claiming the host's role, and what a player is told before sitting down."""

import re

from playwright.sync_api import expect

from tests.browser.pages import button, from_menu, give_name, toast
from tests.support.positions import THREE_HANDS


def test_remove_and_keep_out(visit, north, east):
    game = north.make_table("rummy")
    old = east.post(f"{game}/seats")["invite"]
    host, guest = visit(game, north, phone=True), visit(f"{game}#invite={old}", east)
    button(host, "Remove East").click()
    button(host, "Remove and keep out").click()
    expect(host.get_by_label("Invite link")).to_have_value(re.compile(f"#invite=(?!{old})"))
    button(guest, "Sit down").click()
    expect(toast(guest)).to_contain_text("newest invite link")
    assert len(north.get(game)["seats"]) == 1


def test_a_claim_is_shown_to_the_host_who_answers_it(visit, north, east, south):
    game = north.started("rummy", east, south, position=THREE_HANDS)
    north.post(f"{game}/pause")
    host, player = visit(game, north, phone=True), visit(game, east, phone=True)
    button(player, "The host has gone").click()
    button(player, "Claim the role").click()
    expect(player.get_by_text("East becomes host unless the host answers")).to_be_visible()
    button(host, "I am here").click()
    expect(toast(player)).to_contain_text("The host is here")
    assert north.get(game)["host_claim"] is None


def test_names_that_look_alike_are_told_apart_in_the_lobby_at_the_table_and_in_lists(visit, nobody):
    sam, other = nobody.player("Sam"), nobody.player("S\u0430m")
    game = sam.make_table("rummy")
    other.post(f"{game}/seats")
    page = visit(game, sam)
    expect(page.get_by_role("list", name="Seats")).to_contain_text("S\u0430m (2)")
    button(page, "Start the game").click()
    expect(page.locator(".board")).to_contain_text("S\u0430m (2)")
    other.delete(f"{game}/seats/1")
    expect(toast(page)).to_contain_text("S\u0430m (2) leaves")
    expect(visit("/", other).get_by_role("list", name="My games")).to_contain_text("You left.")


def test_whoever_joins_is_warned_that_the_host_can_see_hands(visit, north):
    for hands, warnings in (("all", 1), ("own", 0)):
        options = {"broadcast_seconds": 30, "broadcast_hands": hands}
        page = visit(north.make_table("rummy", options), phone=True)
        expect(button(page, "Sit down")).to_be_visible()
        expect(page.get_by_text("The host can see every hand")).to_have_count(warnings)
    game = north.started("rummy", bots=1, options=options | {"broadcast_hands": "all"})
    page = visit(f"{game}#invite={north.get(game)['invite']}", phone=True)
    expect(page.get_by_text("The host can see every hand")).to_be_visible()


def test_the_form_sets_a_pace_as_a_whole_and_chooses_the_fair_options(visit, nobody):
    page = visit("/", phone=True)
    button(page.get_by_role("region", name="Contract Rummy"), "Make a table").click()
    page.get_by_label("Pace").select_option("daily")
    button(page, "Open the table").click()
    give_name(page, "North")
    page.wait_for_url(re.compile("/games/"))
    game = "/v1/games/" + page.url.rpartition("/")[2]
    wanted = {"turn_seconds": 86_400, "buy_seconds": 43_200, "undo_seconds": 86_400}
    wanted |= {"latecomers": "between_rounds", "shuffle": "by_round", "broadcast_hands": "own"}
    assert nobody.get(game)["options"].items() >= wanted.items()

    from_menu(page, "Close the table")
    button(page.get_by_role("dialog"), "Close the table").click()
    expect(page.get_by_text("The host closed this table")).to_be_visible()
