"""How cards pass between a stock and its waste (rules 7 and 9)."""

from service.games.nertz.board import Layout


def flipped(layout: Layout, count: int) -> Layout:
    packet = layout.stock[-count:][::-1]
    return Layout(layout.nertz, layout.work, layout.stock[:-count], layout.waste + packet)


def turned_over(layout: Layout) -> Layout:
    return Layout(layout.nertz, layout.work, layout.waste[::-1], ())


def rotated(layout: Layout, flip_count: int) -> Layout:
    order = layout.waste + layout.stock[::-1]
    stock = (order[1:] + order[:1])[::-1]
    return flipped(Layout(layout.nertz, layout.work, stock, ()), flip_count)
