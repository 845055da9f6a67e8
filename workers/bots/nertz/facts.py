"""What an expert's network is told about a play. Cards are sets of `bits`.

`tuning` compiles these functions, so they use only plain numbers. Each fact fits a signed byte,
and no tuple is written with more than 30. After any change here, the weights must be fitted again.
"""

from collections.abc import Sequence

from workers.bots.nertz import tallies
from workers.bots.nertz.bits import (
    ACES,
    KINGS,
    cards_before,
    going_on,
    going_under,
    path_to,
    rank_of,
)
from workers.bots.nertz.flipping import Outlook, Stock, outlook_of
from workers.bots.nertz.tallies import Forecast, Piles, Rivals
from workers.bots.network import Facts

NERTZ, WASTE, WORK = 0, 1, 2
_LOW_CARDS = (1 << 12) - 1


def of_table(rivals: Rivals, nertz_count: int, wanted: int, size: int, to_flip: int) -> Facts:
    return (
        nertz_count,
        12 // (1 + nertz_count),
        size,
        min(12, to_flip),
        wanted.bit_count(),
        rivals.number,
        rivals.lead,
        rivals.mean_lead,
        12 // (1 + rivals.fewest),
        (wanted & (rivals.nertz | rivals.tops)).bit_count(),
    )


def of_play(
    card: int, source: int, lifted: int, onto: int, wanted: int, twice: int, rivals: Rivals
) -> Facts:
    """`lifted` is the card with all above it. `onto` is the work pile, or -1 for a foundation."""
    scores = onto < 0
    taken = card & ~(twice | ACES) if scores else 0
    opened = card << 4 & ~wanted if scores else 0
    nearer = opened << 4 & ~wanted
    covered = 0 if scores else onto & -onto
    return (
        scores and source == NERTZ,
        scores and source == WASTE,
        scores and source == WORK,
        not scores and source == NERTZ,
        not scores and source == WASTE,
        not scores and source == WORK,
        onto == 0,
        rank_of(card),
        lifted.bit_count(),
        0 if scores else onto.bit_count(),
        6 // (1 + cards_before(covered, wanted)) if covered else 0,
        0 if scores else 6 // (1 + cards_before(card, wanted)),
        taken != 0,
        taken & rivals.nertz != 0,
        taken & rivals.leader_nertz != 0,
        taken & (rivals.tops | rivals.waste) != 0,
        taken & rivals.lone != 0,
        opened & rivals.nertz != 0,
        opened & rivals.leader_nertz != 0,
        opened & rivals.tops != 0,
        opened & rivals.lone != 0,
        nearer & rivals.nertz != 0,
        nearer & rivals.tops != 0,
        nearer & rivals.lone != 0,
    )


