"""Playing by house rules on both boards, and what the page tells of them."""

import re

from playwright.sync_api import expect

from tests.browser import test_nertz_gestures as nertz
from tests.browser.pages import button, card, group, labels, status
from tests.browser.rummy import callout, choose, drag, held, meld, news, pile, prompt

HOW_TO_PLAY = """async ([game, views]) => {
  const main = document.querySelector("script[type=module]").src;
  const { howToPlay } = await import(new URL(`games/${game}/help.js`, main));
  return views.map((view) => Object.fromEntries(howToPlay(view)));
}"""
NOTE_FLIGHTS = """() => {
  window.flown = [];
  new MutationObserver((changes) => {
    const copies = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    for (const copy of copies.filter((node) => node.matches?.(".flying"))) {
      flown.push(copy.querySelector("use").getAttribute("href").slice(-2));
    }
  }).observe(document.body, { childList: true });
}"""


def melds_of(player, game):
    return [" ".join(each["cards"]) for each in player.get(game)["board"]["melds"]]


def test_a_joker_is_swapped_by_tap_drag_and_key_and_never_by_accident(visit, north, east):
    runs = ["4H JK 6H 7H", "5S 6S JK 8S", "9C JK JK QC", "7D 8D JK TD", "6D 7D 8D JK"]
    melds = [meld(0, "run", "3S 4S 5S 6S"), *(meld(1, "run", run) for run in runs)]
    position = {"hands": [["5H", "7S", "JC", "9D", "KH"], ["3C"]], "melds": melds, "main": ["2S"]}
    options = {"swap": "once_down", "decks": 3, "buys": None, "rounds": 1}
    game = north.started("rummy", east, options=options, position=position)
    north.move(game, "draw", from_="main")
    page = visit(game, north, phone=True)
    expect(page.locator(".seat.own .facts")).to_have_text("6 cards")

    choose(page, "King of hearts")
    page.keyboard.press("j")
    expect(callout(page)).to_contain_text("No joker in a run stands for K♥")
    drag(page, "5 of hearts", card(page.locator(".rivals"), "7 of hearts"))
    expect(callout(page)).to_contain_text("put it on the lit joker")
    assert melds_of(north, game)[1:] == runs
    page.locator(".swap").tap()
    expect(news(page).last).to_have_text(re.compile("North swaps 5♥. for a joker"))

    # The 7 can be laid off too.
    choose(page, "7 of spades")
    expect(page.locator(".prompt button")).to_have_text(["Lay off", "Swap", "Discard 7♠\ufe0e"])
    drag(page, "7 of spades", page.locator(".swap"))
    expect(held(page, "7 of spades")).to_be_hidden()
    held(page, "Jack of clubs").press("Space")
    page.keyboard.press("j")
    expect(held(page, "Jack of clubs")).to_be_hidden()

    # The mouse events that follow a finger must not close the dialog that it opened.
    choose(page, "9 of diamonds")
    button(page, "Swap").tap()
    page.get_by_role("dialog").get_by_role("button", name="Swap 9 of diamonds").last.tap()
    expect(button(group(page, "Your hand"), "Joker")).to_have_count(4)
    swapped = ["4H 5H 6H 7H", "5S 6S 7S 8S", "9C JK JC QC", "7D 8D JK TD", "6D 7D 8D 9D"]
    assert melds_of(north, game) == ["3S 4S 5S 6S", *swapped]

    north.move(game, "lay_off", card="2S", meld=0)
    for _ in range(4):
        north.move(game, "lay_off", card="JK", meld=0, end="high")
    north.move(game, "discard", card="KH")
    page.emulate_media(reduced_motion="no-preference")
    page.goto(f"{game.removeprefix('/v1')}/replay")
    expect(status(page)).to_contain_text("Round 1 is dealt")
    page.keyboard.press("ArrowRight")
    expect(status(page)).to_contain_text("North draws")
    page.evaluate(NOTE_FLIGHTS)
    page.keyboard.press("ArrowRight")
    expect(status(page)).to_contain_text("North swaps 5♥")
    assert page.evaluate("flown") == ["5H", "JK"]


def test_may_i_has_wild_twos_a_wait_to_lay_off_and_no_discards_once_down(visit, north, east):
    hands = [["2S", "9S", "9H", "KS", "KH", "KD", "KC", "2D"], ["3C", "4C"]]
    position = {"hands": hands, "main": ["6H", "7H", "5D"]}
    game = north.started("rummy", east, options={"preset": "may_i"}, position=position)
    north.move(game, "draw", from_="main")
    page = visit(game, north)
    expect(held(page, "2 of spades")).to_have_attribute("title", "Wild")
    assert labels(group(page, "Your hand"))[-2:] == ["2 of spades", "2 of diamonds"]

    for names in (
        ["9 of spades", "9 of hearts", "2 of spades"],
        ["King of spades", "King of hearts", "King of diamonds"],
    ):
        choose(page, *names)
        button(page, "Set aside").click()
    button(page, "Go down").click()
    expect(prompt(page)).to_have_text("Discard now, and lay off next turn.")
    drag(page, "King of clubs", page.locator(".meld").last)
    expect(callout(page)).to_have_text("At this table you can lay off only from your next turn.")
    expect(page.get_by_label("Auto-pass")).to_be_disabled()
    drag(page, "5 of diamonds", pile(page, "Discard"))
    expect(news(page).last).to_contain_text("North discards")

    east.move(game, "draw", from_="main")
    east.move(game, "discard", card="3C")
    expect(prompt(page)).to_have_text("You are down, so draw from the main pile.")
    page.keyboard.press("t")
    expect(callout(page)).to_contain_text("you cannot take a discard once you are down")
    page.keyboard.press("m")
    expect(prompt(page)).to_have_text("Lay off the marked cards, or discard.")
    drag(page, "2 of diamonds", page.locator(".meld").last)
    expect(held(page, "2 of diamonds")).to_be_hidden()
    assert melds_of(north, game) == ["9S 9H 2S", "KS KH KD 2D"]

    options = {"contracts": [{"sets": [3], "runs": [5], "all_out": True}]}
    hands = [["9S", "9H", "9D", "9C", "3H", "4H", "5H", "JK", "7H", "8H"], ["3C"]]
    game = north.started("rummy", east, options=options, position={"hands": hands, "main": ["KD"]})
    north.move(game, "draw", from_="main")
    page.goto(game.removeprefix("/v1"))
    expect(page.locator(".contract")).to_contain_text("1 set and 1 run of 5, all out")
    expect(prompt(page)).to_have_text("All out: K♦\ufe0e is left over.")

    check_how_to_play(page, north)


