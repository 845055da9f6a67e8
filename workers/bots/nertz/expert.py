"""How an expert rates its plays: it tells its network what each would change."""

from collections.abc import Iterable
from functools import lru_cache
from operator import sub

from service.games.cards import JOKER, Card, Pile
from service.games.nertz.moves import WORK, Play, index_of
from service.games.nertz.scoring import score
from service.games.nertz.view import NertzBoard
from workers.bots.nertz import facts
from workers.bots.nertz.bits import BIT, EVERY_CARD, going_on, going_under, wanted_after
from workers.bots.nertz.features import kind
from workers.bots.nertz.flipping import Stock, without_top
from workers.bots.nertz.memory import Memory
from workers.bots.nertz.tableau import Tableau
from workers.bots.nertz.tallies import Rivals, rivals_of
from workers.bots.network import Facts, network

_SOURCES = {"nertz": facts.NERTZ, "waste": facts.WASTE}


def is_worth_rating(play: Play, before: Tableau, nertz: Card | None) -> bool:
    """Unlike `normal`, it may spend a space to bare a card that scores, with Nertz cards left."""
    return bool(kind(play, before, nertz) or kind(play, before, None))


def can_rate(board: NertzBoard, seat: int, plays: Iterable[Play]) -> bool:
    """The network knows no joker but one whose place in a pile says what it stands for."""
    own = board.layouts[seat]
    return (
        own.nertz_top != JOKER
        and all(play.card != JOKER for play in plays)
        and all(bits_of(pile) for pile in own.work if pile)
    )


def rate(
    board: NertzBoard, memory: Memory, before: Tableau, plays: list[Play]
) -> dict[Play, float]:
    described = describe(board, memory, before, plays)
    return dict(zip(described, network("nertz", "play").rate_each(described.values()), strict=True))


def describe(
    board: NertzBoard, memory: Memory, before: Tableau, plays: list[Play]
) -> dict[Play, Facts]:
    """Of plays that differ only in which twin foundation or which space they take, the first."""
    own, step = board.layouts[memory.seat], memory.ruleset.flip_count
    wanted = twice = 0
    for card in before.wanted:
        twice |= wanted & BIT[card]
        wanted |= BIT[card]
    order = [BIT.get(card or "", 0) for card in memory.order]
    size, turned = len(order), memory.turned
    nertz, unseen = BIT.get(own.nertz_top or "", 0), EVERY_CARD & ~memory.seen
    stock, in_stock, rivals = Stock(size, turned, step, 0), sum(order), _rivals(board, memory)
    piles = [bits_of(pile) for pile in before.work]
    layout = facts.of_layout(piles, wanted, nertz, unseen, order, stock, in_stock, rivals)
    table = facts.of_table(rivals, own.nertz_count, wanted, size, (size - turned) // step)
    described: dict[Play, Facts] = {}
    tried = set()
    for play in plays:
        bit, onto = BIT[play.card], piles[index_of(play.to)] if play.to in WORK else -1
        if (bit, onto) in tried:
            continue
        tried.add((bit, onto))
        source = _SOURCES.get(play.source, facts.WORK)
        after = facts.of_layout(
            [bits_of(pile) for pile in before.after(play).work],
            wanted_after(bit, wanted, twice) if onto < 0 else wanted,
            0 if source == facts.NERTZ else nertz,
            unseen,
            order,
            without_top(stock) if source == facts.WASTE else stock,
            in_stock & ~bit,
            rivals,
        )
        about = facts.of_play(
            bit, source, bits_of(before.lifted(play)), onto, wanted, twice, rivals
        )
        described[play] = (*layout, *table, *map(sub, after, layout), *about)
    return described


@lru_cache(maxsize=1024)
def bits_of(pile: Pile) -> int:
    """A joker counts as a card that it could stand for, and jokers alone as nothing."""
    bits = [BIT.get(card, 0) for card in pile]
    for index in range(1, len(pile)):
        bits[index] = bits[index] or _one_of(going_on(bits[index - 1]))
    for index in reversed(range(1, len(pile))):
        bits[index - 1] = bits[index - 1] or _one_of(going_under(bits[index]))
    return sum(bits)


def _one_of(cards: int) -> int:
    return cards & -cards


def _rivals(board: NertzBoard, memory: Memory) -> Rivals:
    layouts, ruleset = board.layouts, memory.ruleset
    return rivals_of(
        memory.seat,
        len(layouts),
        [score(ruleset, each.played, each.nertz_count) for each in layouts],
        [each.nertz_count for each in layouts],
        [BIT.get(each.nertz_top or "", 0) for each in layouts],
        [BIT.get(each.waste_top or "", 0) for each in layouts],
        [list(map(bits_of, each.work)) for each in layouts],
    )
