"""What is clearly wrong in Nertz: leaving the Nertz card, and calling or not at the wrong time."""

from service.app.coaching.review import Grade
from service.games.game import Event, Move
from service.games.names import Names
from service.games.nertz.moves import WORK, CallNertz, Flip, Play, Stuck
from service.games.nertz.ruleset import Ruleset
from service.games.words import counted, written
from service.table.view import View
from workers.bots.nertz.memory import Memory
from workers.coach.coach import Mistake
from workers.coach.nertz import hints
from workers.coach.nertz.situation import Situation


class NertzCoach:
    def __init__(self, seat: int, ruleset: Ruleset) -> None:
        self._seat = seat
        self._ruleset = ruleset
        self._memory = Memory(seat, ruleset)

    def observe(self, event: Event) -> None:
        """Only hints need the order of the stock. All that it judges by lies face up."""
        self._memory.observe(event)

    def judge(self, view: View, move: Move, names: Names) -> Mistake | None:
        now = Situation(view, self._seat, self._ruleset, names)
        match move:
            case CallNertz():
                return _losing_call(now)
            case Flip() | Stuck():
                did = "flipped" if isinstance(move, Flip) else "said stuck"
                return _nertz_card_left(now, did) or _missed_call(now, did)
            case Play():
                return _space_taken(now, move)
        return None

    def explain(self, view: View, move: Move, names: Names) -> str:
        now = Situation(view, self._seat, self._ruleset, names)
        return hints.explained(now, move, self._memory.coming())


def _nertz_card_left(now: Situation, did: str) -> Mistake | None:
    if not (plays := now.nertz_plays()):
        return None
    play = plays[0]
    scores = play.to not in WORK
    if not (gain := now.ruleset.nertz_penalty + scores):
        return None
    text = (
        f"{did} while {written(play.card)} could go from the Nertz pile {now.place(play)}, "
        f"which was worth {counted(gain, 'point')}"
    )
    is_free = scores and not now.frees_rivals_nertz_card(play)
    grade: Grade = "blunder" if is_free or now.is_space(play.to) else "slip"
    return Mistake("nertz_card_left", grade, play, text, now.layout.nertz_count)


def _space_taken(now: Situation, move: Play) -> Mistake | None:
    """The waste comes round again, and the Nertz card may wait long for another place."""
    if move.source != "waste" or not now.is_space(move.to) or not now.ruleset.nertz_penalty:
        return None
    plays = now.nertz_plays()
    if len(plays) != 1 or now.after(move).has_place(plays[0].card):
        return None
    text = (
        f"filled the only empty work pile with {written(move.card)} from the waste, "
        f"which left no place for {written(plays[0].card)} from the Nertz pile"
    )
    return Mistake("nertz_card_left", "slip", plays[0], text, now.layout.nertz_count)


def _losing_call(now: Situation) -> Mistake | None:
    """A seat that is further behind than it has cards has lost already."""
    totals, left = now.totals_after_call(), now.cards_to_score()
    better = next(iter(now.scoring_plays()), Flip())
    if not now.call_ends_game() or not 0 < max(totals) - totals[now.seat] <= left:
        return None
    if better not in now.view.legal_moves:
        return None
    winner = now.names.seat(totals.index(max(totals)))
    text = (
        f"called Nertz with {counted(left, 'card')} still to play, "
        f"which ended the game with {winner} ahead by {max(totals)} to {totals[now.seat]}"
    )
    return Mistake("losing_call", "blunder", better, text)


def _missed_call(now: Situation, did: str) -> Mistake | None:
    if now.layout.nertz_count or CallNertz() not in now.view.legal_moves or not now.call_wins():
        return None
    totals = sorted(now.totals_after_call())
    text = f"{did} when calling Nertz would have won the game by {totals[-1]} to {totals[-2]}"
    return Mistake("missed_call", "blunder", CallNertz(), text)
