"""What a play does for the seat at once, as anyone can see from its own piles and the middle."""

from collections.abc import Iterator
from enum import Enum, auto

from service.games.cards import ACE, KING, RANK, Card
from service.games.nertz.moves import WORK, Play, index_of
from workers.bots.nertz.tableau import ABOVE, Tableau, takers


class Feature(Enum):
    NERTZ_TO_FOUNDATION = auto()
    NERTZ_TO_WORK = auto()
    NERTZ_TO_SPACE = auto()
    WASTE_TO_FOUNDATION = auto()
    WASTE_TO_WORK = auto()
    WORK_TO_FOUNDATION = auto()
    MERGE = auto()
    SPLIT_FOR_NERTZ = auto()
    SPLIT_FOR_POINT = auto()

    FREES_NERTZ = auto()
    NEARLY_FREES_NERTZ = auto()
    LEADS_TO_NERTZ = auto()
    HEADS_FOR_NERTZ = auto()
    TAKES_ONLY_PLACE = auto()
    MAKES_SPACE = auto()
    FILLS_SPACE = auto()
    WASTE_ALLOWS_MERGE = auto()
    POINT_ALLOWS_MERGE = auto()
    OPENINGS = auto()
    NERTZ_RANK = auto()
    WASTE_RANK = auto()
    WASTE_IS_LOW = auto()
    COVERS_POINT = auto()
    COVERS_LONE_POINT = auto()


Features = Iterator[tuple[Feature, float]]


def kind(play: Play, before: Tableau, nertz: Card | None) -> Feature | None:
    """None for a move between work piles that gains nothing by itself."""
    if play.to not in WORK:
        if play.source in WORK:
            return Feature.WORK_TO_FOUNDATION
        return (
            Feature.NERTZ_TO_FOUNDATION if play.source == "nertz" else Feature.WASTE_TO_FOUNDATION
        )
    onto = before.work[index_of(play.to)]
    if play.source == "nertz":
        return Feature.NERTZ_TO_WORK if onto else Feature.NERTZ_TO_SPACE
    if play.source == "waste":
        return Feature.WASTE_TO_WORK
    left = before.work[index_of(play.source)][: -len(before.lifted(play))]
    if not left:
        return Feature.MERGE if onto else None
    if not onto and nertz:
        return None
    if left[-1] in before.wanted:
        return Feature.SPLIT_FOR_POINT
    return Feature.SPLIT_FOR_NERTZ if nertz in takers(left) else None


def effects(play: Play, before: Tableau, after: Tableau, nertz: Card | None) -> Features:
    yield Feature.OPENINGS, (len(after.openings()) - len(before.openings())) / 2
    if nertz and play.source != "nertz":
        yield Feature.FREES_NERTZ, after.has_place(nertz) - before.has_place(nertz)
    yield from (_on_work if play.to in WORK else _on_foundation)(play, before, after, nertz)


def _on_foundation(play: Play, before: Tableau, after: Tableau, nertz: Card | None) -> Features:
    card = play.card
    yield Feature.TAKES_ONLY_PLACE, RANK[card] != ACE and before.wanted.count(card) == 1
    if play.source in WORK:
        yield Feature.MAKES_SPACE, not after.work[index_of(play.source)]
        yield Feature.POINT_ALLOWS_MERGE, after.merges() - before.merges()
    if nertz and nertz[1] == card[1] and ABOVE.get(card) not in before.wanted:
        between = after.cards_before(nertz)
        if nertz == ABOVE.get(card):
            yield Feature.LEADS_TO_NERTZ, 1
        elif 0 < between < before.cards_before(nertz):
            yield Feature.HEADS_FOR_NERTZ, 1 / between


def _on_work(play: Play, before: Tableau, after: Tableau, nertz: Card | None) -> Features:
    onto = before.work[index_of(play.to)]
    rank = RANK.get(play.card, KING // 2)
    height = (rank - ACE) / (KING - ACE)
    covered = 1 / (1 + before.cards_before(onto[-1])) if onto else 0
    yield Feature.COVERS_POINT, covered
    if play.source == "nertz" and onto:
        yield Feature.NERTZ_RANK, height
    if play.source == "waste":
        yield Feature.WASTE_RANK, height
        yield Feature.WASTE_IS_LOW, rank <= 3
        yield Feature.FILLS_SPACE, not onto
        yield Feature.COVERS_LONE_POINT, covered if len(onto) == 1 else 0
        yield Feature.WASTE_ALLOWS_MERGE, after.merges() > before.merges()
        if nertz and not before.has_place(nertz) and not after.has_place(nertz):
            yield Feature.NEARLY_FREES_NERTZ, after.one_short(nertz) - before.one_short(nertz)
