"""examples/frontend.html in a real browser, on an origin of its own, behind a proxy that fails."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.examples.gateway import Gateway
from tests.support.client import Client
from tests.support.processes import PATIENCE, eventually

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def nertz(chromium, server):
    """The page in a running game, its proxy, a client with the page's token, and the game."""
    files = partial(SimpleHTTPRequestHandler, directory=EXAMPLES)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), files) as origin,
        Gateway(server.url, "/stream") as gateway,
        chromium.new_context() as context,
    ):
        threading.Thread(target=origin.serve_forever, args=(0.05,), daemon=True).start()
        context.set_default_timeout(PATIENCE * 1000)
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.goto(f"http://127.0.0.1:{origin.server_port}/frontend.html?server={gateway.url}")
        origin.shutdown()
        with page.expect_request(lambda r: r.url.endswith("/start")) as start:
            page.get_by_role("button", name="Play Nertz").click()
        expect(page.locator("#status")).to_contain_text("playing")
        token = start.value.headers["authorization"].removeprefix("Bearer ")
        game = start.value.url.removeprefix(gateway.url).removesuffix("/start")
        yield page, gateway, Client(server.url, token), game
    assert errors == []


def test_it_resumes_after_each_restart_and_stops_at_the_end(nertz):
    page, gateway, you, game = nertz
    flip = page.get_by_role("button", name="flip")
    expect(flip).to_be_visible()
    gateway.restart(502, 503)
    you.post(f"{game}/pause")
    expect(flip).to_be_hidden()

    gateway.restart(503)
    you.delete(f"{game}/seats/0")
    expect(page.locator("#status")).to_contain_text("abandoned")
    assert gateway.faults == []
    eventually(lambda: 204 in gateway.answered)
    page.wait_for_timeout(1500)
    assert gateway.answered == [200, 200, 200, 204]


def test_a_move_is_tried_again_and_made_once(nertz):
    page, gateway, you, game = nertz
    gateway.marker, gateway.faults = "/moves", [502, "cut"]
    gateway.answered.clear()
    page.get_by_role("button", name="flip").dispatch_event("click")

    eventually(lambda: gateway.answered == [200, 200])
    expect(page.locator("#connection")).to_be_empty()
    flips = [e for e in you.events(game) if e["type"] == "flipped" and e["seat"] == 0]
    assert len(flips) == 1


def test_it_says_why_when_the_stream_is_refused_for_good(nertz):
    page, gateway, you, _ = nertz
    (first,) = you.get("/v1/players/me/tokens")["tokens"]
    second = Client(you.base, you.post("/v1/players/me/tokens", status=201)["token"])
    second.delete(f"/v1/players/me/tokens/{first['id']}", 204)
    gateway.restart()
    expect(page.locator("#refusal")).to_have_text(you.get("/v1/players/me", 401)["detail"])
