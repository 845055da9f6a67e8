"""Chat, presence and the rematch, as two friends see them."""

from playwright.sync_api import expect

from tests.browser import test_nertz_layout as nertz
from tests.browser import test_rummy_layout as rummy
from tests.browser.pages import button, from_menu, status, toast
from tests.browser.rummy import resize
from tests.browser.test_accessibility import check  # noqa: F401 - a fixture
from tests.support.positions import GOING_OUT, go_out

SCREENS = [(360, 640), (390, 844), (844, 390), (1366, 650)]
OVER_THE_BOARD = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const [a, b] = [box(".chat"), box(".board")];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}"""


def say(player, game, text):
    return player.post(f"{game}/chat", {"text": text}, 201)


def lines(page):
    return page.get_by_role("log").locator("p")


def test_friends_talk_from_the_lobby_to_the_rematch(visit, nobody, north, east, check):  # noqa: F811
    game = north.make_table("rummy", {"rounds": 1}, position=GOING_OUT)
    east.post(f"{game}/seats")
    say(east, game, "<b>Early</b>")
    page = visit(game, north, phone=True)
    expect(page.get_by_role("img", name="offline")).to_be_visible()
    button(page, "Chat, 1 unread").tap()
    button(page, "Hello!").tap()
    expect(lines(page)).to_have_text(["East: <b>Early</b>", "North: Hello!"])
    button(page, "Delete “<b>Early</b>”").tap()
    expect(lines(page)).to_have_text(["North: Hello!"])
    check(page, "the lobby's chat")

    page.get_by_label("Message", exact=True).fill("half a")
    north.post(f"{game}/start")
    expect(status(page)).to_contain_text("Your turn")
    page.keyboard.type(" thought\n")
    expect(lines(page).last).to_have_text("North: half a thought")
    check(page, "the chat in play")
    button(page, "Close the chat").tap()

    with east.stream(f"{game}/stream"), nobody.stream(f"{game}/spectate"):
        expect(page.get_by_role("img", name="online")).to_be_visible()
        expect(page.get_by_role("heading", level=1)).to_contain_text("1 watching")
    expect(page.get_by_role("img", name="offline")).to_be_visible()
    say(east, game, "Rude")
    expect(button(page, "Chat, 1 unread")).to_be_visible()
    from_menu(page, "Delete chat messages")
    button(page, "Delete “Rude”").tap()
    button(page, "Close").tap()
    button(page, "Chat").tap()
    button(page, "Mute").tap()
    button(page, "Close the chat").tap()

    go_out(north, game)
    say(east, game, "Again?")
    east.post(f"{game}/rematch")
    expect(button(page, "Join the rematch")).to_be_visible()
    expect(toast(page)).to_have_text("There is a rematch.")
    button(page, "Chat").tap()
    expect(lines(page)).to_have_text(["North: Hello!", "North: half a thought", "East: Again?"])
    assert check.findings == []


def test_the_open_chat_leaves_the_most_crowded_tables_in_sight(visit, north):
    tables = [
        (
            nertz.crowded_game(north, 12),
            f"() => ({nertz.FAULTS})(document.querySelector('.board'))",
        ),
        (rummy.drawn(north, rummy.crowded(8, down=True), buys=0), rummy.FAULTS),
    ]
    for game, faults in tables:
        say(north, game, "W" * 500)
        page = visit(game, north)
        button(page, "Chat").click()
        for screen in SCREENS:
            for _ in range(2):  # Nertz takes three frames to settle.
                resize(page, *screen)
            assert page.evaluate(faults) == [], screen
            assert not page.evaluate(OVER_THE_BOARD), screen
            expect(button(page, "Close the chat")).to_be_in_viewport(ratio=1)
