"""The facts of one view of Nertz."""

from service.games.cards import Card
from service.games.names import Names
from service.games.nertz.moves import WORK, Play, index_of
from service.games.nertz.ruleset import Ruleset
from service.games.nertz.scoring import is_last_round, score
from service.games.nertz.view import NertzBoard
from service.games.words import written
from service.table.view import View
from workers.bots.nertz.tableau import Tableau


class Situation:
    def __init__(self, view: View, seat: int, ruleset: Ruleset, names: Names) -> None:
        assert isinstance(view.board, NertzBoard)
        self.view, self.board, self.seat = view, view.board, seat
        self.ruleset, self.names = ruleset, names
        self.layout = view.board.layouts[seat]

    def plays(self) -> list[Play]:
        return [move for move in self.view.legal_moves if isinstance(move, Play)]

    def nertz_plays(self) -> list[Play]:
        """A foundation first, and a space last, since that would also take the next card."""
        plays = [play for play in self.plays() if play.source == "nertz"]
        return sorted(plays, key=lambda play: (play.to in WORK, self.is_space(play.to)))

    def scoring_plays(self) -> list[Play]:
        return [play for play in self.plays() if play.to not in WORK]

    def is_space(self, pile: str) -> bool:
        return pile in WORK and not self.layout.work[index_of(pile)]

    def place(self, play: Play) -> str:
        if play.to not in WORK:
            return "to a foundation"
        pile = self.layout.work[index_of(play.to)]
        return f"onto {written(pile[-1])}" if pile else "to an empty work pile"

    def tableau(self) -> Tableau:
        return Tableau.of(self.board, self.seat)

    def after(self, play: Play) -> Tableau:
        return self.tableau().after(play)

    def rival_waiting_for(self, card: Card) -> int | None:
        """One who shows this card on top of a pile, while no foundation takes it."""
        if card in self.tableau().wanted:
            return None
        for seat, each in enumerate(self.board.layouts):
            tops = (each.nertz_top, each.waste_top, *(pile[-1] for pile in each.work if pile))
            if seat != self.seat and card in tops:
                return seat
        return None

    def frees_rivals_nertz_card(self, play: Play) -> bool:
        opened = set(self.after(play).wanted) - set(self.tableau().wanted)
        layouts = enumerate(self.board.layouts)
        return any(each.nertz_top in opened for seat, each in layouts if seat != self.seat)

    def cards_to_score(self) -> int:
        """Its own, off the foundations. A joker never goes there."""
        layout = self.layout
        held = layout.stock_count + layout.waste_count + sum(map(len, layout.work))
        return max(0, layout.nertz_count + held - self.ruleset.jokers)

    def totals_after_call(self) -> list[int]:
        totals = [
            seat.total + score(self.ruleset, layout.played, layout.nertz_count)
            for seat, layout in zip(self.view.seats, self.board.layouts, strict=True)
        ]
        totals[self.seat] += self.ruleset.call_bonus
        return totals

    def call_ends_game(self) -> bool:
        return is_last_round(self.ruleset, self.view.round, self.totals_after_call())

    def call_wins(self) -> bool:
        """Outright, against at least one rival."""
        totals = self.totals_after_call()
        own = totals.pop(self.seat)
        return bool(totals) and own > max(totals) and self.call_ends_game()
