"""What is the same at every table."""

from playwright.sync_api import expect

from tests.browser.pages import (
    LAN_HOST,
    area,
    button,
    card,
    from_menu,
    give_name,
    group,
    status,
    toast,
    unfold,
)
from tests.browser.traffic import without_sockets
from tests.support import processes
from tests.support.positions import ACE_AND_OUT, TWO_HANDS, finish_nertz

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_table_is_made_from_the_form_and_joined_by_its_link_over_plain_http(
    visit, server, nobody
):
    base = server.url.replace("127.0.0.1", LAN_HOST)
    host = visit("/", base=base)
    button(area(host, "Contract Rummy"), "Make a table").click()
    assert host.evaluate("isSecureContext") is False
    unfold(host, "Contracts")
    host.locator("[name=rounds]").fill("3")
    unfold(host, "The table")
    host.locator("[name=turn_seconds]").fill("")
    host.locator("[name=open]").uncheck()
    button(host, "Open the table").click()
    give_name(host, "North")
    link = host.get_by_label("Invite link").input_value()
    button(host, "Copy").click()
    expect(button(host, "Copied")).to_be_visible()
    expect(button(host, "Start the game")).to_be_disabled()

    guest = visit(link, base=base, phone=True)
    button(guest, "Sit down").tap()
    give_name(guest, MARKUP)
    expect(host.get_by_role("list", name="Seats")).to_contain_text(MARKUP)
    button(host, "Start the game").click()

    expect(group(guest, "Your hand").get_by_role("button")).to_have_count(11)
    expect(area(host, MARKUP)).to_contain_text(MARKUP)
    options = nobody.get("/v1" + host.url.removeprefix(base))["options"]
    assert (options["rounds"], options["turn_seconds"], options["open"]) == (3, None, False)
    button(guest, "Rules").tap()
    expect(guest.get_by_role("dialog")).to_contain_text("A set is three or more cards")


def test_one_click_watches_bots_and_a_name_is_all_that_playing_takes(visit):
    page = visit("/")
    button(area(page, "Contract Rummy"), "Watch bots play").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Watching")
    expect(page.get_by_role("list", name="Latest moves")).to_contain_text("Bot")

    page.goto("/")
    button(area(page, "Nertz"), "Play against bots").click()
    give_name(page, "North")
    button(page, "I know it").click()
    expect(page.get_by_role("button", name="Flip the stock")).to_be_visible()

    page.goto("/")
    expect(page.get_by_role("list", name="My games")).to_contain_text("North, Bot 1")


def test_an_undo_is_refused_and_then_approved(visit, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT, options={"undo_seconds": 600})
    asker, voter = visit(game, north), visit(game, east, phone=True)
    button(asker, "Ace of spades").click()
    played = card(voter, "Ace of spades, played by North")
    expect(played).to_be_visible()

    for answer, cards_left in ("Refuse", 1), ("Approve", 0):
        button(asker, "Undo").click()
        asker.get_by_label("Reason").fill(MARKUP)
        button(asker, "Ask for an undo").click()
        expect(voter.get_by_text(f"North asks for an undo: {MARKUP}")).to_be_visible()
        expect(asker.get_by_text("Waiting for East")).to_be_visible()
        button(voter, answer).tap()
        expect(status(voter)).not_to_have_text("Undo vote")
        expect(played).to_have_count(cards_left)
    expect(button(asker, "Ace of spades")).to_be_visible()


def test_a_seat_moves_to_another_device_which_can_end_a_pause(visit, north, east):
    game = north.started("rummy", east, position=TWO_HANDS)
    desk = visit(game, north)
    from_menu(desk, "Pause")
    from_menu(desk, "Link to be me on another device")
    link = desk.get_by_label("Link for your other device").input_value()
    expect(desk.get_by_text("This link works only on this computer")).to_be_visible()

    phone = visit(link, phone=True)
    expect(status(phone)).to_have_text("Paused")
    button(phone, "Go on").tap()

    expect(status(phone)).to_have_text("Your turn")
    expect(card(group(phone, "Your hand"), "9 of spades")).to_be_visible()
    assert "#token=" in link
    assert "#" not in phone.url


def test_a_page_comes_back_by_itself_when_its_server_does(visit, redis_server, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    port = processes.free_port()
    with processes.api(redis_server.url, "--port", port) as node:
        page = visit(game, north, base=node.url)
        expect(button(page, "Ace of spades")).to_be_visible()
    lost = page.get_by_text("The connection is lost")
    expect(lost).to_be_visible()
    north.move(game, "play", card="AS", from_="nertz", to="foundation")

    with processes.api(redis_server.url, "--port", port):
        expect(card(page, "Ace of spades, played by North")).to_be_visible()
        expect(lost).to_be_hidden()
        button(page, "Call Nertz!").click()
        expect(status(page)).to_have_text("North wins")


def test_a_move_whose_http_answer_is_lost_is_sent_again_and_made_once(visit, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    page = visit(game, north, prepare=without_sockets, routed=True)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose_the_answer, times=1)
    with page.expect_response("**/moves") as retried:
        page.get_by_role("button", name="Flip the stock").click()

    assert retried.value.ok
    assert [event["type"] for event in north.events(game)].count("flipped") == 1
    expect(toast(page)).to_be_empty()


def test_a_player_takes_the_seat_back_from_a_stand_in(visit, north, east):
    game = north.started("rummy", east, options={"turn_seconds": 0.1, "buy_seconds": 0.1})
    processes.eventually(lambda: north.get(game)["paused"])
    page = visit(game, north)

    expect(page.get_by_text("everyone was away")).to_be_visible()
    button(page, "Go on").click()

    def came_back():
        page.wait_for_timeout(20)
        return [e["seat"] for e in north.events(game) if e["type"] == "stand_in_ended"]

    assert processes.eventually(came_back) == [0]


def test_a_latecomer_with_the_invite_takes_a_bots_seat_and_can_leave_again(visit, north, east):
    game = north.started("rummy", bots=1, delay_ms=600_000, position=TWO_HANDS)
    page = visit(f"{game}#invite={north.get(game)['invite']}", east)

    button(page, "Take a bot’s seat").click()
    expect(card(group(page, "Your hand"), "King of diamonds")).to_be_visible()

    from_menu(page, "Leave the game")
    button(page, "Leave").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Watching")
    expect(card(page, "King of diamonds")).to_be_hidden()


def test_a_broadcast_shows_nothing_until_its_delay_or_the_game_is_over(visit, north, east):
    options = {"broadcast_seconds": 3600}
    game = north.started("nertz", east, position=ACE_AND_OUT, options=options)
    page = visit(game, north)
    from_menu(page, "Broadcast link")
    audience = visit(page.get_by_role("textbox", name="Broadcast link").input_value())

    expect(audience.get_by_text("The broadcast runs 1 hour late")).to_be_visible()
    finish_nertz(north, game)

    expect(status(audience)).to_have_text("North wins")


def test_a_wrong_address_and_a_dead_token_are_told_in_words(visit, north, east):
    game = north.started("nertz", east)
    page = visit("/games/nowhere", north)
    expect(page.get_by_role("heading", name="No such table")).to_be_visible()

    token = north.get("/v1/players/me/tokens")["tokens"][0]["id"]
    north.post("/v1/players/me/tokens", status=201)
    north.delete(f"/v1/players/me/tokens/{token}", status=204)
    page.goto(game.removeprefix("/v1"))

    expect(page.get_by_role("heading", level=1)).to_contain_text("Watching")


def test_the_spec_can_be_tried_out(visit):
    page = visit("/docs#/games/getRules")

    button(page, "Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text("Contract Rummy")
