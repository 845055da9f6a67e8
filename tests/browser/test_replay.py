import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    area,
    button,
    card,
    fits_the_screen,
    give_name,
    group,
    scores,
    status,
)
from tests.support.client import id_of
from tests.support.commands import Operator
from tests.support.positions import ACE_AND_OUT, GOING_OUT, THREE_HANDS, finish_nertz, go_out


@pytest.fixture
def game(north, east):
    """North draws, takes the draw back, and then goes out."""
    options = {"rounds": 1, "undo_seconds": 600}
    game = north.started("rummy", east, position=GOING_OUT, options=options)
    north.move(game, "draw", from_="main")
    undo = north.post(f"{game}/undos", {"reason": "<b>slipped</b>"}, status=201)
    east.post(f"{game}/undos/{undo['id']}/votes", {"approve": True})
    go_out(north, game)
    return game


def test_a_replay_steps_plays_and_links_to_a_moment(visit, game):
    page = visit(f"{game}/replay")
    expect(status(page)).to_have_text("Round 1 is dealt: 2 sets")
    expect(card(area(page, "East"), "King of diamonds")).to_be_visible()

    page.keyboard.press("ArrowRight")
    expect(status(page)).to_contain_text("North draws 7♣")
    expect(page.get_by_role("list", name="Moves", exact=True).locator("s")).to_contain_text("draws")
    page.get_by_label("Whose cards").select_option(label="As North")
    expect(card(page, "King of diamonds")).to_be_hidden()
    button(page, "Link here").click()

    page = visit(page.get_by_label("Link to this moment").input_value(), phone=True)
    expect(card(group(page, "Your hand"), "7 of clubs")).to_be_visible()
    page.get_by_label("Speed").select_option("16")
    button(page, "Play").tap()
    expect(status(page)).to_have_text("North wins")
    button(page, "Undos").tap()
    button(page, "Go to this moment").tap()
    expect(page.get_by_role("main")).to_be_in_viewport(ratio=1)
    expect(status(page)).to_contain_text("North asks for an undo")


def test_a_replay_shows_its_scores_undos_and_proof_and_can_be_played_from(visit, nobody, game):
    page = visit(f"{game}/replay")

    button(page, "Scores").click()
    assert scores(page) == ["North 0 0", "East 20 20"]
    expect(page.get_by_role("img", name="Totals").locator("polyline")).to_have_count(2)

    button(page, "Undos").click()
    for fact in "<b>slipped</b>", "East approved", "North had seen 7♣":
        expect(page.get_by_role("list", name="Undo requests")).to_contain_text(fact)

    button(page, "Fairness").click()
    audit = nobody.get(f"{game}/audit")
    expect(page.get_by_text(f"All {audit['seq']} events check out")).to_be_visible()
    expect(page.get_by_text("✓ This browser hashed the seed")).to_be_visible()
    expect(page.get_by_text(audit["final_hash"])).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert json.loads(download.value.path().read_text()) == nobody.get(f"{game}/export")

    button(page, "Play from here").click()
    give_name(page, "South")
    button(page, "+ easy bot").click()
    button(page, "Start the game").click()
    expect(card(group(page, "Your hand"), "5 of clubs")).to_be_visible()


def test_a_whole_game_of_bots_replays_round_by_round(visit, north):
    options = {"rounds": 2, "break_seconds": 0}
    game = north.started("rummy", bots=3, sit=False, options=options)
    north.until_ended(game)
    page = visit(f"{game}/replay")

    page.get_by_title("Round 2", exact=True).click()
    expect(status(page)).to_contain_text("Round 2 is dealt")
    page.keyboard.press("ArrowLeft")
    expect(status(page)).to_contain_text("Round 1 ends")
    page.keyboard.press("End")
    expect(status(page)).to_have_text(re.compile("wins|share the win"))


def test_an_undo_names_those_who_held_the_seats_then(visit, north, east, south):
    game = north.started("rummy", east, south, position=THREE_HANDS, options={"undo_seconds": 600})
    north.move(game, "draw", from_="discard")
    undo = north.post(f"{game}/undos", {}, status=201)
    east.post(f"{game}/undos/{undo['id']}/votes", {"approve": True})
    south.delete(f"{game}/seats/2")
    stand_in = east.get(game)["seats"][2]["players"][0]["label"]
    north.post(f"{game}/pause")
    for seat, player in enumerate([north, east]):
        player.delete(f"{game}/seats/{seat}")
    page = visit(f"{game}/replay")

    button(page, "Undos").click()

    requests = page.get_by_role("list", name="Undo requests")
    for fact in "North applied", "East approved", f"{stand_in} approved automatically":
        expect(requests).to_contain_text(fact)
    eyes = page.get_by_label("Whose cards").get_by_role("option")
    expect(eyes).to_have_text(["All cards", "As North", "As East", "As South"])
    # The game was abandoned, so its round has no score, and is over all the same.
    expect(button(page, "Play from here")).to_be_enabled()


