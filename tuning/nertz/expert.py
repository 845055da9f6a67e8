"""The choices of an expert, with the facts that the bot itself would give its network."""

from tuning.choices import add, add_pass, begin
from tuning.compiling import Record, inner, share, store
from tuning.nertz import normal
from tuning.nertz.plays import must_play, try_out
from tuning.nertz.table import FLIP, FOUNDATION, FROM_NERTZ, FROM_WASTE, parts_of
from tuning.simulator import is_turned
from workers.bots.nertz import facts, flipping, tallies
from workers.bots.nertz.bits import ACES, EVERY_CARD, wanted_after

share(facts, flipping, tallies)

_FLIPS_PAST_ACE, _PARKS_NERTZ_CARD = 1, 2


@inner
def describe(state: Record, scratch: Record, choices: Record) -> None:
    """Makes choices of the plays in the scratch."""
    seat, wanted, twice, step = state.turn, state.wanted, state.twice, state.step
    begin(choices, seat, 0)
    if choices.untrained:
        choices.usual = normal.choose(state, scratch)
    if not (must_play(state) or _has_no_flip(state, scratch)):
        add_pass(choices, FLIP)
    size, turned, nertz = state.sizes[seat], state.turned[seat], state.nertz_tops[seat]
    unseen = EVERY_CARD & ~state.seen[seat]
    known, in_stock = scratch.known, list_known(state, scratch, seat)
    stock, rivals = flipping.Stock(size, turned, step, size & 0), rivals_of(state)
    table = facts.of_table(rivals, state.nertz_counts[seat], wanted, size, (size - turned) // step)
    before = scratch.before
    layout = facts.of_layout(
        state.piles[seat], wanted, nertz, unseen, known, stock, in_stock, rivals
    )
    width = store(before, 0, layout)
    shared = store(before, width, table)
    for index in range(scratch.number):
        play = scratch.plays[index]
        card, source, target = parts_of(play)
        parks = source == FROM_NERTZ and target != FOUNDATION and card & wanted != 0
        if parks and is_turned(state, state.turn, _PARKS_NERTZ_CARD):
            continue
        lifted, row = try_out(state, scratch, play), add(choices, play)
        after = facts.of_layout(
            scratch.after,
            wanted_after(card, wanted, twice) if target == FOUNDATION else wanted,
            0 if source == FROM_NERTZ else nertz,
            unseen,
            known,
            flipping.without_top(stock) if source == FROM_WASTE else stock,
            in_stock & ~card,
            rivals,
        )
        end = store(row, shared, after)
        for fact in range(shared):
            row[fact] = before[fact]
        for fact in range(width):
            row[shared + fact] -= before[fact]
        kind = facts.NERTZ if source == FROM_NERTZ else facts.WORK - (source == FROM_WASTE)
        onto = -1 if target == FOUNDATION else state.piles[seat, target]
        choices.width = store(
            row, end, facts.of_play(card, kind, lifted, onto, wanted, twice, rivals)
        )


@inner
def _has_no_flip(state: Record, scratch: Record) -> bool:
    """Whether it has a play that it never flips past."""
    takes_aces = is_turned(state, state.turn, _FLIPS_PAST_ACE)
    for index in range(scratch.number):
        card, source, target = parts_of(scratch.plays[index])
        if source == FROM_NERTZ or (takes_aces and card & ACES and target == FOUNDATION):
            return True
    return False


@inner
def list_known(state: Record, scratch: Record, seat: int) -> int:
    """Puts what the seat has seen of its stock in the scratch, and gives those cards."""
    cards = 0
    for place in range(state.sizes[seat]):
        scratch.known[place] = 1 << int(state.order[seat, place]) & state.seen[seat]
        cards |= scratch.known[place]
    return cards


@inner
def rivals_of(state: Record) -> tallies.Rivals:
    return tallies.rivals_of(
        state.turn,
        state.seats,
        state.scores,
        state.nertz_counts,
        state.nertz_tops,
        state.waste_tops,
        state.piles,
    )
