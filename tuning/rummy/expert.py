"""The choices of an expert, with the facts that the bot itself would give its networks."""

from tuning.choices import add, add_pass, begin
from tuning.compiling import Array, Record, inner, store
from tuning.rummy import normal
from tuning.rummy.piles import (
    JOKER,
    POINTS,
    copies_in,
    lowest,
    openings_of,
    points_in,
    size_of,
)
from tuning.rummy.plans import odds_of_plan, outs_with
from tuning.rummy.shedding import NONE, plays, shed
from tuning.rummy.table import (
    DECLINE,
    HOLD,
    OFFER,
    PLAY,
    TAKE,
    discard_move,
    on_move,
    on_offer,
)
from tuning.simulator import is_turned
from workers.bots.rummy import facts, tallies
from workers.bots.rummy.expert import FEWEST_CARDS_TO_DRAW, MOST_TURNS_WAITED
from workers.bots.rummy.tallies import Copies, Prospects, Sight

TAKING, PARTING, DEADWOOD, HOLDING, DUMPING = range(5)
HOLDS_CONTRACT, DUMPS_JOKER, LEAVES_HELP = 2, 3, 4
TO_BE_RATED = -1


@inner
def choose(state: Record, found: Record, choices: Record) -> int:
    """The move if it is plain, or else `TO_BE_RATED` with the choices filled in."""
    seat = on_move(state)
    if state.phase == OFFER:
        return _offer(state, found, choices, seat)
    if not shed(state, found, seat, NONE, 1):
        return _parting(state, found, choices, seat)
    if state.phase != PLAY or found.first == NONE:
        return _deadwood(state, found, choices, seat)
    if state.down[seat] or not _may_hold(state, found, seat):
        move: int = found.first
        return move
    begin(choices, seat, HOLDING)
    add_pass(choices, found.first)
    choices.usual, row, sight = found.first, add(choices, HOLD), sight_of(state, seat)
    about = facts.of_holding(
        sight, copies_in(found.hand), points_in(found.hand), openings_of(found.melds)
    )
    choices.width = store(row, store(row, 0, facts.of_table(sight)), about)
    return TO_BE_RATED


@inner
def sight_of(state: Record, seat: int) -> Sight:
    """What is unseen is the main pile, and the rivals' cards but for those that they picked up."""
    once, twice, jokers = state.main[0], state.main[1], state.main[2]
    for rival in range(state.seats):
        if rival != seat:
            hand, picked = state.hands[rival], state.picked[rival]
            hidden = hand[0] & ~picked[0] | hand[1] & ~picked[1]
            twice |= once & hidden | hand[1] & ~picked[0]
            once |= hidden
            jokers += hand[2] - picked[2]
    rivals = tallies.rivals_of(
        seat,
        state.seats,
        state.counts,
        state.down,
        state.buys,
        state.picked_once,
        state.gave,
        state.dealt,
    )
    return Sight(
        copies_in(state.hands[seat]),
        Copies(once, twice, once & 0, jokers),
        state.buried[0] if state.phase != OFFER else _under_the_offer(state),
        rivals,
        openings_of(state.melds),
        state.sets,
        state.runs,
        state.counts[seat] - 3 * state.sets - 4 * state.runs,
        points_in(state.hands[seat]),
        state.buys[seat],
        state.buy_cards,
        state.turns // state.seats,
    )


@inner
def _under_the_offer(state: Record) -> int:
    cards: int = state.buried[0] & ~(1 << on_offer(state)) | state.buried[1]
    return cards


@inner
def _offer(state: Record, found: Record, choices: Record, seat: int) -> int:
    card, hand = on_offer(state), state.hands[seat]
    if state.down[seat] and state.place:
        return DECLINE
    if shed(state, found, seat, NONE, 1):
        return TAKE if not state.place and plays(state, found, seat, card) else DECLINE
    if card == JOKER:
        return TAKE
    bit, missing, outs, far_outs = 1 << card, found.fewest - hand[2], 0, 0
    for index in range(found.plans):
        far_outs |= found.outs[index]
        outs |= 0 if found.further[index] else found.outs[index]
    if state.place and not bit & far_outs:
        return DECLINE
    may_leave = missing > 1 and not is_turned(state, seat, LEAVES_HELP)
    if not state.place and bit & outs and not may_leave:
        return TAKE
    sight = sight_of(state, seat)
    before = _prospects(found, sight)
    after = _prospects_with(found, sight, bit)
    begin(choices, seat, TAKING)
    add_pass(choices, DECLINE)
    choices.usual, row = TAKE if bit & outs else DECLINE, add(choices, TAKE)
    end = store(row, store(row, 0, facts.of_table(sight)), facts.of_hand(sight, missing, before))
    end = store(row, end, facts.of_card(sight, bit, POINTS[card]))
    choices.width = store(row, end, facts.of_taking(sight, bit, state.place, before, after))
    return TO_BE_RATED


