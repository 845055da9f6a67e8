"""Discards that give too much away, where the hand had another to spare."""

from service.app.coaching.review import Grade
from service.games.cards import JOKER, Card, without
from service.games.rummy.moves import Discard
from service.games.words import counted, listed, written
from workers.bots.rummy.shedding import nearly_fitting
from workers.coach.coach import Mistake
from workers.coach.rummy import danger
from workers.coach.rummy.situation import ALL_BUT_OUT, Situation

_FEW_POINTS = 5
"""Once somebody is down, a card that sheds more points than this is the better one to let go."""


def wild_thrown(now: Situation, card: Card) -> Mistake | None:
    """Once a rival is down, it may be meant to shed the wild's points."""
    if card not in now.hand.wilds:
        return None
    helps_next, cuts_loss = danger.next_can_lay_off(now, card), _cuts_a_loss(now, card)
    if cuts_loss and not helps_next:
        return None
    spare = _spare(now, card)
    if not spare or (now.hand.surplus_wild() and not now.shedding):
        return None
    better = min(spare, key=lambda each: not danger.is_safe(now, each))
    what = "a joker" if card == JOKER else f"the wild {written(card)}"
    why = "can stand for any card"
    if helps_next:
        why = f"{now.names.seat(now.next_seat)} could take and lay off"
    text = f"discarded {what}, which {why}, with {written(better)} to spare"
    grade: Grade = "slip" if cuts_loss and not now.shedding else "blunder"
    at_risk = now.nearest_out() is not None and now.is_costliest(card) and not now.shedding
    return Mistake("wild_discarded", grade, Discard(better), text, now.memory.turns, at_risk)


def needed_card_thrown(now: Situation, card: Card) -> Mistake | None:
    """A card with partners may be worth more than a place in the nearest plan, but not more than
    a finished set. Once a rival is down, it may be better to shed points than to go on building.
    """
    hand = now.hand
    if now.shedding or card in hand.wilds:
        return None
    short = now.short(hand.cards)
    if now.short_without(card) <= short:
        return None
    of_rank = sum(each[0] == card[0] for each in hand.cards)
    breaks_set = of_rank in hand.contract.set_sizes
    loose = [
        each
        for each in _spare(now, card)
        if (breaks_set or not hand.hand_affinity(each)) and _sheds_as_well(now, each, card)
    ]
    if not loose:
        return None
    text = (
        f"discarded {written(card)} and was then {counted(now.short_without(card), 'card')} short "
        f"of the contract, when discarding {written(loose[0])} would have kept it at "
        f"{counted(short, 'card')}"
    )
    return Mistake("needed_discard", "slip", Discard(loose[0]), text, now.memory.turns)


def playable_card_thrown(now: Situation, card: Card) -> Mistake | None:
    """From a contract that is kept in hand, and is still whole without it."""
    hand, before = now.hand, now.shedding
    if not before or hand.is_down or card in hand.wilds or card in before.deadwood:
        return None
    after = hand.shedding_of(without(hand.cards, [card]))
    dead = [each for each in _spare(now, card) if _sheds_as_well(now, each, card)]
    if not after or not dead or len(after.deadwood) < len(before.deadwood):
        return None
    text = (
        f"discarded {written(card)}, which could have been played with the contract, "
        f"and kept {written(dead[0])}, which could not"
    )
    return Mistake("needed_discard", "slip", Discard(dead[0]), text, now.memory.turns)


def lay_off_given(now: Situation, card: Card) -> Mistake | None:
    if card in now.hand.wilds or not danger.next_can_lay_off(now, card):
        return None
    rival, hand = now.next_seat, now.hand
    goes_out = hand.rivals[rival].count == 1
    if goes_out and hand.is_down and not all(each.down for each in hand.rivals.values()):
        return None  # Ending the round now may catch the others with full hands.
    if goes_out:
        safe = [each for each in _spare(now, card) if not danger.next_can_play(now, each)]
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


def _cuts_a_loss(now: Situation, wild: Card) -> bool:
    """Whether a rival may well go out before the wild can be played."""
    if now.nearest_out(ALL_BUT_OUT) is None or not now.is_costliest(wild):
        return False
    return now.hand.is_down or now.short(now.hand.cards) > 1


def _sheds_as_well(now: Situation, card: Card, instead_of: Card) -> bool:
    """Points count only once somebody is down."""
    if now.hand.board.melds and now.points(card) < now.points(instead_of):
        return False
    return danger.is_safe(now, card) and card not in now.hand.table_takes()


def _spare(now: Situation, instead_of: Card) -> list[Card]:
    """The natural cards that the hand could spare in its place, the least useful first."""
    cards = [each for each in now.spare() if each != instead_of]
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
