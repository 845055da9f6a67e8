"""Doing what a hint or a remark points at."""

from tests.browser.traffic import soon

# Where the arrow points, once it has stood still for longer than the rings take to be drawn again.
_ARROW = """async () => {
  const read = () => JSON.stringify(document.querySelector(".ring")?.getBoundingClientRect());
  for (let before; ; await new Promise((done) => setTimeout(done, 170))) {
    const now = read();
    if (now === before) return now && JSON.parse(now);
    before = now;
  }
}"""
_MOST_TAPS = 3


def sentence(page):
    return page.locator(".hint-sentence")


def plain(text):
    """Without the marks that keep suits from being drawn as emoji."""
    return text.replace("\ufe0e", "")


def ringed(page, selector=".ring"):
    """The name of what lies in the middle of each ring."""
    page.evaluate(_ARROW)
    return page.locator(selector).evaluate_all(
        """(rings) => rings.map((ring) => {
          const { x, y, width, height } = ring.getBoundingClientRect();
          const under = document.elementFromPoint(x + width / 2, y + height / 2);
          return under.closest("[aria-label]").ariaLabel;
        })"""
    )


def follow_the_arrow(page):
    """Taps wherever it points, and returns the move that the server accepted."""
    sent, made = len(page.moves.sent), len(page.moves.made)
    for _ in range(_MOST_TAPS):
        box = page.evaluate(_ARROW)
        if len(page.moves.sent) > sent:
            break
        assert box, "Nothing is pointed at."
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return soon(page, lambda: page.moves.made[made:])[0][1]
