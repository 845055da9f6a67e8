"""One real Chromium for each test process, and a context of its own for each visitor."""

import json
import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import LAN_HOST
from tests.support.processes import PATIENCE

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    "--disable-gpu",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
    # The address bar's pop-ups take longer to load than the app, in every context. This flag
    # replaces Playwright's own, so it also names the features that would call other hosts.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,"
    "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch",
]
_DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def chromium():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("The browser tests need Chromium on the PATH, or its path in CHROMIUM.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


@pytest.fixture
def visit(chromium, server):
    """Opens an address as a player, or as nobody. Any script error, breach of the content policy
    or request to another host fails the test.
    """
    contexts, faults = [], []

    def visit(address, player=None, *, phone=False, base=None, motion=False, **options):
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
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith((base, "data:")) or faults.append(r.url))
        page.goto(address.removeprefix("/v1"))
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
