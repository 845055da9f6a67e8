"""What an expert also sees in a play: its plan, its rivals' cards, and the stock to come."""

from service.games.cards import ACE, JOKER, RANK, Card
from service.games.nertz.moves import WORK, Play
from service.games.nertz.view import NertzBoard
from workers.bots.nertz.features import Feature, Features
from workers.bots.nertz.memory import Memory
from workers.bots.nertz.tableau import ABOVE, Tableau, takers

PLAN_MOVES = 3
DISCOUNT = 0.85
"""A coming card's value shrinks by this factor with each flip, as the table may change."""


class Lookahead:
    """One decision's look ahead."""

    def __init__(self, board: NertzBoard, memory: Memory, before: Tableau) -> None:
        self._own = board.layouts[memory.seat]
        self._rivals = [each for seat, each in enumerate(board.layouts) if seat != memory.seat]
        self._memory, self._before = memory, before
        nertz = self._own.nertz_top
        self._moves = before.moves_to_place(nertz, PLAN_MOVES) if nertz else 0

    def nears_place(self, after: Tableau) -> int:
        """1 for a step on the shortest way to a place for the Nertz card, -1 for a step off it."""
        if not self._moves or not (nertz := self._own.nertz_top):
            return 0
        moves = after.moves_to_place(nertz, PLAN_MOVES - 1)
        if 0 < moves < self._moves:
            return 1
        return -1 if moves > self._moves and self._moves < PLAN_MOVES else 0

    def effects(self, play: Play, after: Tableau) -> Features:
        if play.source != "nertz":
            yield Feature.NEARS_PLACE, self.nears_place(after)
        if play.source == "waste":
            yield from self._coming(after, self._memory.coming(top_played=True), 1)
            yield from self._coming(self._before, self._memory.coming(), -1)
        if play.to not in WORK:
            yield Feature.CATCHES_UP, not self._own.nertz_count
            yield from self._on_rivals(play.card)

    def _on_rivals(self, card: Card) -> Features:
        before, rivals = self._before, self._rivals
        if (opened := ABOVE.get(card)) and opened not in before.wanted:
            fed = [rival.nertz_count for rival in rivals if rival.nertz_top == opened]
            yield Feature.FEEDS_NERTZ, bool(fed)
            yield Feature.FEEDS_LAST_CARDS, sum(1 / count for count in fed)
            yield (
                Feature.FEEDS_WORK,
                any(p[-1:] == (opened,) for rival in rivals for p in rival.work),
            )
        if RANK[card] != ACE and before.wanted.count(card) == 1:
            yield Feature.BEATS_NERTZ, any(rival.nertz_top == card for rival in rivals)
            tops = [pile[-1] for rival in rivals for pile in rival.work if pile]
            yield Feature.BEATS_RIVAL, card in tops or any(r.waste_top == card for r in rivals)

    def _coming(self, tableau: Tableau, cards: list[Card | None], weight: float) -> Features:
        """Taking a card from the waste changes which cards every later pass shows."""
        nertz, counted = self._own.nertz_top, set()
        for card in cards:
            weight *= DISCOUNT
            if card is None:
                yield Feature.COMING_UNSEEN, weight
            elif card in counted or card == JOKER:
                continue
            elif card in tableau.wanted:
                yield Feature.COMING_POINTS, weight
                yield Feature.COMING_FOR_NERTZ, weight * (nertz == ABOVE.get(card, ""))
            elif tableau.has_place(card):
                fitting = takers((card,))
                yield Feature.COMING_FOR_NERTZ, weight * (nertz in fitting)
                yield (
                    Feature.COMING_MERGES,
                    weight * any(p[0] in fitting for p in tableau.work if p),
                )
            counted.add(card)
