"""What an expert's networks are told about a choice. Sets of cards are bits, as in `plans`.

`tuning` compiles these functions, so they use only plain numbers. Each fact fits a signed byte,
and no tuple is written with more than 30. After any change here, the weights must be fitted again.
"""

from math import log

from workers.bots.network import Facts
from workers.bots.rummy.bits import ACES, EVERY_CARD, HIGH_CARDS, LOW_CARDS, of_ranks, step_away
from workers.bots.rummy.tallies import (
    Copies,
    Openings,
    Prospects,
    Sight,
    count,
    odds_of,
    run_appeal,
)


def of_table(sight: Sight) -> Facts:
    rivals, table, unseen = sight.rivals, sight.table, sight.unseen
    total = max(1, count(unseen, EVERY_CARD) + unseen.wilds)
    fitting = 32 * (count(unseen, table.sets | table.runs) + unseen.wilds) // total
    collecting = rivals.number - rivals.down
    return (
        min(3, sight.sets),
        min(3, sight.runs),
        sight.sets == 0,
        sight.runs == 0,
        min(4, sight.held.wilds),
        min(4, unseen.wilds),
        max(-12, min(15, sight.surplus)),
        min(50, sight.points // 5),
        min(3, sight.buys),
        min(20, sight.turns),
        12 // rivals.number,
        collecting,
        rivals.down > 0,
        rivals.down,
        rivals.with_one,
        rivals.with_two,
        rivals.pressure,
        min(96, rivals.with_one * fitting),
        rivals.most_picked,
        rivals.all_picked,
        rivals.extra_cards,
        12 // rivals.next_has if rivals.next_has else 0,
        rivals.previous_down,
        rivals.next_may_buy,
        rivals.buyers,
        fitting,
    )


def of_hand(sight: Sight, missing: int, prospects: Prospects) -> Facts:
    """For a seat that does not hold its contract."""
    fitting = sight.table.sets | sight.table.runs
    return (
        min(8, missing),
        missing <= 1,
        _logarithm(prospects.odds, 4),
        _log_outs(sight, prospects.outs),
        min(10, count(sight.held, prospects.idle)),
        min(8, count(sight.held, prospects.idle & HIGH_CARDS & ~fitting)),
        min(8, count(sight.held, prospects.idle & fitting)),
    )


def of_card(sight: Sight, card: int, points: int) -> Facts:
    """Who could use it. Its rank counts only in a round with sets, and its neighbours with runs."""
    rivals, table, held, unseen = sight.rivals, sight.table, sight.held, sight.unseen
    rank = of_ranks(card) if sight.sets else 0
    same = card if sight.runs else 0
    beside = step_away(same)
    second = step_away(beside) & ~card
    third = step_away(second) & ~beside
    fits = card & (table.sets | table.runs) != 0
    asks_next, asks_buyers = same != 0 and not rivals.next_has, same != 0 and rivals.buyers > 0
    for_us = (
        min(25, points),
        min(25, points) * min(24, rivals.pressure) // 12,
        abs(2 * ((card - 1).bit_count() % 13) - 13) // 2 if same else 0,
        min(6, count(held, rank)),
        count(held, rank) > 2,
        count(held, rank) > 3,
        count(held, same),
        (held.once & beside).bit_count(),
        (held.once & second).bit_count(),
        (held.once & third).bit_count(),
        min(2, count(unseen, same)),
        min(8, count(unseen, rank)),
        min(4, count(unseen, beside)),
        min(4, count(unseen, second)),
        card & table.sets != 0,
        card & table.runs != 0,
        card & table.near != 0,
        card & table.far != 0,
    )
    for_them = (
        fits and rivals.next_has > 0,
        fits and rivals.next_has == 1,
        fits and rivals.next_has == 2,
        (rivals.next_picked & rank).bit_count(),
        (rivals.next_picked & beside).bit_count(),
        (rivals.next_picked & second).bit_count(),
        (rivals.next_picked & third).bit_count(),
        rivals.next_picked & same != 0,
        rivals.next_gave & rank != 0,
        rivals.next_gave & same != 0,
        (rivals.next_gave & beside).bit_count(),
        (rivals.next_gave & second).bit_count(),
        run_appeal(same, rivals.next_picked, rivals.next_gave, unseen) if asks_next else 0,
        run_appeal(same, rivals.buyers_picked, rivals.buyers_gave, unseen) if asks_buyers else 0,
        (rivals.others_picked & rank).bit_count(),
        (rivals.others_picked & (beside | second)).bit_count(),
        (rivals.buyers_picked & rank).bit_count(),
        (rivals.buyers_picked & beside).bit_count(),
        (rivals.buyers_gave & (rank | beside)).bit_count(),
        sight.buried & same != 0,
        (sight.buried & rank).bit_count(),
        (sight.buried & beside).bit_count(),
    )
    return for_us + for_them


def of_taking(sight: Sight, card: int, place: int, before: Prospects, after: Prospects) -> Facts:
    """`place` is how many turns away the seat is: 0 for a draw, and more for a buy."""
    buying, helps = place > 0, card & before.outs != 0
    gain = _logarithm(after.odds / before.odds, 12)
    return (
        buying,
        min(5, place),
        buying * min(2, sight.buy_cards),
        buying and sight.buys == 1,
        helps,
        helps and buying,
        card & before.far_outs != 0,
        gain,
        gain * buying,
        _logarithm(after.near_odds / before.near_odds, 8),
        _log_outs(sight, after.outs) - _log_outs(sight, before.outs),
        _share_of_outs(sight, after.outs, LOW_CARDS),
        _deadwood_left(sight, after, 0),
    )


def of_parting(sight: Sight, card: int, before: Prospects, after: Prospects) -> Facts:
    """What a discard leaves of the hand's plans."""
    unseen, rivals, outs = sight.unseen, sight.rivals, after.outs
    kept = after.odds / before.odds
    again = odds_of(count(unseen, card), count(unseen, EVERY_CARD) + unseen.wilds)
    coveted = _going_with(sight, rivals.next_picked | rivals.others_picked)
    shunned = of_ranks(sight.buried) if sight.sets else sight.buried
    return (
        after.nearest > 0,
        card & before.idle != 0,
        int(32 * kept + 0.5),
        _logarithm(kept + (1 - kept) * again, 12),
        _log_outs(sight, outs) - _log_outs(sight, before.outs) if after.nearest else 0,
        min(30, count(unseen, before.outs & ~outs)) if after.nearest else 0,
        min(30, count(unseen, (before.outs | before.far_outs) & ~(outs | after.far_outs))),
        min(8, count(sight.held, after.idle & ~before.idle)),
        _logarithm(0.02 + after.near_odds / before.near_odds, 8),
        card & _beside_runs(sight, after) != 0,
        _deadwood_left(sight, after, card),
        _share_of_outs(sight, outs, HIGH_CARDS),
        _share_of_outs(sight, outs, LOW_CARDS),
        _share_of_outs(sight, outs, sight.table.sets | sight.table.runs),
        _share_of_outs(sight, outs, coveted),
        _share_of_outs(sight, outs, shunned),
    )


def of_dumping(sight: Sight) -> Facts:
    """Discarding a joker before it is counted. The next seat is likely to get it."""
    rivals = sight.rivals
    return (
        rivals.next_has > 0,
        rivals.next_has == 1,
        rivals.next_has == 2,
        min(8, rivals.next_picked.bit_count()),
        min(4, count(sight.held, ACES)),
    )


def of_deadwood(sight: Sight, card: int, deadwood: Copies, after: Openings, is_down: int) -> Facts:
    """A discard by a seat that holds its contract. `after` is the table with all it can lay."""
    others = deadwood.once & ~card
    beside = step_away(card)
    between = (
        beside & (after.runs | step_away(after.runs)) if card & (after.near | after.far) else 0
    )
    return (
        is_down,
        min(12, count(deadwood, EVERY_CARD)),
        count(deadwood, EVERY_CARD) == 2,
        card & after.near != 0,
        card & after.far != 0,
        min(2, count(sight.unseen, beside & after.runs)) if card & after.near else 0,
        sight.buried & between != 0,
        others & between != 0,
        min(3, count(deadwood, of_ranks(card))),
        (others & beside).bit_count(),
    )


def of_holding(sight: Sight, deadwood: Copies, dead_points: int, after: Openings) -> Facts:
    """Keeping a finished contract in the hand, against going down."""
    unseen, rivals, table = sight.unseen, sight.rivals, sight.table
    now, then = table.sets | table.runs, after.sets | after.runs
    opened = then & ~now
    dead = count(deadwood, EVERY_CARD)
    total = max(1, count(unseen, EVERY_CARD) + unseen.wilds)
    return (
        min(12, dead),
        dead == 2,
        dead == 3,
        min(30, dead_points // 4),
        min(50, (sight.points - dead_points) // 4),
        min(16, count(sight.held, EVERY_CARD) + sight.held.wilds - dead),
        min(32, 64 * count(unseen, opened) // total),
        min(32, 64 * count(unseen, opened & HIGH_CARDS) // total),
        min(8, count(unseen, now & ~then)),
        (opened & (rivals.next_picked | rivals.others_picked)).bit_count(),
        32 * (count(unseen, then) + unseen.wilds) // total,
        min(4, count(deadwood, after.near)),
        min(4, count(deadwood, after.far)),
    )


def _going_with(sight: Sight, cards: int) -> int:
    beside = step_away(cards) if sight.runs else 0
    return beside | step_away(beside) & ~cards | (of_ranks(cards) if sight.sets else 0)


def _beside_runs(sight: Sight, prospects: Prospects) -> int:
    """About the cards that the seat could lay off on its own runs to come."""
    return step_away(sight.held.once & ~prospects.idle | prospects.outs) if sight.runs else 0


def _deadwood_left(sight: Sight, prospects: Prospects, discard: int) -> int:
    fitting = _beside_runs(sight, prospects) | sight.table.sets | sight.table.runs
    return min(10, count(sight.held, prospects.idle & ~fitting & ~discard))


def _share_of_outs(sight: Sight, outs: int, cards: int) -> int:
    return 16 * count(sight.unseen, outs & cards) // (1 + count(sight.unseen, outs))


def _log_outs(sight: Sight, outs: int) -> int:
    """Twice as many halve the wait for one."""
    return _logarithm(1.0 + count(sight.unseen, outs) + sight.unseen.wilds, 12)


def _logarithm(number: float, scale: int) -> int:
    return max(-80, min(80, int(scale * log(max(number, 1e-30)) + 1000.5) - 1000))
