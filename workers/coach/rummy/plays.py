"""Turns that ended with cards in hand that should have gone to the table."""

from service.app.coaching.review import Grade
from service.games.cards import Card, without
from service.games.rummy.moves import GoDown, LayOff
from service.games.words import counted, listed, written
from workers.coach.coach import Mistake
from workers.coach.rummy.situation import ALL_BUT_OUT, Situation, laid_by, melds_of


def missed_out(now: Situation, discard: Card) -> Mistake | None:
    if not now.can_go_out:
        return None
    text = f"discarded {written(discard)}, but could have gone out by {way_out(now)}"
    return Mistake("missed_out", "blunder", now.plays[0], text, now.memory.turns)


def way_out(now: Situation) -> str:
    first = now.plays[0]
    steps = [f"going down with {melds_of(first)}"] if isinstance(first, GoDown) else []
    if lay_offs := [written(play.card) for play in now.plays if isinstance(play, LayOff)]:
        steps.append(f"laying off {listed(lay_offs)}")
    steps += [f"discarding {written(card)}" for card in now.left_after(now.plays)]
    return ", then ".join(steps)


def missed_down(now: Situation, discard: Card) -> Mistake | None:
    """Hiding a contract is sound until a rival is down: nobody has a place to lay off."""
    if not now.plays or not isinstance(way := now.plays[0], GoDown):
        return None
    if now.short_without(discard):
        text = (
            f"discarded {written(discard)} out of a finished contract, "
            f"and could have gone down with {melds_of(way)}"
        )
        return Mistake("missed_down", "blunder", way, text, now.memory.turns)
    if (rival := now.nearest_out()) is None:
        return None
    kept = now.points(*laid_by(now.plays))
    if discard not in now.left_after(now.plays):
        kept -= now.points(discard)
    text = (
        f"could have gone down with {melds_of(way)}, and kept {counted(kept, 'point')} "
        f"in hand instead while {now.names.seat(rival)} was {now.down_with(rival)}"
    )
    urgent = now.hand.rivals[rival].count <= ALL_BUT_OUT
    grade: Grade = "blunder" if urgent else "slip"
    return Mistake("missed_down", grade, way, text, grade, may_be_meant=True)


def missed_lay_off(now: Situation, discard: Card) -> Mistake | None:
    """A wild may be kept to bridge a gap later, until a rival is about to go out."""
    hand, urgent = now.hand, now.nearest_out(ALL_BUT_OUT) is not None
    if not hand.is_down or not now.plays:
        return None
    legal = [move for move in now.view.legal_moves if isinstance(move, LayOff)]
    planned = [play for play in now.plays if play in legal and isinstance(play, LayOff)]
    missed = [
        play
        for play in planned
        if (play.card not in hand.wilds or urgent or play.card == discard)
        and play.card not in hand.swappable()
    ]
    if not missed:
        return None

    kept = without(hand.cards, [discard])

    def has_a_reason(play: LayOff) -> bool:
        return play.card in kept and bool(play.card in hand.wilds or now.opened_by(play))

    play = min(missed, key=lambda each: (has_a_reason(each), each.card != discard))
    meld, card = written(*hand.board.melds[play.meld].cards), written(play.card)
    if play.card in kept:
        text = f"kept {card}, which could have been laid off on {meld} to shed its points"
    else:
        text = f"discarded {card}, when laying it off on {meld} would have left one card fewer"
    blocks = has_a_reason(play) and play.card not in hand.wilds
    grade: Grade = "blunder" if (urgent and not blocks) or discard in hand.wilds else "slip"
    return Mistake("missed_lay_off", grade, play, text, play.card)
