"""No move is made by accident, and one that cannot be made says why."""

from playwright.sync_api import expect

from tests.browser.pages import button, card, group, labels
from tests.browser.rummy import callout, choose, drag, held, meld, middle, news, pile, prompt
from tests.browser.traffic import Wire
from tests.support.positions import THREE_HANDS


def test_the_contract_shows_what_it_lacks_and_a_discard_is_deliberate(visit, north, east):
    hand = ["9S", "9H", "5C", "6C", "8C", "KD", "4D"]
    position = {"round": 2, "hands": [hand, ["2H"]], "main": ["3S"], "discards": ["9D"]}
    game = north.started("rummy", east, position=position)
    page = visit(game, north, phone=True)
    contract = group(page, "Your contract")
    expect(contract.locator(".state")).to_have_text(["Set lacks a 9", "Run lacks 7♣\ufe0e"])

    choose(page, "King of diamonds")
    drag(page, "King of diamonds", pile(page, "Discard"))
    expect(callout(page)).to_have_text("Draw a card first.")
    # The second tap comes once the card is taken, when the same pile would take a discard.
    pile(page, "Discard").tap()
    expect(contract).to_contain_text("Set is ready")
    pile(page, "Discard").tap()
    spot = middle(held(page, "9 of diamonds"))
    for _ in range(2):
        page.touchscreen.tap(*spot)
    pile(page, "Main").tap()
    expect(callout(page)).to_have_text("You have drawn. A discard ends your turn.")

    choose(page, "5 of clubs", "6 of clubs")
    expect(prompt(page)).to_have_text("A run needs 4 in a row: add 2 more cards.")
    button(page, "Discard one card only").tap()
    expect(callout(page)).to_have_text("You can discard only one card, and 2 are chosen.")
    choose(page, "8 of clubs")
    expect(prompt(page)).to_contain_text("The run has a gap: it lacks 7♣")

    contract.get_by_role("button", name="Set is ready").tap()
    button(page, "Set aside").tap()
    for name in "9 of spades", "9 of hearts", "9 of diamonds":
        expect(held(page, name)).to_be_in_viewport(ratio=1)
        expect(card(contract, name)).to_be_in_viewport(ratio=1)
    choose(page, "9 of hearts")
    expect(contract).to_contain_text("Set is ready")
    assert north.get(game)["board"]["hands"][0]["count"] == 8


def test_a_card_goes_to_the_meld_and_end_that_were_meant_or_says_why_not(visit, north, east):
    melds = [
        meld(0, "set", "QS QH QD"),
        meld(1, "run", "4H 5H 6H 7H"),
        meld(1, "run", "5S 6S 7S 8S"),
    ]
    hands = [["JK", "JK", "JK", "KD", "2C"], ["3C"]]
    game = north.started("rummy", east, position={"hands": hands, "melds": melds, "main": ["9C"]})
    north.move(game, "draw", from_="main")
    page = visit(game, north, phone=True, prepare=(wire := Wire()))
    hearts, spades = group(page, "East’s run").first, group(page, "East’s run").last

    drag(page, "King of diamonds", hearts)
    expect(callout(page)).to_have_text(
        "K♦\ufe0e does not fit: this run takes 3♥\ufe0e or 8♥\ufe0e."
    )
    group(page, "North’s set").tap()
    expect(callout(page)).to_contain_text("this set takes only Queens")
    drag(page, "King of diamonds", pile(page, "Main"))
    expect(callout(page)).to_contain_text("Drop a card on a meld that it fits")

    choose(page, "Joker")
    sign = hearts.locator(".high span").bounding_box()
    page.touchscreen.tap(sign["x"] + sign["width"] - 1, sign["y"] + sign["height"] / 2)
    expect(card(hearts, "Joker")).to_be_visible()
    assert labels(hearts)[-1] == "Joker"
    choose(page, "Joker")
    button(page, "Lay off").tap()
    button(page.get_by_role("dialog"), "Lay off Joker on East’s run, low end").last.tap()
    expect(card(spades, "Joker")).to_be_visible()
    assert labels(spades)[0] == "Joker"

    choose(page, "2 of clubs")
    wire.hold("move")
    page.keyboard.press("d")
    wire.refuse(status=409, code="stale_seq", detail="The game is at seq 9.")
    expect(callout(page)).to_have_text("That move is not possible now.")
    said, about = callout(page).bounding_box(), held(page, "2 of clubs").bounding_box()
    assert abs(about["y"] - said["y"] - said["height"]) < 30


def undo(page, game, *voters):
    button(page, "Undo").click()
    with page.expect_response("**/undos"):
        page.get_by_role("dialog").locator(".primary").click()
    for voter in voters:
        voter.post(f"{game}/undos/{voter.get(game)['undo']['id']}/votes", {"approve": True})


def test_an_undo_passes_over_auto_pass_and_leaves_true_news(visit, north, east, south):
    main = [rank + suit for rank in "2346789" for suit in "CS"]
    game = north.started("rummy", east, south, position=THREE_HANDS | {"main": main})
    page = visit(game, south, phone=True)

    page.get_by_role("button", name="Buy 5♥").tap()
    expect(news(page).last).to_contain_text("South asks to buy")
    page.get_by_label("Auto-pass").check()
    north.move(game, "draw", from_="discard")
    with page.moves.making():
        north.move(game, "discard", card="9S")
    east.move(game, "draw", from_="discard")
    east.move(game, "discard", card="KD")
    expect(news(page)).to_have_count(6)
    expect(news(page).last).to_be_in_viewport()
    expect(news(page).first).not_to_be_in_viewport()
    news(page).first.scroll_into_view_if_needed()
    expect(news(page).first).to_be_in_viewport()

    undo(page, game, north, east)
    expect(news(page)).to_have_text(["Round 1 is dealt: 2 sets"])
    page.reload()
    button(page, "Pass").tap()
    expect(news(page)).to_have_count(1)
    with page.moves.making(card="9H"):
        north.move(game, "draw", from_="discard")
        north.move(game, "discard", card="9H")
    assert north.get(game)["board"]["offer"]["declined"] == [2]
