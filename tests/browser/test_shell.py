"""What surrounds every board: the connection, undo, results, rematches, broadcasts and the form."""

import re

from playwright.sync_api import expect

from tests.browser.pages import area, button, from_menu, give_name, status, unfold
from tests.browser.traffic import soon, without_sockets
from tests.support.positions import ACE_AND_OUT, GOING_OUT, THREE_HANDS, finish_nertz, go_out

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
}"""


def types(player, game):
    return [event["type"] for event in player.events(game)]


def test_moves_made_offline_are_dropped_and_the_page_says_so(visit, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    page = visit(game, north, phone=True)
    stock, offline = page.get_by_role("button", name="Flip the stock"), page.locator(".notice")
    expect(stock).to_be_visible()
    page.context.set_offline(True)
    expect(offline).to_contain_text("offline")
    for _ in range(3):
        page.keyboard.press("Space")
    page.context.set_offline(False)
    expect(offline).to_have_count(0)
    with page.moves.making():
        stock.tap()
    assert types(north, game).count("flipped") == 1


def test_hidden_tabs_let_go_of_their_streams(visit, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    first = visit(game, north, prepare=without_sockets)
    page = first
    # A browser has six connections to a site, so a seventh tab could not even load.
    for _ in range(6):
        expect(status(page)).to_be_visible()
        page.evaluate(HIDE, True)
        page = first.context.new_page()
        page.goto(first.url)
    finish_nertz(north, game)
    expect(status(page)).to_have_text("North wins")
    first.evaluate(HIDE, False)
    expect(status(first)).to_have_text("North wins")


def test_bots_wait_while_the_rules_are_read_and_race_at_a_kinder_pace(visit, north, east):
    page = visit("/", north)
    button(area(page, "Nertz"), "Play against bots").click()
    button(page, "I know it").click()
    page.wait_for_url(re.compile("/games/"))
    game = "/v1/games/" + page.url.rpartition("/")[2]
    assert north.get(game)["seats"][1]["players"][0]["delay_ms"] == 3500
    button(page, "Rules").click()
    soon(page, lambda: north.get(game)["paused"])
    page.keyboard.press("Escape")
    soon(page, lambda: not north.get(game)["paused"])

    with_people = north.started("nertz", east)
    page.goto(with_people.removeprefix("/v1"))
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert "paused" not in types(north, with_people)

    page.goto("/")
    button(area(page, "Nertz"), "Play against bots").click()
    page.wait_for_url(re.compile("/games/"))


def test_an_undo_goes_past_automatic_moves_and_says_what_it_takes_back(visit, north, east, south):
    game = north.started("rummy", east, south, position=THREE_HANDS, options={"undo_seconds": 600})
    north.move(game, "draw", from_="discard")
    before = north.get(game)["seq"]
    north.move(game, "discard", card="9S")
    east.move(game, "draw", from_="discard")
    east.move(game, "discard", card="KD")
    passed = north.move(game, "pass", card="KD")["command"]
    asker, voter = visit(game, north), visit(game, east, phone=True)
    asker.evaluate("c => localStorage.setItem('cardtable.automatic', JSON.stringify([c]))", passed)
    expect(asker.get_by_text("East discards").first).to_be_attached()

    button(asker, "Undo").click()
    button(asker, "Ask for an undo").click()

    moves = voter.get_by_role("list", name="Moves that would be taken back").get_by_role("listitem")
    expect(moves).to_contain_text(["North discards 9♠", "East takes 9♠", "East discards K♦"])
    assert north.get(game)["undo"]["to_seq"] == before


def test_results_take_no_tap_before_they_show_and_keep_the_total_in_sight(visit, north, east):
    options = {"rounds": 7}
    game = north.started("rummy", east, position=GOING_OUT | {"round": 5}, options=options)
    page = visit(game, north, phone=True, motion=True)
    expect(status(page)).to_have_text("Your turn")
    go_out(north, game)
    sheet = page.get_by_role("table", name="Score sheet")
    expect(sheet.get_by_role("columnheader")).to_have_text(["Round", "5", "Total"])
    expect(page.get_by_role("list", name="This round")).to_contain_text("East20")

    assert not page.evaluate(
        """() => {
          const panel = document.querySelector(".results");
          panel.style.animation = "none";
          panel.offsetWidth;
          panel.style.animation = "";
          const {x, y, width, height} = panel.querySelector(".primary").getBoundingClientRect();
          return panel.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )
    sheet.locator("tr").evaluate_all(
        "rows => rows.forEach(row => { for (let n = 0; n < 30; n++) row.insertCell(1).append(88) })"
    )
    expect(sheet.get_by_role("columnheader", name="Total")).to_be_in_viewport(ratio=0.99)