def check_how_to_play(page, north):
    def told(game, *tables):
        views = [north.get(north.make_table(game, options)) for options in tables]
        return page.evaluate(HOW_TO_PLAY, [game, views])

    presets = ({"preset": name} for name in ("printed", "classic", "shanghai", "may_i"))
    printed, classic, shanghai, may_i = told("rummy", *presets)
    assert printed["The contracts"] == (
        "1: two sets. 2: a set and a run. 3: two runs. 4: three sets. 5: two sets and a run. "
        "6: a set and two runs. 7: three runs."
    )
    assert printed["Scoring"].endswith("50, Aces 20, court cards 10, and the others their number.")
    assert "and take two more cards with it. Seats before you" in printed["Buying"]
    assert classic.keys() - printed.keys() == {"Swapping a joker"}
    assert classic["The contracts"].endswith(
        "all out. You are dealt 10 cards in rounds 1 to 4 and 12 cards in rounds 5 to 7."
    )
    assert "8: a set and a run of 10." in shanghai["The contracts"]
    assert "3 buys in rounds 1 to 8 and 4 buys in rounds 9 to 10" in shanghai["Buying"]
    assert shanghai["Scoring"].endswith("25, Aces 15, court cards 10, tens 10, and the others 5.")
    assert "nothing below the 3. Jokers and twos are wild" in may_i["Sets and runs"]
    assert "twos 20" in may_i["Scoring"]

    [house] = told("nertz", {"work_piles": 6, "nertz_penalty": 1, "call_bonus": 10})
    assert house["Work piles"].startswith("You have 6.")
    assert "costs 1. Calling Nertz scores 10 more." in house["Scoring"]


def test_five_and_six_work_piles_and_a_sum_with_the_tables_own_points(visit, north, east):
    page = None
    for piles in 5, 6:
        fillers = [["KS"], ["KH"], ["KC"], ["KD"], ["QS"]][: piles - 1]
        own = {"nertz": ["7C", "8H"], "work": [["9S"], *fillers[1:], ["AS"]]}
        idle = {"nertz": ["9D", "9H"], "work": [*fillers, ["5D"]], "stock": ["AC"]}
        options = {"work_piles": piles, "nertz_penalty": 3, "call_bonus": 10}
        game = north.started("nertz", east, options=options, position={"layouts": [own, idle]})
        if page:
            page.goto(game.removeprefix("/v1"))
        page = page or visit(game, north, phone=True)
        last = page.locator(f'[data-drop="work:{piles - 1}"]')

        button(last, "Ace of spades").tap()
        expect(card(page, "Ace of spades, played by North")).to_be_visible()
        nertz.drag(page, button(page, "8 of hearts"), nertz.middle(last))
        expect(button(last, "8 of hearts")).to_be_visible()
        expect(button(page, "7 of clubs")).to_be_visible()
        page.keyboard.press("Shift+N")
        page.keyboard.press(str(piles))
        expect(button(last, "7 of clubs")).to_be_visible()
        page.keyboard.press(str(piles))
        expect(button(page.locator('[data-drop="work:0"]'), "7 of clubs")).to_be_visible()

    expect(page.get_by_text("Call Nertz for 10 more!").first).to_be_visible()
    button(page, "Call Nertz!").tap()
    sums = page.get_by_role("list", name="This round").get_by_role("listitem")
    expect(sums.first).to_contain_text(re.compile(r"11.*foundations: \+?1.*Calling Nertz: \+?10"))
    expect(sums.last).to_contain_text(re.compile("2 left in the Nertz pile: .6"))

    # With two empty piles and no log, only the scores tell who called.
    view = north.get(game)
    view["board"]["layouts"][1]["nertz_count"], view["seats"][1]["scores"] = 0, [0]
    told = page.evaluate(
        """async (view) => {
          const main = document.querySelector("script[type=module]").src;
          const { sum, ending } = await import(new URL("games/nertz/words.js", main));
          return [ending(view, []), ...[0, 1].map((seat) => sum(view, seat).parts.length)];
        }""",
        view,
    )
    assert told == ["You emptied your Nertz pile and called Nertz.", 2, 1]
