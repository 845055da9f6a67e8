import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import area, button, card, give_name, group, scores, status
from tests.support.positions import GOING_OUT, go_out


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
    button(page, "Undo, applied").tap()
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

    button(page, "Round 2").click()
    expect(status(page)).to_contain_text("Round 2 is dealt")
    page.keyboard.press("ArrowLeft")
    expect(status(page)).to_contain_text("Round 1 ends")
    page.keyboard.press("End")
    expect(status(page)).to_have_text(re.compile("wins|share the win"))
