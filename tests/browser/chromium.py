"""Starting the real Chromium."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import LAN_HOST
from tests.support.processes import PATIENCE

# The headless shell is the same engine, but builds no window around each context.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    "--disable-gpu",
    "--no-proxy-server",
    # A page lives for seconds, so optimizing its scripts and collecting early never pay off.
    "--js-flags=--max-optimized-bytecode-size=0 --no-maglev --single-threaded-gc "
    "--min-semi-space-size=32",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
    # The address bar's pop-ups take longer to load than the app, in every context. This flag
    # replaces Playwright's own, so it also names the features that would call other hosts.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,"
    "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch",
]


@contextmanager
def launched():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("The browser tests need Chromium on the PATH, or its path in CHROMIUM.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)
