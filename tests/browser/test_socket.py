"""The page's socket, and what it does when that is cut, dead or never opens."""

from playwright.sync_api import expect

from tests.browser.pages import button, card, settled, status
from tests.browser.traffic import Wire, soon
from tests.support.positions import ACE_AND_OUT

STOCKED = {
    "layouts": [{"nertz": ["KD", "AS"], "stock": ["4H", "5H", "6H", "7H"]}, {"nertz": ["KD"]}]
}


def types(player, game):
    return [event["type"] for event in player.events(game)]


def test_a_cut_or_dead_socket_resumes_and_each_unanswered_move_is_made_once(visit, north, east):
    game = north.started("nertz", east, position=STOCKED)
    wire, keys = Wire(), []
    page = visit(game, north, prepare=lambda page: (page.clock.install(), wire(page)))
    page.on("request", lambda r: r.method == "POST" and keys.append(r.headers["idempotency-key"]))
    wire.wait_until_following()
    soon(page, lambda: wire.asked("notices"))
    last = north.events(game)[-1]

    # The server makes the flip and never hears of the Ace, and the page learns of neither.
    wire.hold("answer", "frame")
    page.keyboard.press("f")
    wire.held("answer")
    wire.hold("move", "frame")
    button(page, "Ace of spades").click()
    wire.held("move")
    wire.cut()

    expect(button(page, "King of diamonds")).to_be_visible()
    settled(page)
    assert types(north, game)[last["seq"] :] == ["flipped", "played"]
    assert keys == [request["key"] for request in wire.asked("move")]
    resumed = soon(page, lambda: wire.asked("follow")[1:])[0]
    assert (resumed["after"], resumed["command"]) == (last["seq"], last["command"])
    expect(page.locator(".notice")).to_have_count(0)
    expect(page.locator("#callout")).to_be_empty()

    soon(page, lambda: len(wire.asked("notices")) == 2)
    wire.wait_until_answered()
    wire.hold("ping")
    page.clock.run_for(16_000)
    wire.held("ping")
    page.clock.run_for(5000)
    soon(page, lambda: len(wire.asked("follow")) == 3)
    east.move(game, "stuck")
    expect(status(page)).to_have_text("1 of 2 stuck")


def test_a_page_plays_while_its_socket_hangs_and_moves_over_when_it_opens(visit, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    wire = Wire()
    wire.hold("hello")
    page = visit(game, north, prepare=lambda page: (page.clock.install(), wire(page)))

    with page.expect_response("**/moves"):
        button(page, "Ace of spades").click()
    east.move(game, "stuck")
    expect(page.get_by_text("stuck", exact=True)).to_be_visible()
    expect(card(page, "Ace of spades, played by North")).to_be_visible()

    wire.hold()
    with page.expect_event("requestfailed", lambda request: "/stream?" in request.url):
        soon(page, lambda: page.clock.run_for(2000) or wire.asked("follow"))
    button(page, "Call Nertz!").click()
    expect(status(page)).to_have_text("North wins")
    assert [request["move"]["type"] for request in wire.asked("move")] == ["call_nertz"]