def test_a_rematch_waits_and_whoever_comes_late_still_gets_their_seat(visit, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    finish_nertz(north, game)
    first, second = visit(game, north), visit(game, east, phone=True)
    button(first, "Rematch").click()
    expect(first.get_by_role("list", name="Seats")).to_contain_text("Waiting for East")
    button(first, "Start the game").click()
    button(first.get_by_role("dialog", name="Start without East?"), "Start now").click()
    expect(first.locator(".board")).to_be_visible()

    second.get_by_role("button", name=re.compile("ematch")).click()
    second.wait_for_url(first.url)
    assert east.get("/v1/games/" + first.url.rpartition("/")[2])["you"] == 1


def test_a_host_is_asked_before_leaving_and_each_link_says_what_it_gives(visit, north):
    game = north.make_table("rummy", {"open": False})
    page = visit(game, north, phone=True)
    expect(page.get_by_text("Anyone with this link can sit down")).to_be_visible()
    for item, gives in [
        ("Link to watch", "They see no hand, and cannot sit down"),
        ("Link to be me on another device", "can be you"),
    ]:
        from_menu(page, item)
        expect(page.get_by_role("dialog", name=item[:13])).to_contain_text(gives)
        page.keyboard.press("Escape")
    button(page, "Leave").tap()
    expect(page.get_by_role("dialog")).to_contain_text("the table closes")
    button(page, "Cancel").tap()
    assert north.get(game)["status"] == "lobby"


def test_the_form_speaks_plainly_and_shows_a_fault_in_its_place(visit, north):
    page = visit("/", north, phone=True)
    button(area(page, "Contract Rummy"), "Make a table").tap()
    expect(page.locator("[name=jokers]")).to_have_attribute("placeholder", "Two a deck")
    unfold(page, "The table")
    page.locator("[name=max_seats]").fill("8")
    button(page, "Open the table").tap()
    field = page.locator(".field", has=page.locator("[name=max_seats]"))
    expect(field).to_contain_text("With these options Contract Rummy has 2 to 6 seats.")
    assert not re.search(r"\w_\w", page.get_by_role("dialog").inner_text())


def test_a_broadcast_plays_at_its_own_pace_to_the_end_with_true_clocks(visit, north, east):
    options = {"broadcast_seconds": 3600, "turn_seconds": 600, "rounds": 1}
    game = north.started("rummy", east, position=GOING_OUT, options=options)
    key = north.post(f"{game}/tickets", {"broadcast": True}, 201)["ticket"]
    page = visit(f"{game}#key={key}", phone=True)
    expect(page.get_by_text("begins shortly")).to_be_visible()
    page.wait_for_timeout(1500)
    page.evaluate(
        """() => new MutationObserver(() => {
          const clock = document.querySelector(".bar time-left")?.getAttribute("until");
          if (clock) window.left ??= (Date.parse(clock) - Date.now()) / 1000;
        }).observe(document.body, {subtree: true, childList: true})"""
    )
    go_out(north, game)

    expect(status(page)).to_have_text("North wins")
    assert 599 < page.evaluate("window.left") < 601
    heading = page.get_by_role("heading", level=1)
    expect(heading).to_have_text("Broadcast, 1 hour late")
    assert heading.evaluate("h => h.scrollWidth <= h.clientWidth")

    page.goto(f"{game.removeprefix('/v1')}#key={key[:-1]}x")
    expect(page.get_by_role("heading", name="This broadcast is over")).to_be_visible()


def test_the_screen_stays_awake_in_a_round_and_sound_and_colours_are_a_choice(visit, nobody):
    north = nobody.player()
    game = north.started("nertz", nobody.player("East"), position=ACE_AND_OUT)
    page = visit("/", north)
    page.add_init_script(
        """window.locks = 0; window.notes = 0;
        navigator.wakeLock.request = async () => (locks++, {release: () => locks--});
        OscillatorNode.prototype.start = () => notes++;
        OscillatorNode.prototype.stop = () => {};"""
    )
    page.goto(game.removeprefix("/v1"))
    page.wait_for_function("() => locks === 1")
    with page.moves.making():
        page.keyboard.press("Space")
    from_menu(page, "Cards and sound")
    assert page.evaluate("notes") == 0
    page.get_by_label("Four-colour deck").check()
    page.get_by_role("checkbox", name=re.compile("^Sound")).check()
    expect(page.locator("html[data-four-colour]")).to_have_count(1)
    finish_nertz(north, game)
    page.wait_for_function("() => locks === 0 && notes > 0")


def test_a_newcomer_in_a_lobby_is_offered_the_guide_once_and_comes_back(visit, north):
    game = north.make_table("rummy")
    page = visit(f"{game}#invite={north.get(game)['invite']}", phone=True)
    lobby = page.url
    button(page, "Show me").tap()
    give_name(page, "East")
    button(page, "Leave the guided round").tap()
    page.wait_for_url(lobby)
    expect(button(page, "Sit down")).to_be_visible()
    expect(button(page, "Show me")).to_have_count(0)