def test_a_fork_keeps_its_rounds_numbers_and_says_which_cannot_be_played_from(visit, north, east):
    original = north.started("rummy", east, position=GOING_OUT | {"round": 4})
    dealt = north.get(original)["seq"]
    go_out(north, original)
    game = "/v1/games/" + north.post(f"{original}/forks", {"at": dealt}, status=201)["id"]
    east.post(f"{game}/seats", {"invite": north.get(game)["invite"]})
    north.post(f"{game}/start")
    go_out(north, game)
    for player in north, east:
        player.move(game, "ready")
    page = visit(f"{game}/replay", north, phone=True)

    expect(page.get_by_role("heading", level=1)).to_contain_text("Round 4")
    expect(button(page, "Play from here")).to_be_enabled()
    button(page, "Scores").tap()
    expect(page.get_by_role("img", name="Totals").locator(".round")).to_have_text(["4"])

    button(page, "Round forward").tap()
    expect(button(page, "Play from here")).to_be_disabled()
    expect(button(page, "Play from here")).to_have_accessible_description(re.compile("^Round 5"))
    expect(page.get_by_text("Round 5 is still being played")).to_be_visible()


def test_the_keys_work_after_a_click_on_any_control(visit, game):
    page = visit(f"{game}/replay")
    speed, timeline = page.get_by_label("Speed"), page.get_by_label("Timeline")

    for control in speed, page.get_by_label("Whose cards"):
        control.click()
        page.keyboard.press("Escape")
        page.keyboard.press("End")
        expect(status(page)).to_have_text("North wins")
        page.keyboard.press("Home")
        expect(timeline).to_have_value("0")
    expect(speed).to_have_value("1")

    page.get_by_role("button", name="Round 1 is dealt").click()
    page.keyboard.press("Space")
    expect(timeline).not_to_have_value("0")
    page.keyboard.press("Home")

    timeline.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    expect(speed).to_have_value("16")
    expect(timeline).to_have_value("0")


def test_the_viewer_waits_out_a_cut_in_the_network(visit, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    for _ in range(3):
        north.move(game, "flip")
    finish_nertz(north, game)
    page = visit(f"{game}/replay")
    expect(status(page)).to_contain_text("dealt")

    page.context.set_offline(True)
    page.get_by_label("Whose cards").select_option(label="As East")
    button(page, "Play").click()
    button(page, "Fairness").click()
    expect(status(page)).to_have_text("Waiting for the server…")
    # More failures than one request's own retries cover.
    for _ in range(5):
        page.wait_for_event("requestfailed", lambda request: "/audit" in request.url)
    page.context.set_offline(False)

    expect(status(page)).to_have_text("North wins")
    expect(page.get_by_text("events check out")).to_be_visible()


def test_the_viewer_fits_phones_with_controls_of_44_pixels(visit, game):
    page = visit(f"{game}/replay", phone=True)
    expect(status(page)).to_contain_text("dealt")
    too_small = """(controls) => controls.filter((each) => {
      const { width, height } = each.getBoundingClientRect();
      return Math.min(width, height) < 44;
    }).map((each) => each.outerHTML)"""

    for width, height in (360, 640), (390, 664), (844, 390), (1366, 650):
        page.set_viewport_size({"width": width, "height": height})
        for part in page.get_by_role("main"), area(page, "Playback"), button(page, "Fairness"):
            expect(part).to_be_in_viewport(ratio=1)
        assert page.locator("a, button, input, select").evaluate_all(too_small) == []
        assert page.get_by_role("main").bounding_box()["height"] > height * 0.66
        assert fits_the_screen(page)


def test_a_replay_says_that_its_game_was_closed_and_imported(visit, north, east, redis_server):
    operator, game = Operator("--redis-url", redis_server.url), north.started("rummy", east)
    operator.run("admin", "close", id_of(game), "--yes")
    line = operator.run("export", "--game", id_of(game)).stdout
    operator.run("admin", "delete", id_of(game), "--yes")
    operator.run("import", "-", piped=line)

    page = visit(game, phone=True)
    expect(page.get_by_role("heading", name="operator closed this game")).to_be_visible()
    expect(page.get_by_text("Imported from a file")).to_be_visible()
    page.get_by_role("link", name="Watch the replay").tap()
    expect(page.get_by_text("Imported replay")).to_be_in_viewport()
    expect(page.get_by_text("This server did not see it played")).to_be_visible()
