"""Debian's Firefox and WebKit, which Playwright cannot drive. Each can open an address, call a
script and perform WebDriver's input actions. Neither can reach anything but loopback.
"""

import itertools
import json
import os
import signal
import socket
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

import requests
from websockets.sync.client import connect

from tests.deploy.programs import program
from tests.support.processes import PATIENCE, Process, environment, eventually, free_port


class Firefox:
    """Speaks WebDriver BiDi, which needs no geckodriver."""

    def __init__(self, connection):
        self._connection, self._ids = connection, itertools.count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        number = next(self._ids)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._connection.recv(PATIENCE))).get("id") != number:
            pass
        if answer["type"] == "error":
            raise BrowserError(answer["message"])
        return answer["result"]

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def call(self, function, *arguments):
        source, target = _calling(function, arguments), {"context": self._tab}
        done = self._send("script.evaluate", expression=source, target=target, awaitPromise=False)
        if done["type"] == "exception":
            raise BrowserError(done["exceptionDetails"]["text"])
        return json.loads(done["result"]["value"])

    def perform(self, source):
        self._send("input.performActions", context=self._tab, actions=[source])


class WebKit:
    """Speaks classic WebDriver."""

    def __init__(self, url, capabilities):
        self._url, self._http = f"{url}/session", requests.Session()
        self._http.trust_env = False
        self._url += "/" + self._send("", capabilities={"alwaysMatch": capabilities})["sessionId"]

    def _send(self, path, **body):
        answer = self._http.post(self._url + path, json=body, timeout=PATIENCE)
        if not answer.ok:
            raise BrowserError(answer.text)
        return answer.json()["value"]

    def resize(self, width, height):
        self._send("/window/rect", width=width, height=height)

    def open(self, url):
        self._send("/url", url=url)

    def call(self, function, *arguments):
        script = f"return {_calling(function, arguments)}"
        return json.loads(self._send("/execute/sync", script=script, args=[]) or "null")

    def perform(self, source):
        self._send("/actions", actions=[source])

    def close(self):
        self._http.delete(self._url, timeout=PATIENCE)


class BrowserError(Exception):
    pass


@contextmanager
def firefox(folder):
    """Its calls home go to a proxy's port that is ours, and takes no connection."""
    with ExitStack() as stack:
        nowhere = stack.enter_context(socket.socket())
        nowhere.bind(("127.0.0.1", 0))
        preferences = {
            "dom.w3c_touch_events.enabled": 1,
            "ui.primaryPointerCapabilities": 1,  # Coarse, and cannot hover.
            "ui.allPointerCapabilities": 1,
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.trr.mode": 5,
            "dom.ipc.processPrelaunch.enabled": False,
            "browser.newtabpage.enabled": False,
        }
        for scheme in "http", "ssl":
            preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
            preferences[f"network.proxy.{scheme}_port"] = nowhere.getsockname()[1]
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
        browser = stack.enter_context(_running([program("firefox-esr"), *flags], HOME=str(folder)))
        address = browser.expect(r"WebDriver BiDi listening on (ws://\S+)")[1]
        options = {"proxy": None, "open_timeout": PATIENCE, "ping_interval": None}
        yield Firefox(stack.enter_context(connect(f"{address}/session", **options)))


@contextmanager
def webkit(folder, server_url):
    """The server is its proxy, so any host name leads there and none is looked up."""
    driver, port = program("WebKitWebDriver"), free_port()
    with ExitStack() as stack:
        screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x900x24"]
        display = stack.enter_context(_running([*screen, "-nolisten", "tcp"])).expect(r"^(\d+)$")[1]
        settings = {
            "DISPLAY": f":{display}",
            "GDK_BACKEND": "x11",
            "HOME": str(folder),
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        stack.enter_context(_running([driver, f"--port={port}"], **settings))
        eventually(lambda: _listens(port))
        proxy = {"proxyType": "manual", "httpProxy": urlsplit(server_url).netloc}
        browser = WebKit(f"http://127.0.0.1:{port}", {"proxy": proxy})
        stack.callback(browser.close)
        yield browser


def _calling(function, arguments):
    return f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(command, **settings):
    """Ends the program's children too."""
    with Process(command=command, env=environment(**settings)) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
