"""A review in the replay viewer, from asking for it to trying its move."""

import re

from playwright.sync_api import expect

from tests.browser.coaching import follow_the_arrow, plain, ringed, sentence
from tests.browser.pages import area, button, fits_the_screen, give_name, status
from tests.browser.rummy import resize
from tests.browser.test_accessibility import check  # noqa: F401 (a fixture)
from tests.support.commands import Operator
from tests.support.positions import ACE_AND_OUT, GOING_OUT, finish_nertz

FAILED = {"status": "failed", "seats": [], "remarks": []}


def test_a_missed_way_out_is_marked_shown_and_tried(visit, nobody, north, east, check):  # noqa: F811
    position = GOING_OUT | {"main": ["5D", "3C", "7C"]}
    game = north.started("rummy", east, position=position, options={"rounds": 1})
    for player, card in (north, "7C"), (east, "3C"):
        player.move(game, "draw", from_="main")
        player.move(game, "discard", card=card)
    north.move(game, "draw", from_="main")
    for card in "5C", "5D":
        north.move(game, "lay_off", card=card, meld=0)

    page = visit(game, north, phone=True)
    resize(page, 360, 640)
    review = page.get_by_role("link", name="Review")
    expect(review).to_be_in_viewport(ratio=1)
    assert len({each.bounding_box()["y"] for each in (review, button(page, "Rematch"))}) == 1
    review.tap()
    strip = area(page, "Review")
    expect(strip).to_contain_text("North: 1 blunder")
    [remark] = nobody.get(f"{game}/review")["remarks"]
    expect(page.locator(".mark.remark")).to_have_attribute("title", remark["text"])

    button(strip, "List").tap()
    page.get_by_role("list", name="Remarks").get_by_role("button").tap()
    expect(strip).to_contain_text("Better: Lay off 5♣")
    assert remark["text"] in plain(strip.inner_text())
    for part in page.get_by_role("main"), strip:
        expect(part).to_be_in_viewport(ratio=1)
    assert fits_the_screen(page)
    assert ringed(page, ".ring:not(.dashed)") == ["5 of clubs"]
    check(page, "a remark")

    expect(page).to_have_url(re.compile(f"remark={remark['seq']}"))
    page.reload()
    button(strip, "Try it").tap()
    expect(sentence(page)).to_contain_text("Try this: Lay off 5♣")
    assert follow_the_arrow(page) == remark["better"]
    assert not check.findings, "\n".join(check.findings)


def test_a_failed_review_is_asked_for_again_and_a_race_waits_to_be_tried(visit, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT, options={"partners": True})
    north.move(game, "flip")
    finish_nertz(north, game)
    told = [FAILED]

    def meddle(page):
        page.route("**/review", lambda r: r.fulfill(json=told[0]) if told else r.fallback())

    page = visit(f"{game}/replay", north, phone=True, prepare=meddle)
    strip = area(page, "Review")
    expect(strip).to_contain_text("The review could not be made.")
    told[0] = FAILED | {"status": "pending"}
    button(strip, "Try again").tap()
    expect(strip).to_have_text("Reviewing the game…")
    north.post(f"{game}/review", status=202)
    told.clear()

    expect(strip).to_contain_text("North: 1 blunder")
    page.keyboard.press("n")
    button(strip, "Try it").tap()
    expect(sentence(page)).to_contain_text("Try this: Play A♠")
    button(page, "Go on").tap()
    expect(button(page, "Go on")).to_be_hidden()
    assert follow_the_arrow(page)["card"] == "AS"


def test_a_game_from_the_arena_replays_and_anyone_may_have_it_reviewed(
    visit, redis_server, tmp_path
):
    options = ("--options", '{"rounds": 1}', "--games", 2)
    Operator().run("arena", "rummy", "easy", "normal", *options, "--save", tmp_path)
    imported = Operator("--redis-url", redis_server.url).run("import", min(tmp_path.iterdir()))

    page = visit(re.search(r"/games/\w+/replay", imported.output)[0])
    expect(status(page)).to_contain_text("Round 1 is dealt")
    page.keyboard.press("End")
    expect(status(page)).to_have_text(re.compile("(easy|normal) wins|share the win"))
    button(area(page, "Review"), "Review").click()
    give_name(page, "South")
    expect(area(page, "Review")).to_contain_text("Everyone: ")
