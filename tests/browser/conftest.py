"""A browser context of its own for each visitor."""

import json
from urllib.parse import urlsplit

import pytest

from tests.browser.traffic import Moves
from tests.support.processes import PATIENCE

_DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def visit(chromium, server):
    """Opens an address as a player, or as nobody. Any script error, breach of the content policy
    or request to another host fails the test. `prepare` is given the page before it loads, and
    `page.moves` watches its moves. A page that gets a route after it has loaded must be `routed`:
    Chromium takes a moment to begin intercepting, and a request could slip past.
    """
    contexts, faults = [], []

    def visit(
        address,
        player=None,
        *,
        phone=False,
        base=None,
        motion=False,
        prepare=None,
        routed=False,
        **options,
    ):
        base = base or server.url
        root, stored = urlsplit(base).path, []
        if player:
            who = player.get("/v1/players/me") | {"token": player.token}
            stored = [{"name": f"cardtable{root}.player", "value": json.dumps(who)}]
        context = chromium.new_context(
            **(_PHONE if phone else _DESKTOP),
            base_url=base,
            reduced_motion="no-preference" if motion else "reduce",
            storage_state={
                "origins": [{"origin": base.removesuffix(root), "localStorage": stored}]
            },
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith((base, "data:")) or faults.append(r.url))
        page.moves = Moves(page)
        if routed:
            page.route("**/never", lambda route: route.abort())
        if prepare:
            prepare(page)
        page.goto(address.removeprefix("/v1"))
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
