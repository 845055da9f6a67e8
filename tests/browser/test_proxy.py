"""The web app under /cards at a proxy."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    area,
    button,
    card,
    fits_the_screen,
    from_menu,
    give_name,
    group,
    status,
    toast,
    unfold,
)
from tests.browser.proxy import Proxy
from tests.support import processes
from tests.support.positions import ACE_AND_OUT, GOING_OUT


@pytest.fixture(scope="module")
def site(redis_server, server):
    with processes.api(redis_server.url, "--root-path", "/cards") as node:
        yield node


@pytest.fixture
def proxy(site, request):
    with Proxy(site.url, strips=getattr(request, "param", True)) as running:
        yield running
    # A browser asks for this of its own accord.
    assert set(running.strays) <= {"/favicon.ico"}


def links_stay_under(page, base):
    links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
    return links and all(link.startswith(f"{base}/") for link in links)


@pytest.mark.parametrize("proxy", [True, False], ids=["stripped", "kept"], indirect=True)
def test_a_table_is_made_joined_by_its_link_and_played(visit, proxy):
    host = visit(proxy.url, base=proxy.url)
    button(area(host, "Nertz"), "Make a table").click()
    assert links_stay_under(host, proxy.url)
    unfold(host, "House options")
    host.locator("[name=countdown_seconds]").fill("0")
    unfold(host, "The table")
    host.locator("[name=open]").uncheck()
    button(host, "Open the table").click()
    give_name(host, "North")
    link = host.get_by_label("Invite link").input_value()
    assert re.fullmatch(rf"{proxy.url}/games/\w+#invite=\w+", link)

    guest = visit(link, base=proxy.url, phone=True)
    button(guest, "Sit down").tap()
    give_name(guest, "East")
    button(host, "Start the game").click()
    with guest.moves.making(type="flip"):
        guest.get_by_role("button", name="Flip the stock").tap()
    assert guest.moves.transports == {"http"}
    assert fits_the_screen(guest)

    from_menu(host, "Link to be me on another device")
    link = host.get_by_label("Link for your other device").input_value()
    other = visit(link, base=proxy.url)
    expect(other.get_by_role("button", name="Flip the stock")).to_be_visible()
    assert other.url == host.url.partition("#")[0]
    other.get_by_role("link", name="All games").click()
    expect(other.get_by_role("list", name="My games")).to_contain_text("North and East")
    assert links_stay_under(other, proxy.url)


def test_rummy_is_played_replayed_exported_and_forked(visit, proxy, north, east):
    game = north.started("rummy", east, position=GOING_OUT, options={"rounds": 1})
    page = visit(proxy.url + game.removeprefix("/v1"), north, base=proxy.url, phone=True)
    button(page, "Draw").tap()
    expect(card(group(page, "Your hand"), "7 of clubs")).to_be_visible()
    north.move(game, "lay_off", card="5C", meld=0)
    north.move(game, "discard", card="7C")

    page.get_by_role("link", name="Watch the replay").tap()
    expect(status(page)).to_contain_text("Round 1 is dealt")
    assert links_stay_under(page, proxy.url)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").tap()
    assert json.loads(download.value.path().read_text()) == north.get(f"{game}/export")
    button(page, "Link here").tap()
    link = page.get_by_label("Link to this moment").input_value()
    assert link.startswith(f"{proxy.url}{game.removeprefix('/v1')}/replay#at=")
    page.keyboard.press("Escape")
    button(page, "Play from here").tap()
    expect(button(page, "+ easy bot")).to_be_visible()


def test_the_docs_try_requests_under_the_root_path(visit, proxy):
    page = visit(f"{proxy.url}/docs#/operations/getHealth", base=proxy.url)
    with page.expect_response(f"{proxy.url}/healthz") as answer:
        button(page, "Execute").click()
    assert answer.value.json() == {"status": "ok"}


def test_a_proxys_password_is_ignored_and_its_refusal_signs_nobody_out(visit, proxy, north, east):
    game = north.started("nertz", east, position=ACE_AND_OUT)
    address, forwarded = proxy.url + game.removeprefix("/v1"), set()

    def admits(path, authorization):
        forwarded.add((path, authorization.partition(" ")[0]))
        return authorization.startswith(("Basic ", "Bearer "))

    proxy.admits = admits
    login = {"username": "friend", "password": "sesame"}
    watcher = visit(address, base=proxy.url, http_credentials=login)
    expect(card(watcher, "Ace of spades")).to_be_visible()
    assert (f"/cards{game}", "Basic") in forwarded

    page = visit(address, north, base=proxy.url, http_credentials=login, routed=True)
    expect(button(page, "Ace of spades")).to_be_visible()
    page.route("**/moves", lambda route: route.fulfill(status=401, body="No."), times=1)
    button(page, "Ace of spades").click()
    expect(toast(page)).to_be_visible()
    page.reload()
    button(page, "Ace of spades").click()
    expect(card(watcher, "Ace of spades, played by North")).to_be_visible()
