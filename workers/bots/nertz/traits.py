"""What a play does for the seat at once, as anyone can see from its own piles and the middle."""

from collections.abc import Iterator
from enum import Enum, auto

from service.games.cards import ACE, KING, RANK, Card
from service.games.nertz.moves import WORK, Play, index_of
from workers.bots.nertz.tableau import ABOVE, Tableau, takers


class Trait(Enum):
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

    # The rest take `Foresight`.
    NEARS_PLACE = auto()
    FEEDS_NERTZ = auto()
    FEEDS_LAST_CARDS = auto()
    FEEDS_WORK = auto()
    BEATS_NERTZ = auto()
    BEATS_RIVAL = auto()
    COMING_POINTS = auto()
    COMING_FOR_NERTZ = auto()
    COMING_MERGES = auto()
    COMING_UNSEEN = auto()
    CATCHES_UP = auto()


Traits = Iterator[tuple[Trait, float]]


def kind(play: Play, before: Tableau, nertz: Card | None) -> Trait | None:
    """None for a move between work piles that gains nothing by itself."""
    if play.to not in WORK:
        if play.source in WORK:
            return Trait.WORK_TO_FOUNDATION
        return Trait.NERTZ_TO_FOUNDATION if play.source == "nertz" else Trait.WASTE_TO_FOUNDATION
    onto = before.work[index_of(play.to)]
    if play.source == "nertz":
        return Trait.NERTZ_TO_WORK if onto else Trait.NERTZ_TO_SPACE
    if play.source == "waste":
        return Trait.WASTE_TO_WORK
    left = before.work[index_of(play.source)][: -len(before.lifted(play))]
    if not left:
        return Trait.MERGE if onto else None
    if not onto and nertz:
        return None
    if left[-1] in before.wanted:
        return Trait.SPLIT_FOR_POINT
    return Trait.SPLIT_FOR_NERTZ if nertz in takers(left) else None


def effects(play: Play, before: Tableau, after: Tableau, nertz: Card | None) -> Traits:
    yield Trait.OPENINGS, (len(after.openings()) - len(before.openings())) / 2
    if nertz and play.source != "nertz":
        yield Trait.FREES_NERTZ, after.has_place(nertz) - before.has_place(nertz)
    yield from (_on_work if play.to in WORK else _on_foundation)(play, before, after, nertz)


def _on_foundation(play: Play, before: Tableau, after: Tableau, nertz: Card | None) -> Traits:
    card = play.card
    yield Trait.TAKES_ONLY_PLACE, RANK[card] != ACE and before.wanted.count(card) == 1
    if play.source in WORK:
        yield Trait.MAKES_SPACE, not after.work[index_of(play.source)]
        yield Trait.POINT_ALLOWS_MERGE, after.merges() - before.merges()
    if nertz and nertz[1] == card[1] and ABOVE.get(card) not in before.wanted:
        between = after.cards_before(nertz)
        if nertz == ABOVE.get(card):
            yield Trait.LEADS_TO_NERTZ, 1
        elif 0 < between < before.cards_before(nertz):
            yield Trait.HEADS_FOR_NERTZ, 1 / between


def _on_work(play: Play, before: Tableau, after: Tableau, nertz: Card | None) -> Traits:
    onto = before.work[index_of(play.to)]
    rank = RANK.get(play.card, KING // 2)
    height = (rank - ACE) / (KING - ACE)
    covered = 1 / (1 + before.cards_before(onto[-1])) if onto else 0
    yield Trait.COVERS_POINT, covered
    if play.source == "nertz" and onto:
        yield Trait.NERTZ_RANK, height
    if play.source == "waste":
        yield Trait.WASTE_RANK, height
        yield Trait.WASTE_IS_LOW, rank <= 3
        yield Trait.FILLS_SPACE, not onto
        yield Trait.COVERS_LONE_POINT, covered if len(onto) == 1 else 0
        yield Trait.WASTE_ALLOWS_MERGE, after.merges() > before.merges()
        if nertz and not before.has_place(nertz) and not after.has_place(nertz):
            yield Trait.NEARLY_FREES_NERTZ, after.one_short(nertz) - before.one_short(nertz)
