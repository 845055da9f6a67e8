"""What the critic is told at a checkpoint, just before the learner moves."""

from tuning.compiling import Array, Record, inner, store
from tuning.nertz.expert import list_known, rivals_of
from tuning.nertz.plays import coming_to
from tuning.nertz.table import MOVES_A_CHECKPOINT, PILES, places_of, tops_of
from workers.bots.nertz import facts, tallies
from workers.bots.nertz.bits import EVERY_CARD, cards_before, going_on, going_under
from workers.bots.nertz.flipping import Stock
from workers.bots.network import Facts


@inner
def survey(state: Record, scratch: Record, row: Array) -> int:
    seat, wanted = state.learner, state.wanted
    state.checkpoint += MOVES_A_CHECKPOINT
    size, rivals, in_stock = state.sizes[seat], rivals_of(state), list_known(state, scratch, seat)
    stock = Stock(size, state.turned[seat], state.step, size & 0)
    nertz, unseen = state.nertz_tops[seat], EVERY_CARD & ~state.seen[seat]
    layout = facts.of_layout(
        state.piles[seat], wanted, nertz, unseen, scratch.known, stock, in_stock, rivals
    )
    to_flip = (size - state.turned[seat]) // state.step
    table = facts.of_table(rivals, state.nertz_counts[seat], wanted, size, to_flip)
    end = store(row, store(row, 0, layout), table)
    about = (state.step, unseen.bit_count(), state.seats == 2, state.nertz_counts[seat] == 0)
    end = store(row, end, about)
    ready = rivals.nertz | rivals.tops | rivals.waste | nertz | tops_of(state, seat)
    soon = tallies.forecast_of(wanted, ready, rivals.work).soon
    end = store(row, end, _of_seat(state, seat, soon))
    leader = nearest = (seat + 1) % state.seats
    width = 0
    for step in range(1, state.seats):
        rival = (seat + step) % state.seats
        width = store(scratch.rivals[rival], 0, _of_seat(state, rival, soon))
        leader = rival if state.scores[rival] > state.scores[leader] else leader
        nearest = rival if state.nertz_counts[rival] < state.nertz_counts[nearest] else nearest
    for fact in range(width):
        total = 0
        for rival in range(state.seats):
            total += int(scratch.rivals[rival, fact]) if rival != seat else 0
        row[end + fact] = 3 * total // (state.seats - 1)
        row[end + width + fact] = scratch.rivals[leader, fact]
        row[end + 2 * width + fact] = scratch.rivals[nearest, fact]
    return end + 3 * width


@inner
def _of_seat(state: Record, seat: int, soon: int) -> Facts:
    wanted, nertz, count = state.wanted, state.nertz_tops[seat], state.nertz_counts[seat]
    tops, places = tops_of(state, seat), places_of(state, seat)
    fitting, bases, work = going_on(tops), 0, 0
    for index in range(PILES):
        pile = state.piles[seat, index]
        bases, work = bases | pile & ~going_on(pile), work | pile
    coming = coming_to(state, seat) & state.seen[seat]
    keys = fitting & going_under(bases | nertz) | wanted & nertz >> 4
    return (
        max(-40, min(40, state.scores[seat] - state.scores[state.learner])),
        count,
        12 // (1 + count),
        nertz & places != 0,
        12 // (1 + cards_before(nertz, wanted)),
        places == EVERY_CARD or bases & fitting != 0,
        (tops & wanted).bit_count(),
        (work & (wanted | wanted << 4)).bit_count(),
        work.bit_count(),
        (coming & wanted).bit_count(),
        coming & keys != 0,
        nertz & soon != 0,
        (tops & bases & (wanted | soon)).bit_count(),
        (tops & bases).bit_count(),
    )