@inner
def _parting(state: Record, found: Record, choices: Record, seat: int) -> int:
    sight, cards = sight_of(state, seat), state.hands[seat, 0]
    before, missing = _prospects(found, sight), found.fewest - state.hands[seat, 2]
    shared = store(found.shared, 0, facts.of_table(sight))
    shared = store(found.shared, shared, facts.of_hand(sight, missing, before))
    is_at_risk = sight.held.wilds and sight.rivals.down and state.phase == PLAY
    if is_at_risk and not is_turned(state, seat, DUMPS_JOKER):
        begin(choices, seat, DUMPING)
        add_pass(choices, HOLD)
        choices.usual, row = HOLD, _add_discard(choices, found.shared, shared, JOKER)
        choices.width = store(row, shared, facts.of_dumping(sight))
        return TO_BE_RATED
    begin(choices, seat, PARTING)
    if choices.untrained:
        choices.usual = discard_move(normal.least_needed(state, found, seat))
    while cards:
        card, bit, cards = lowest(cards), cards & -cards, cards & cards - 1
        after = tallies.prospects_of(
            found.plans, found.odds, found.spare, found.outs, found.further, bit
        )
        row = _add_discard(choices, found.shared, shared, card)
        end = store(row, shared, facts.of_card(sight, bit, POINTS[card]))
        choices.width = store(row, end, facts.of_parting(sight, bit, before, after))
    return TO_BE_RATED


@inner
def _deadwood(state: Record, found: Record, choices: Record, seat: int) -> int:
    cards = found.hand[0]
    if not cards & cards - 1:
        return discard_move(lowest(cards) if cards else JOKER)
    begin(choices, seat, DEADWOOD)
    if choices.untrained:
        choices.usual = discard_move(normal.costliest(state, found))
    sight, deadwood, after = sight_of(state, seat), copies_in(found.hand), openings_of(found.melds)
    shared = store(found.shared, 0, facts.of_table(sight))
    while cards:
        card, bit, cards = lowest(cards), cards & -cards, cards & cards - 1
        row = _add_discard(choices, found.shared, shared, card)
        end = store(row, shared, facts.of_card(sight, bit, POINTS[card]))
        about = facts.of_deadwood(sight, bit, deadwood, after, state.down[seat])
        choices.width = store(row, end, about)
    return TO_BE_RATED


@inner
def _may_hold(state: Record, found: Record, seat: int) -> bool:
    return bool(
        size_of(found.hand) > 1
        and found.hand[0] != 0
        and state.turns // state.seats <= MOST_TURNS_WAITED
        and state.main_count + state.discard_count >= FEWEST_CARDS_TO_DRAW
        and not is_turned(state, seat, HOLDS_CONTRACT)
    )


@inner
def _prospects(found: Record, sight: Sight) -> Prospects:
    for index in range(found.plans):
        found.odds[index] = odds_of_plan(found, index, sight.unseen, sight.held.wilds, 0)
    return tallies.prospects_of(found.plans, found.odds, found.spare, found.outs, found.further, 0)


@inner
def _prospects_with(found: Record, sight: Sight, card: int) -> Prospects:
    odds, outs, further, nearest = found.later_odds, found.later_outs, found.later_further, 0
    for index in range(found.plans):
        odds[index], outs[index], further[index] = (
            found.odds[index],
            found.outs[index],
            found.further[index],
        )
        if card & outs[index]:
            odds[index] = odds_of_plan(found, index, sight.unseen, sight.held.wilds, card)
            outs[index] = outs_with(found, index, card)
            further[index] -= 1
            nearest = min(nearest, further[index])
    for index in range(found.plans):
        further[index] -= nearest
    return tallies.prospects_of(found.plans, odds, found.spare, outs, further, 0)


@inner
def _add_discard(choices: Record, shared: Array, width: int, card: int) -> Array:
    row = add(choices, discard_move(card))
    for fact in range(width):
        row[fact] = shared[fact]
    return row
