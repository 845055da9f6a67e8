"""Choosing house rules in the form, and reading them in the lobby."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser import test_accessibility
from tests.browser.pages import area, button, group, unfold

check = test_accessibility.check

FAIR = {"latecomers": "between_rounds", "shuffle": "by_round", "broadcast_hands": "own"}
_TOO_SMALL_OR_WIDE = """panel => [
  ...[...panel.querySelectorAll("button, summary, select, [type=number], label, a.button")]
    .filter((each) => each.checkVisibility())
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML),
  ...(panel.scrollWidth > panel.clientWidth ? ["it scrolls sideways"] : []),
]"""


@pytest.fixture
def phone(visit, north):
    page = visit("/", north, phone=True)
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def open_form(page, title="Contract Rummy"):
    button(area(page, title), "Make a table").tap()


def open_table(page):
    """The options that the form sends, less those that it always does."""
    with page.expect_request(lambda request: request.method == "POST") as sent:
        button(page, "Open the table").tap()
    return {
        name: value
        for name, value in sent.value.post_data_json["options"].items()
        if FAIR.get(name, ...) != value
    }


def preset(page, name):
    return page.get_by_role("radio", name=re.compile(f"^{name} "))


def round_button(page, number):
    return page.get_by_role("button", name=re.compile(f"^{number} "))


def items(page, name):
    return page.get_by_role("list", name=name, exact=True).get_by_role("listitem")


def link(game, rules):
    return "/#" + urlencode({"game": game, "rules": rules})


def test_a_changed_preset_is_sent_shown_remembered_and_passed_on(phone, visit, north, east, check):
    open_form(phone)
    preset(phone, "Shanghai").check()
    button(phone, "Use three decks").tap()
    unfold(phone, "Points")
    expect(phone.get_by_label("9", exact=True)).to_have_value("5")
    phone.get_by_label("King", exact=True).fill("13")
    phone.get_by_role("spinbutton", name="Joker").fill("25")
    unfold(phone, "House options")
    phone.locator("[name=buys]").fill("")
    preset(phone, "Classic").check()
    expect(phone.get_by_label("King", exact=True)).to_have_value("10")
    preset(phone, "Shanghai").check()
    chosen = {"preset": "shanghai", "decks": 3, "buys": None, "points": {"K": 13}}
    assert open_table(phone) == chosen

    expect(phone.get_by_text("Shanghai rules, with 3 changes")).to_be_visible()
    expect(items(phone, "Contracts")).to_have_count(10)
    expect(items(phone, "Contracts").nth(8)).to_have_text("Three sets of 3 and a run of 54 buys")
    costs = ["Ace: 15", "2 to 9: 5", "10 to Queen: 10", "King: 13", "Joker: 25"]
    expect(items(phone, "Points")).to_have_text(costs)
    expect(area(phone, "Rules of this table")).to_contain_text(re.compile("Joker swaps.*Once down"))
    expect(phone.get_by_text("Jokers", exact=True)).to_have_count(0)

    button(phone, "+ easy bot").tap()
    expect(phone.get_by_text("It takes 1 more seat to start.")).to_be_visible()
    expect(phone.get_by_text("These rules need three seats")).to_be_visible()
    expect(button(phone, "Start the game")).to_be_disabled()
    check(phone, "the lobby")
    assert phone.locator(".lobby").evaluate(_TOO_SMALL_OR_WIDE) == []
    button(phone, "+ easy bot").tap()
    expect(button(phone, "Start the game")).to_be_enabled()
    button(phone, "Link to these rules").tap()
    address = phone.get_by_label("Link to the rules").input_value()

    other = visit(address, east, phone=True)
    expect(preset(other, "Shanghai")).to_be_checked()
    assert open_table(other) == chosen

    phone.goto("/")
    expect(items(phone, "My games")).to_contain_text(["Shanghai"])
    open_form(phone)
    expect(phone.get_by_text("Changed: Points, Decks, Buys.")).to_be_visible()
    button(phone, "Back to the printed rules").tap()
    assert open_table(phone) == {}
    expect(phone.get_by_text("Printed rules", exact=True)).to_be_visible()
    expect(area(phone, "Rules of this table")).to_have_count(0)
    assert not check.findings, "\n".join(check.findings)


def test_contracts_are_edited_and_each_refusal_shows_at_its_field(phone, check):
    open_form(phone)
    unfold(phone, "Contracts")
    round_button(phone, 7).tap()
    button(phone, "Remove").tap()
    button(phone, "Add a round").tap()
    button(phone, "Add a round").tap()
    button(phone, "Remove run 2").tap()
    button(phone, "+ set").tap()
    phone.get_by_label("Size of run 1").select_option("7")
    phone.get_by_label("Buys this round").select_option("0")
    phone.get_by_role("checkbox", name="All out").check()
    phone.get_by_label("Cards dealt").fill("16")
    button(phone, "Earlier").tap()
    expect(group(phone, "Round 7").get_by_label("Cards dealt")).to_have_value("16")
    round_button(phone, 1).tap()
    unfold(phone, "Contracts")

    def refused(control, reason):
        button(phone, "Open the table").tap()
        expect(control).to_be_focused()
        expect(control).to_have_accessible_description(re.compile(reason))
        expect(phone.locator(".fault")).to_be_in_viewport()

    deal = group(phone, "Round 7").get_by_label("Cards dealt")
    refused(deal, "^Must be a whole number from 6 to 15")
    deal.fill("10")
    expect(phone.locator(".fault")).to_have_count(0)
    refused(round_button(phone, 7), "^It takes 13 cards")
    phone.get_by_label("Buys this round").select_option("No limit")

    ace, seats = phone.get_by_label("Ace", exact=True), phone.locator("[name=max_seats]")
    for title, field, value in ("Points", ace, "201"), ("The table", seats, "2"):
        unfold(phone, title)
        field.fill(value)
        unfold(phone, title)
    refused(ace, "from 0 to 200")
    ace.fill("")
    refused(seats, "has 3 to 6 seats")
    check(phone, "the form")
    assert phone.locator("dialog .panel").evaluate(_TOO_SMALL_OR_WIDE) == []
    expect(button(phone, "Use three decks")).to_have_count(0)
    seats.fill("5")
    expect(button(phone, "Use three decks")).to_have_count(1)

    sent = open_table(phone)
    assert list(sent) == ["contracts"]
    assert sent["contracts"][5:] == [
        {"sets": [3], "runs": [4, 4]},
        {"sets": [3, 3], "runs": [7], "deal": 10, "all_out": True, "buys": None},
        {"sets": [3], "runs": [4, 4]},
    ]
    expect(items(phone, "Contracts")).to_have_count(8)
    button(phone, "Rules").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("10 cards dealt, buys without limit")
    assert not check.findings, "\n".join(check.findings)


def test_a_bad_link_gets_a_plain_message_and_a_good_one_fills_in_nertz(phone):
    markup = "<img src=x onerror=alert(1)>"
    phone.evaluate("localStorage.setItem('cardtable.rules.rummy', '{\"contracts\": 7}')")
    open_form(phone)
    expect(preset(phone, "Printed")).to_be_checked()

    bad = ['{"preset":"shang', "null", "[]", '{"__proto__":{}}', '{"open":false}', '{"buys":11}']
    bad += [json.dumps({"preset": markup}), json.dumps({"points": {markup: 1}})]
    bad += ['{"contracts":[]}', '{"contracts":[{"sets":[[3]]}]}', '{"wild_twos":"yes"}']
    read = phone.evaluate(
        """async (addresses) => {
          const { linkedRules } = await import("/static/rules/link.js");
          const { games } = await (await fetch("/v1/rules")).json();
          return addresses.map((address) => {
            history.replaceState(null, "", address);
            return linkedRules(games);
          });
        }""",
        [link("rummy", each) for each in bad],
    )
    assert read == ["broken"] * len(bad)
    phone.goto(link(markup, "{}"))
    expect(phone.get_by_role("dialog")).to_contain_text("This link to house rules does not work")
    expect(phone.locator("img")).to_have_count(0)

    phone.goto(link("nertz", '{"work_piles":6}'))
    unfold(phone, "House options")
    expect(phone.locator("[name=work_piles]")).to_have_value("6")
    phone.get_by_label("Bonus for calling").fill("10")
    phone.get_by_label("Penalty a card").fill("1")
    assert open_table(phone) == {"call_bonus": 10, "nertz_penalty": 1, "work_piles": 6}
    expect(area(phone, "Rules of this table").locator("dd")).to_have_text(["10", "1", "6"])


def test_the_page_settles_every_preset_as_the_server_does(phone, north):
    rummy = next(each for each in north.get("/v1/rules")["games"] if each["game"] == "rummy")
    names = [each["name"] for each in rummy["structured_options"][0]["presets"]]
    changes = [{}, {"buys": 4, "rounds": 3}, {"points": {"2": 0}}]
    cases = [({"preset": name} if name != "printed" else {}) | c for name in names for c in changes]
    cases += [{"preset": "may_i", "number_cards": "five"}, {"decks": 3, "jokers": 4}]
    cases += [{"preset": "shanghai", "number_cards": "face"}, {"contracts": [{"runs": [5]}]}]
    views = [north.get(north.make_table("rummy", case))["options"] for case in cases]
    found = phone.evaluate(
        """async ([rules, views]) => {
          const { differences } = await import("/static/rules/house.js");
          return views.map((options) => differences(rules, options));
        }""",
        [rummy, views],
    )
    assert found == cases


def test_a_crowded_lobby_offers_three_decks(visit, north):
    lobby = north.make_table("rummy", {"preset": "shanghai"})
    for _ in range(4):
        north.post(f"{lobby}/bots", {})
    offer = visit(lobby, north).get_by_role("link", name="New table with three decks")
    assert offer.get_attribute("href").endswith(link("rummy", '{"preset":"shanghai","decks":3}'))
