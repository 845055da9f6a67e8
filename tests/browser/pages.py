"""Finding things on a page as a player does: by their roles and names."""

LAN_HOST = "table.test"
"""The browser takes this name to loopback, and trusts it as little as any plain-HTTP address."""


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def card(place, name):
    return place.get_by_label(name, exact=True)


def area(page, name):
    return page.get_by_role("region", name=name, exact=True)


def group(place, name):
    return place.get_by_role("group", name=name, exact=True)


def status(page):
    return page.get_by_role("status")


def toast(page):
    return page.get_by_role("alert")


def labels(place):
    return place.locator(".card").evaluate_all("cards => cards.map(card => card.ariaLabel)")


def settled(page):
    """Waits until the server has confirmed or refused every Nertz move that the page has made."""
    page.locator(".nertz:not([data-pending])").wait_for()


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def from_menu(page, item):
    button(page, "More").click()
    button(page, item).click()


def unfold(page, title):
    page.locator("summary").filter(has=page.get_by_text(title, exact=True)).click()


def scores(page):
    rows = page.get_by_role("table", name="Score sheet").locator("tbody tr")
    rows.first.wait_for()
    return [" ".join(row.split()) for row in rows.all_inner_texts()]


def fits_the_screen(page):
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll('.board')]
           .every(box => box.scrollWidth <= box.clientWidth)"""
    )
