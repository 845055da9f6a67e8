"""Discards that give too much away, where the hand had another to spare."""

from service.app.coaching.review import Grade
from service.games.cards import JOKER, Card, without
from service.games.rummy.moves import Discard
from service.games.words import counted, listed, written
from workers.bots.rummy.shedding import nearly_fitting
from workers.coach.coach import Mistake
from workers.coach.rummy import danger
from workers.coach.rummy.situation import Situation

_FEW_POINTS = 5
"""Once somebody is down, a card that sheds more points than this is the better one to let go."""
_ABOUT_TO_GO_OUT = 2


def wild_thrown(now: Situation, card: Card) -> Mistake | None:
    if card not in now.hand.wilds:
        return None
    if now.nearest_out(_ABOUT_TO_GO_OUT) is not None and _only_sheds_points(now, card):
        return None
    spare = _spare(now, card)
    if not spare or (now.hand.surplus_wild() and not now.shedding):
        return None
    better = min(spare, key=lambda each: not danger.is_safe(now, each))
    what = "a joker" if card == JOKER else f"the wild {written(card)}"
    text = f"discarded {what}, which can stand for any card, with {written(better)} to spare"
    return Mistake("wild_discarded", "blunder", Discard(better), text, now.memory.turns)


def needed_card_thrown(now: Situation, card: Card) -> Mistake | None:
    """Once a rival is down, it may be better to shed points than to go on building."""
    hand = now.hand
    if now.shedding or hand.board.melds or card in hand.wilds:
        return None
    short = now.short(hand.cards)
    if now.short_without(card) <= short:
        return None
    loose = [
        each
        for each in _spare(now, card)
        if now.short_without(each) <= short
        and not hand.hand_affinity(each)
        and danger.is_safe(now, each)
    ]
    if not loose:
        return None
    text = (
        f"discarded {written(card)} and was then {counted(now.short_without(card), 'card')} short "
        f"of the contract, when discarding {written(loose[0])} would have kept it at "
        f"{counted(short, 'card')}"
    )
    return Mistake("needed_discard", "slip", Discard(loose[0]), text, now.memory.turns)


def lay_off_given(now: Situation, card: Card) -> Mistake | None:
    if card in now.hand.wilds or not danger.next_can_lay_off(now, card):
        return None
    rival, hand = now.next_seat, now.hand
    goes_out = hand.rivals[rival].count == 1
    if goes_out and hand.is_down and not all(each.down for each in hand.rivals.values()):
        return None  # Ending the round now may catch the others with full hands.
    if goes_out:
        safe = [each for each in _spare(now, card) if not danger.next_can_lay_off(now, each)]
        safe.sort(key=lambda each: not danger.is_safe(now, each))
    else:
        safe = _as_good_and_safe(now, card)
    if not safe:
        return None
    text = (
        f"discarded {written(card)}, which {now.names.seat(rival)} could take and lay off"
        f"{' to go out' if goes_out else ''}, when {written(safe[0])} was spare and fitted no meld"
    )
    grade: Grade = "blunder" if goes_out else "slip"
    return Mistake("lay_off_given", grade, Discard(safe[0]), text, now.memory.turns)


def wanted_card_given(now: Situation, card: Card) -> Mistake | None:
    want = danger.wanted(now, card)
    if not want or not (safe := _as_good_and_safe(now, card)):
        return None
    text = (
        f"discarded {written(card)} after {now.names.seat(want.rival)} had picked up "
        f"{listed(map(written, want.taken))}, when {written(safe[0])} was as easy to spare and "
        "went with nothing that a rival was seen to collect"
    )
    return Mistake("wanted_discard", "slip", Discard(safe[0]), text, now.memory.turns)


def _only_sheds_points(now: Situation, wild: Card) -> bool:
    """Whether it could well be meant to cut a loss, at no gain to the rival who is nearly out."""
    if danger.next_can_lay_off(now, wild):
        return False
    return now.hand.is_down or now.short(now.hand.cards) > 1


def _spare(now: Situation, instead_of: Card) -> list[Card]:
    """The natural cards whose loss would set the hand back no further, the least useful first."""
    hand = now.hand
    if now.shedding:
        cards = hand.naturals(now.shedding.deadwood)
    else:
        most = min(now.short_without(instead_of), now.short(hand.cards) + 1)
        cards = [each for each in hand.naturals(hand.cards) if now.short_without(each) <= most]
        if instead_of in hand.wilds:
            cards = [each for each in cards if hand.outs_without(each) is not None]
    cards = [each for each in cards if each != instead_of]
    return sorted(cards, key=lambda each: (*_use(now, each), -now.points(each)))


def _as_good_and_safe(now: Situation, card: Card) -> list[Card]:
    hand, use = now.hand, _use(now, card)
    least_points = now.points(card) - _FEW_POINTS if hand.board.melds else 0
    return [
        each
        for each in _spare(now, card)
        if danger.is_safe(now, each)
        and each not in hand.table_takes()
        and now.points(each) >= least_points
        and all(its <= other for its, other in zip(_use(now, each), use, strict=True))
    ]


def _use(now: Situation, card: Card) -> tuple[float, float]:
    """What the hand gives up with the card, in two measures. Less is less in both."""
    hand = now.hand
    if now.shedding:
        near = nearly_fitting(now.shedding.melds, hand.melding).get(card, 0)
        rest = without(now.shedding.deadwood, [card]) if card in now.shedding.deadwood else None
        return rest is None, near
    outs, copies = hand.outs_without(card), hand.not_held()
    return -sum(copies[each] for each in outs or ()), hand.hand_affinity(card)
