"""A person at one of the browsers of `engines.py`, who finds things by their roles and names."""

import time

from tests.browser.engines import BrowserError
from tests.support.processes import PATIENCE

# A point at which the thing would take a press: it is enabled, and nothing covers it there.
_FIND = """(role, name, within) => {
  const SELECTORS = {
    button: "button, [role=button]",
    group: "[role=group]",
    heading: "h1, h2, h3",
    link: "a[href]",
    region: "section",
    table: "table",
    textbox: "input",
  };
  const nameOf = (each) => each.getAttribute("aria-label") ?? (each.labels?.[0] ?? each).innerText;
  const all = (place, role, name) => [...place.querySelectorAll(SELECTORS[role])].filter(
    (each) => new RegExp(`^(${name})$`).test(nameOf(each).trim()));
  const places = within ? all(document, ...within) : [document];
  for (const each of places.flatMap((place) => all(place, role, name))) {
    if (each.disabled || each.getAttribute("aria-disabled") === "true") continue;
    each.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = each.getBoundingClientRect();
    for (const [across, down] of [[0.5, 0.5], [0.15, 0.5], [0.5, 0.15], [0.15, 0.15]]) {
      const [x, y] = [Math.round(left + width * across), Math.round(top + height * down)];
      if (each.contains(document.elementFromPoint(x, y))) return { x, y };
    }
  }
}"""
_RING = """() => {
  const box = document.querySelector(".ring:not(.dashed)")?.getBoundingClientRect();
  return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}"""
# What it notes outlives the page, since every link loads a new one.
_WATCH = """() => {
  if (window.watched) return;
  window.watched = true;
  const note = (key, text) => sessionStorage.setItem(key, `${sessionStorage[key] ?? ""}${text}\\n`);
  addEventListener("error", (event) => note("faults", `${event.message} in ${event.filename}`));
  addEventListener("unhandledrejection", (event) => note("faults", event.reason));
  addEventListener("securitypolicyviolation", (event) => note("faults", event.violatedDirective));
  addEventListener("pointerdown", (event) => note("pointers", event.pointerType), true);
}"""


class Visitor:
    """`pointer` is `mouse` or `touch`. A name is a regular expression for the whole name."""

    def __init__(self, browser, base, pointer):
        self.browser, self.base, self.pointer = browser, base, pointer

    def find(self, role, name, within=None):
        return self._once_still(f"{role} {name!r}", _FIND, role, name, within)

    def press_the_ring(self):
        """That of a hint or a remark."""
        self._stroke(self._once_still("ring", _RING))

    def _once_still(self, what, finder, *arguments):
        give_up, before, trouble = time.monotonic() + PATIENCE, None, None
        while time.monotonic() < give_up:
            try:
                self.browser.call(_WATCH)
                point = self.browser.call(finder, *arguments)
            except BrowserError as error:  # One page is giving way to the next.
                point, trouble = None, error
            if point and point == before:
                return point
            before = point
            time.sleep(0.08)
        page = self.browser.call("() => document.body.innerText")
        raise AssertionError(f"No {what} ({trouble}, {self.noted('faults')}) in:\n{page}")

    def press(self, name, within=None, role="button"):
        self._stroke(self.find(role, name, within))

    def drag(self, start, end):
        halfway = {axis: (start[axis] + end[axis]) // 2 for axis in "xy"}
        self._stroke(start, halfway, end)

    def type(self, name, text):
        self.press(name, role="textbox")
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keys", "actions": keys})

    def noted(self, key):
        return set(self.browser.call("(key) => sessionStorage[key] ?? ''", key).splitlines())

    def _stroke(self, first, *rest):
        actions = [
            {"type": "pointerMove", **first},
            {"type": "pointerDown", "button": 0},
            *({"type": "pointerMove", "duration": 50, **point} for point in rest),
            {"type": "pointerUp", "button": 0},
        ]
        source = {"type": "pointer", "id": "hand", "parameters": {"pointerType": self.pointer}}
        self.browser.perform(source | {"actions": actions})