def of_layout(
    piles: Sequence[int],
    wanted: int,
    nertz: int,
    unseen: int,
    order: Sequence[int],
    stock: Stock,
    in_stock: int,
    rivals: Rivals,
) -> Facts:
    """The network gets these as they are before a play, and by how much the play changes them.

    `nertz` is 0 for a card that is not yet turned up. `unseen` is what the seat has never seen,
    and `in_stock` what it knows to be in its stock or waste.
    """
    own, live = tallies.piles_of(piles), unseen | in_stock
    tops, bases, lone = own.tops, own.bases, own.tops & own.bases
    reach, exposed, points, emptied = tallies.cleared(piles, wanted)
    fitting, above_bases = going_on(tops), going_under(bases)
    places, later_places = fitting | wanted, reach | going_on(exposed)
    # A key is a card whose play would make a place for the Nertz card. A step is on the way to one.
    keys = fitting & (above_bases | going_under(nertz)) | wanted & (nertz | lone) >> 4
    path, freeing = path_to(nertz, wanted), nertz | lone
    steps = (path | path_to(lone, wanted)) & (freeing >> 4 | freeing >> 8 | freeing >> 12)
    ahead = outlook_of(order, stock, wanted, fitting, tops, keys, (nertz | bases) & ~places)
    ready, unknown = rivals.nertz | rivals.tops | rivals.waste, max(1, unseen.bit_count())
    forecast = tallies.forecast_of(wanted, ready, rivals.work)
    about_piles = (
        own.spaces,
        own.cards.bit_count(),
        own.heights,
        fitting.bit_count(),
        (bases & fitting).bit_count(),
        (bases & going_on(exposed)).bit_count(),
        (tops & wanted).bit_count(),
        points,
        emptied,
        (own.cards & ~tops & wanted).bit_count(),
        (own.free & ~tops & wanted).bit_count(),
        (own.free & wanted & ready & ~ACES).bit_count(),
        lone.bit_count(),
        (lone & wanted << 4).bit_count(),
        (bases & KINGS).bit_count(),
        (tops & _LOW_CARDS).bit_count(),
        32 * (unseen & fitting).bit_count() // unknown,
        32 * (unseen & wanted).bit_count() // unknown,
        32 * (unseen & (later_places | forecast.soon) & ~places).bit_count() // unknown,
        (unseen & keys).bit_count(),
        (unseen & steps & wanted).bit_count(),
        (live & steps & forecast.soon).bit_count(),
    )
    about_nertz_card = (
        nertz & wanted != 0,
        nertz & fitting != 0,
        nertz & later_places != 0,
        nertz & wanted & ready != 0,
        nertz & forecast.soon != 0,
        nertz & above_bases != 0,
        nertz & going_under(above_bases) != 0,
        12 // (1 + path.bit_count()) if nertz else 0,
        tallies.pace(path, ready | own.free, 1) if nertz else 0,
        min(32, tallies.nearness(nertz, tops, live)) if nertz else 0,
    )
    return (
        about_piles
        + about_nertz_card
        + tallies.making_space(piles, tops, wanted, ready | own.free | nertz, live)
        + _of_forecast(forecast, own, rivals)
        + _of_stock(ahead, in_stock, wanted, fitting, keys, steps, forecast.soon)
    )


def _of_forecast(forecast: Forecast, own: Piles, rivals: Rivals) -> Facts:
    """Whose cards the foundations are coming to."""
    soon, later, far = forecast
    lone, afterwards = own.tops & own.bases, later | far
    return (
        (own.cards & soon).bit_count(),
        (own.free & soon).bit_count(),
        (own.free & afterwards).bit_count(),
        (lone & soon).bit_count(),
        (lone & later).bit_count(),
        (lone & far).bit_count(),
        (rivals.lone & soon).bit_count(),
        (rivals.lone & afterwards).bit_count(),
        (rivals.tops & soon).bit_count(),
        (rivals.tops & afterwards).bit_count(),
        (rivals.nertz & soon).bit_count(),
        2 * (rivals.leader_nertz & soon != 0) + (rivals.leader_nertz & afterwards != 0),
        soon.bit_count(),
    )


def _of_stock(
    ahead: Outlook, in_stock: int, wanted: int, fitting: int, keys: int, steps: int, soon: int
) -> Facts:
    top, shown = ahead.top, ahead.shown
    return (
        top == 0,
        top & keys != 0,
        top & wanted != 0,
        top & fitting != 0,
        top & soon != 0,
        top & steps != 0,
        ahead.key // 2,
        ahead.chain // 2,
        min(60, ahead.points // 4),
        min(60, ahead.fits // 4),
        min(100, ahead.unknown // 4),
        (ahead.next & ~(wanted | fitting | soon)).bit_count(),
        (shown & keys).bit_count(),
        (shown & soon).bit_count(),
        (shown & (wanted | fitting)).bit_count(),
        (shown & steps & (wanted | soon)).bit_count(),
        (in_stock & ~shown & keys).bit_count(),
        (in_stock & wanted).bit_count(),
        (in_stock & fitting).bit_count(),
    )
