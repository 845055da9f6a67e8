"""A move shows before the server has heard of it. The socket's traffic is held back to see that."""

import json
import random

from playwright.sync_api import expect

from tests.browser.pages import area, button, card, group, labels, settled, status
from tests.browser.traffic import Wire

# Notes each different state that the page draws of North's own piles and the foundations.
WATCH = """() => {
  const parts = ".own .spots :is(.card, .count), .foundations .card";
  const state = () => [...document.querySelectorAll(parts)]
    .map((each) => each.dataset.face ?? (each.matches(".unknown") ? "?" : each.textContent))
    .filter(Boolean).join(" ");
  window.states = [state()];
  new MutationObserver(() => state() === states.at(-1) || states.push(state()))
    .observe(document, {subtree: true, childList: true, characterData: true, attributes: true});
}"""


def test_moves_show_at_once_and_stay_whichever_of_answer_and_frame_comes_first(visit, north, east):
    own = {
        "nertz": ["KD", "QC", "AS"],
        "work": [["2S"], ["9D"], ["8C"], ["KH"]],
        "stock": ["4H", "5H", "6H", "7H", "8H", "9H", "TH"],
    }
    game = north.started("nertz", east, position={"layouts": [own, {"nertz": ["KD"]}]})
    page = visit(game, north, prepare=(wire := Wire()))
    wire.wait_until_following()
    wire.hold("move", "answer", "frame")
    dealt = north.get(game)["seq"]

    button(page, "Ace of spades").click()
    button(page, "2 of spades").drag_to(card(page, "Ace of spades, played by North"))
    button(page, "8 of clubs").click()
    for key in "f", "f", "n", "w":
        page.keyboard.press(key)
    wire.held("move", 5)
    page.evaluate(WATCH)
    assert page.evaluate("states") == ["2S ? 2 9D 8C KH ? 1"]
    assert north.get(game)["seq"] == dealt
    expect(page.locator("#callout, .flying")).to_have_text([""])
    # The Ace's foundation has no number yet, since a rival's Ace may come first.
    assert wire.asked("move")[1]["move"]["to"] == "foundation"

    wire.release("move", 5)
    for order in [("answer", "frame"), ("frame", "answer")] * 2 + [("answer", "frame")]:
        for sort in order:
            wire.release(sort)
            page.evaluate("new Promise(requestAnimationFrame)")
    settled(page)
    assert page.evaluate("states") == [
        "2S ? 2 9D 8C KH ? 1",
        "2S QC 2 9D 8C KH ? 1",
        "2S QC 2 9D 8C KH 5H 1",
    ]


def test_a_lost_race_is_taken_back_with_the_move_that_needed_it(visit, north, east):
    own = {"nertz": ["KD", "2S"], "work": [["3C", "2H"], ["4H"], ["KS"], ["KH"]]}
    foundations = [{"suit": "S", "owners": [0]}, {"suit": "H", "owners": [0]}]
    rival = {"nertz": ["KD", "2H"]}
    game = north.started(
        "nertz", east, position={"layouts": [own, rival], "foundations": foundations}
    )
    page = visit(game, north, prepare=(wire := Wire()), motion=True)
    wire.wait_until_following()
    wire.hold("move")
    mine = area(page, "North")

    button(mine, "2 of hearts").click()
    expect(card(page, "2 of hearts, played by North")).to_be_visible()
    page.keyboard.press("1")
    page.keyboard.press("Shift+Digit3")
    page.keyboard.press("1")
    button(mine, "2 of spades").click()
    wire.held("move", 4)
    assert labels(group(mine, "Work pile 1")) == ["King of spades"]
    expect(page.locator(".flying")).to_have_count(0)
    page.evaluate(
        """() => {
          window.flown = [];
          new MutationObserver((changes) => {
            for (const each of changes.flatMap((change) => [...change.addedNodes])) {
              if (each.getAnimations?.().length) flown.push(each.querySelector("use").href.baseVal);
            }
          }).observe(document.body, {childList: true});
        }"""
    )

    east.move(game, "play", card="2H", from_="nertz", to="foundation")
    expect(card(page, "2 of hearts, played by East")).to_be_visible()
    assert labels(group(mine, "Work pile 1")) == ["3 of clubs", "2 of hearts"]
    assert {"#full-2H", "#full-KS"} <= set(page.evaluate("flown"))
    expect(card(page, "2 of spades, played by North")).to_be_visible()

    wire.release("move")
    expect(page.locator("#callout")).to_contain_text("Too late! Another 2♥")
    wire.release("move", 3)
    settled(page)
    expect(page.locator("#callout")).to_contain_text("Too late! Another 2♥")
    expect(button(mine, "King of diamonds")).to_be_visible()
    assert north.get(game)["board"]["layouts"][0]["work"] == own["work"]

    page.keyboard.press("s")
    expect(mine).to_contain_text("1 of 2 stuck: you")
    wire.refuse(status=409, code="one_of_the_future", detail="Not at seq 7.")
    expect(page.locator("#callout")).to_have_text("That did not go through.")
    expect(mine).not_to_contain_text("1 of 2 stuck")


def test_predictions_agree_with_the_server(visit, north, east):
    """Each move of random play, but for the card that it turns up."""
    chance, steps = random.Random(1), []
    for options in {"jokers": True}, {"sequence_to_space": True, "flip_count": 1, "work_piles": 6}:
        game = north.started("nertz", east, options=options)
        view = north.get(game)
        for _ in range(80):
            moves = [move for move in view["legal_moves"] if move["type"] != "call_nertz"]
            move = chance.choice(moves)
            steps.append([view, move, view := north.post(f"{game}/moves", move)])
    page = visit(game)
    expect(status(page)).to_be_visible()

    results = page.evaluate(
        """async (steps) => {
          const { predict } = await import("/static/games/nertz/prediction.js");
          const { legalMoves } = await import("/static/games/nertz/rules.js");
          return JSON.stringify(JSON.parse(steps).map(([view, move, after]) =>
            [predict(view, move).view.board, legalMoves(after)]));
        }""",
        json.dumps(steps),
    )

    for (_, move, after), (board, legal) in zip(steps, json.loads(results), strict=True):
        source = "waste" if move["type"] == "flip" else move.get("from")
        if source in ("nertz", "waste"):
            after["board"]["layouts"][0][f"{source}_top"] = None
        assert (board, legal) == (after["board"], after["legal_moves"]), move
