"""Rummy's events in English, from the form in which an audience sees them."""

from typing import assert_never

from service.games.names import Names
from service.games.rummy import events
from service.games.rummy.moves import Kind, Reply
from service.games.rummy.view import Contract, DrawSeen, ExtrasSeen, HandsSeen, ReshuffleSeen
from service.games.words import counted, listed, written

_Seen = HandsSeen | DrawSeen | ExtrasSeen | ReshuffleSeen | events.PublicEvent
_Taking = (
    DrawSeen
    | ExtrasSeen
    | events.DiscardTaken
    | events.DrawDeferred
    | events.OfferAnswered
    | events.Bought
)

ENDINGS = {
    "went_out": "a hand is empty",
    "nothing_to_draw": "nothing is left to draw",
    "no_card_fits": "everyone is down and no card fits a meld",
    "turns_used_up": "the turns are used up",
}

_REPLIES: dict[Reply, str] = {
    "buy": "asks to buy",
    "pass": "passes on",
    "allow": "allows the buy of",
    "disallow": "claims",
}
_USUAL_SIZE: dict[Kind, int] = {"set": 3, "run": 4}


def sentence(event: _Seen, names: Names) -> str:
    match event:
        case HandsSeen():
            return f"Round {event.round} is dealt: {_contract(event.contract)}."
        case ReshuffleSeen():
            return "The discards are shuffled to be the main pile."
        case events.OfferTimedOut(seats):
            return f"No answer comes from {listed(map(names.seat, seats))}."
        case events.OfferDeclined(card):
            return f"Nobody takes {written(card)}."
        case events.TurnBegan(seat):
            return f"The turn passes to {names.seat(seat)}."
        case events.TurnTimedOut(seat):
            return f"{names.seat(seat)} runs out of time."
    deed = _taking(event) if isinstance(event, _Taking) else _laying(event)
    return f"{names.seat(event.seat)} {deed}."


def _taking(event: _Taking) -> str:
    match event:
        case DrawSeen():
            return f"draws {written(event.card) if event.card else 'a card'}"
        case ExtrasSeen():
            cards = written(*event.cards) if event.cards else counted(event.count, "card")
            return f"takes {cards} with the buy"
        case events.DiscardTaken():
            return f"takes {written(event.card)} from the discard pile"
        case events.DrawDeferred():
            return "chooses the main pile"
        case events.OfferAnswered():
            return f"{_REPLIES[event.answer]} {written(event.card)}"
        case events.Bought():
            return f"buys {written(event.card)}"
        case _:
            assert_never(event)


def _laying(event: events.WentDown | events.LaidOff | events.Swapped | events.Discarded) -> str:
    match event:
        case events.WentDown():
            return f"goes down with {listed(written(*meld.cards) for meld in event.melds)}"
        case events.LaidOff():
            return f"lays off {written(event.card)} on a {'run' if event.end else 'set'}"
        case events.Swapped():
            return f"swaps {written(event.card)} for a joker"
        case events.Discarded():
            return f"discards {written(event.card)}{' automatically' if event.timed_out else ''}"
        case _:
            assert_never(event)


def _contract(contract: Contract) -> str:
    melds = (_melds("set", contract.set_sizes), _melds("run", contract.run_sizes))
    return listed(filter(None, melds)) + (", all out" if contract.all_out else "")


def _melds(kind: Kind, sizes: tuple[int, ...]) -> str:
    """A size is named where it is not the usual one."""
    if not sizes:
        return ""
    melds = f"{len(sizes)} {kind}{'s' if len(sizes) > 1 else ''}"
    if len(set(sizes)) > 1:
        return f"{melds} (of {listed(map(str, sizes))})"
    return melds if sizes[0] == _USUAL_SIZE[kind] else f"{melds} of {sizes[0]}"
