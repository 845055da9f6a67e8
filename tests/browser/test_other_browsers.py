"""The main path of both games, from the home page to the review: in Firefox by touch on a phone's
screen, and in WebKit by mouse over plain HTTP outside a secure context, as `--lan` serves it.
"""

import pytest

from tests.browser import engines
from tests.browser.pages import LAN_HOST
from tests.browser.visitor import Visitor
from tests.support.client import NO_CLOCKS
from tests.support.positions import BLOCKED, GOING_OUT

# The form has no field for a deal, and a shuffled round would take minutes.
_PREPARE = """(position, options) => {
  const send = fetch;
  window.fetch = (url, init) => {
    if (url !== "/v1/games" || init.method !== "POST") return send(url, init);
    const table = JSON.parse(init.body);
    const prepared = { ...table, position, options: { ...table.options, ...options } };
    return send(url, { ...init, body: JSON.stringify(prepared) });
  };
}"""


@pytest.fixture(scope="module", params=["firefox-touch", "webkit-plain-http"])
def visitor(request, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    if request.param == "firefox-touch":
        with engines.firefox(folder) as browser:
            browser.resize(390, 664)
            yield Visitor(browser, server.url, "touch")
    else:
        with engines.webkit(folder, server.url) as browser:
            browser.resize(1100, 800)
            yield Visitor(browser, f"http://{LAN_HOST}", "mouse")


def start_a_game(visitor, title, position, options):
    browser = visitor.browser
    browser.open(f"{visitor.base}/")
    visitor.find("heading", "cardtable")
    browser.call("() => { localStorage.clear(); sessionStorage.clear(); }")
    browser.open(f"{visitor.base}/")
    assert browser.call("() => isSecureContext") == (LAN_HOST not in visitor.base)
    browser.call(_PREPARE, position, options)
    visitor.press("Make a table", ("region", title))
    visitor.press("Open the table")
    visitor.type("Your name", "North")
    visitor.press("Continue")
    visitor.press(r"\+ easy bot")
    visitor.press("Start the game")


def see_the_results_and_the_replay(visitor):
    visitor.find("heading", "North wins")
    visitor.find("table", "Score sheet")
    fetched = visitor.browser.call("() => performance.getEntriesByType('resource')")
    paths = [entry["name"].rpartition("/")[2] for entry in fetched]
    assert "start" in paths
    assert "moves" not in paths, "The content policy must let the socket carry them."
    visitor.press("Watch the replay", role="link")
    visitor.press("Step forward")
    visitor.press("Fairness")
    visitor.find("heading", r"All \d+ events check out")
    assert visitor.noted("faults") == set()
    assert visitor.noted("pointers") == {visitor.pointer}


def play_nertz(visitor):
    layout = {"nertz": ["AS", "7H"], "work": [["8C"], ["KS"], ["KH"], ["KC"]], "stock": ["2S"]}
    start_a_game(visitor, "Nertz", {"layouts": [layout, BLOCKED]}, NO_CLOCKS["nertz"])
    own = ("region", "North")

    visitor.press("Flip the stock.*")
    visitor.find("button", "2 of spades", own)
    visitor.drag(
        visitor.find("button", "7 of hearts", own), visitor.find("button", "8 of clubs", own)
    )
    visitor.find("button", "7 of hearts", ("group", "Work pile 1"))
    visitor.press("Ace of spades", own)
    visitor.press("2 of spades", own)
    visitor.press("Call Nertz!")


def play_rummy(visitor):
    start_a_game(visitor, "Contract Rummy", GOING_OUT, NO_CLOCKS["rummy"] | {"rounds": 1})
    hand = ("group", "Your hand")

    visitor.press("Draw")
    visitor.find("button", "7 of clubs", hand)
    visitor.press("Hint")
    visitor.press_the_ring()
    visitor.press("Lay off 5 of clubs.*")
    visitor.find("button", "7 of clubs", hand)
    visitor.press("7 of clubs", hand)
    visitor.press("Discard 7.*")


def try_the_play_that_was_missed(visitor):
    visitor.press("Review", ("region", "Review"))
    visitor.press("Next remark")
    visitor.press("Try it")
    visitor.press("Go on")
    visitor.press_the_ring()
    visitor.find("button", "7 of hearts", ("group", "Work pile 1"))
    assert visitor.noted("faults") == set()


def test_both_games_are_played_to_their_results(visitor):
    """One test, so that the browser starts once however the tests are shared out."""
    for play in play_rummy, play_nertz:
        play(visitor)
        see_the_results_and_the_replay(visitor)
    try_the_play_that_was_missed(visitor)
