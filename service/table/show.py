"""What an audience sees of an event: secrets are cut out, and no event is left out."""

from typing import get_args

from msgspec import UNSET

from service.games.game import BoardEvent, Event, Sight
from service.games.options import Given
from service.table import events
from service.table.audience import Audience
from service.table.commands import BotMark
from service.table.decide import Step
from service.table.state import Table


class OpeningSeen(Event, frozen=True, tag="table_opened"):
    """The table was made. `seed_hash` commits the server to its shuffles."""

    game: str
    rules_version: int
    host: str
    options: Given
    max_seats: int
    prepared: bool
    seed_hash: str


class SeatingSeen(Event, frozen=True, tag="player_seated"):
    """A player took a place. Only a bot account has `account`."""

    seat: int
    player: str
    name: str
    account: BotMark = UNSET


class InviteReplacedSeen(Event, frozen=True, tag="invite_replaced"):
    """The host replaced the invite code. Those who belong to the table find it in their views."""


SHOWN: dict[type[Event], type[Event]] = {
    **{kind: kind for kind in get_args(events.LaterEvent)},
    events.TableOpened: OpeningSeen,
    events.PlayerSeated: SeatingSeen,
    events.InviteReplaced: InviteReplacedSeen,
}
"""Each stored event of the table, and the form that `show` gives it."""


def show(step: Step, audience: Audience) -> Event:
    event: Event = step.record.event
    table = step.table
    if isinstance(event, BoardEvent):
        return table.game.show(table.ruleset, event, audience.sight(table))
    if isinstance(event, events.TableOpened):
        return OpeningSeen(
            game=event.game,
            rules_version=event.rules_version,
            host=event.host,
            options=table.setup.given_options,
            max_seats=event.max_seats,
            prepared=event.position is not None,
            seed_hash=event.seed_hash,
        )
    if isinstance(event, events.PlayerSeated):
        return SeatingSeen(event.seat, event.player, event.name, event.account)
    return InviteReplacedSeen() if isinstance(event, events.InviteReplaced) else event


def events_seen_by(table: Table, seat: int, after: int) -> list[Event]:
    """The running round's board events after a `seq`, as a seat saw them, less those undone."""
    sight = Sight(seat)
    return [
        table.game.show(table.ruleset, entry.event, sight)
        for entry in table.current.history.after(after)
        if isinstance(entry.event, BoardEvent)
    ]
