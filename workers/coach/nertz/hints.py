"""Why a move of Nertz is worth making."""

from service.games.game import Move
from service.games.nertz.moves import WORK, CallNertz, Flip, Play, index_of
from service.games.words import written
from workers.coach.nertz.situation import Situation


def explained(now: Situation, move: Move) -> str:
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
        return f"{what}: the stocks shift once everyone has said so, which shows new cards."
    if not now.plays():
        return f"{what}: none of your cards has a place now."
    if now.nertz_plays() or now.scoring_plays():
        return f"{what}: you have a play, but can look for a better one first."
    return f"{what}: no card can score or leave your Nertz pile now."


def _gain(now: Situation, play: Play) -> str:
    scores, left = play.to not in WORK, now.layout.nertz_count
    if play.source == "nertz":
        rest = "empties that pile" if left == 1 else "brings you a card nearer to calling Nertz"
        return f"it scores a point and {rest}" if scores else f"it {rest}"
    effect = _effect(now, play)
    if scores:
        return f"it scores a point and {effect}" if effect else "it scores a point"
    if effect:
        return f"it {effect}"
    if play.source == "waste":
        return "it gets a card out of the waste, which changes what your flips show"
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
