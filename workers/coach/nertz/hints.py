"""Why a move of Nertz is worth making."""

from service.games.cards import ACE, RANK, Card
from service.games.game import Move
from service.games.nertz.moves import WORK, CallNertz, Flip, Play, index_of
from service.games.words import written
from workers.bots.nertz.tableau import ABOVE
from workers.coach.nertz.situation import Situation


def explained(now: Situation, move: Move, coming: list[Card | None]) -> str:
    """`coming` has the cards that flipping will show, with None for one not yet seen."""
    if isinstance(move, Play):
        source = {"nertz": "your Nertz pile", "waste": "the waste"}.get(
            move.source, "its work pile"
        )
        return f"Play {written(move.card)} from {source} {now.place(move)}: {_gain(now, move)}."
    if isinstance(move, CallNertz):
        if now.call_wins():
            return "Call Nertz: it wins you the game."
        return "Call Nertz: your pile is empty, and the call stops the others from scoring."
    what = "Flip" if now.layout.stock_count else "Turn the waste over"
    if not isinstance(move, Flip):
        what = "Say that you are stuck"
    if not now.layout.nertz_count and now.call_ends_game() and not now.call_wins():
        return f"{what}: calling Nertz now would end the game without a clear win for you."
    if not isinstance(move, Flip):
        return f"{what}: once everyone has, the stocks shift or the round ends."
    return f"{what}: {_flipping(now, coming)}."


def _flipping(now: Situation, coming: list[Card | None]) -> str:
    if plays := now.scoring_plays():
        return _waiting(now, plays)
    if plays := now.nertz_plays() or [play for play in now.plays() if play.source == "waste"]:
        play = min(plays, key=lambda each: now.is_space(each.to))
        cost = "use up that space" if now.is_space(play.to) else "cover it"
        return f"{written(play.card)} could go {now.place(play)}, but would {cost} and not score"
    if not now.tableau().may_place_any(coming):
        return "no card that your flips show has a place now, but a rival's play may make one"
    if now.plays():
        return "no card can score or leave your Nertz pile now"
    return "none of your cards that are face up has a place now"


def _waiting(now: Situation, plays: list[Play]) -> str:
    """What speaks for leaving a point unscored."""
    for play in plays:
        if (above := ABOVE.get(play.card)) and (rival := now.rival_waiting_for(above)) is not None:
            helped = f"would let {now.names.seat(rival)} play {written(above)}"
            return f"{written(play.card)} would score a point, but {helped}"
    play = plays[0]
    scores = f"{written(play.card)} would score a point"
    if RANK[play.card] == ACE:
        return f"{scores}, but would start a foundation that your rivals can use too"
    if play.source in WORK:
        return f"{scores}, but while it stays on its work pile you can build on it"
    if play.source == "waste" and now.ruleset.flip_count > 1:
        return f"{scores}, but taking it out of the waste changes what your flips show"
    return f"{scores}, but it comes round again if you look for a better play first"


def _gain(now: Situation, play: Play) -> str:
    scores, left = play.to not in WORK, now.layout.nertz_count
    if play.source == "nertz":
        rest = "lets you call Nertz" if left == 1 else "brings you a card nearer to calling Nertz"
        return f"it scores a point and {rest}" if scores else f"it {rest}"
    effect = _effect(now, play)
    if scores:
        return f"it scores a point and {effect}" if effect else "it scores a point"
    if effect:
        return f"it {effect}"
    if play.source == "waste":
        shifts = ", which changes what your flips show" if now.ruleset.flip_count > 1 else ""
        return f"it gets a card out of the waste{shifts}"
    pile = now.after(play).work[index_of(play.source)]
    return f"it uncovers {written(pile[-1])}" if pile else "it moves the empty work pile"


def _effect(now: Situation, play: Play) -> str | None:
    before, after, nertz = now.tableau(), now.after(play), now.layout.nertz_top
    if nertz and after.has_place(nertz) and not before.has_place(nertz):
        return f"makes a place for {written(nertz)} from your Nertz pile"
    if after.work.count(()) > before.work.count(()):
        return "empties a work pile"
    pile = after.work[index_of(play.source)] if play.source in WORK else ()
    if pile and pile[-1] in after.wanted:
        return f"frees {written(pile[-1])} for a foundation"
    return None
