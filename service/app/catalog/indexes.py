"""Where a game is listed, and what a list says of it."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from service.games.game import BoardEvent, Deal
from service.games.options import OptionValue, single_values
from service.store.log import IndexChanges, IndexEntry
from service.table.decide import Step
from service.table.names import labels
from service.table.state import BotSettings, Member, Status, Table
from service.table.times import Timestamp, timestamp
from service.table.view import SeatView, seat_views

ENDED = "ended"
UNPLAYED = "unplayed"
"""Lobbies that were abandoned. These two indexes sort by the time of the end."""


class Summary(Struct, frozen=True):
    """A game in a list. Its `options` leave out `contracts` and `points`."""

    id: str
    game: str
    status: Status
    round: int
    created_at: Timestamp
    options: Mapping[str, OptionValue]
    max_seats: int
    prepared: bool
    seats: tuple[SeatView, ...]
    host: str
    winners: tuple[int, ...]


_decode_summary = msgspec.json.Decoder(Summary).decode


def listed(game: str | None, status: str | None) -> str:
    return f"listed:{game or '*'}:{status or '*'}"


def played_by(player_id: str, *, live: bool) -> str:
    return f"{'live' if live else 'player'}:{player_id}"


def left_by(player_id: str) -> str:
    return f"left:{player_id}"


def hosted_by(player_id: str) -> str:
    return f"host:{player_id}"


def of_club(club_id: str, game: str | None = None, status: str | None = None) -> str:
    return f"club:{club_id}:{game or '*'}:{status or '*'}"


def member(at: int, game_id: str) -> str:
    return f"{at:013}-{game_id}"


def time_of(index_member: str) -> int:
    return int(index_member.partition("-")[0])


def game_id_of(index_member: str) -> str:
    return index_member.partition("-")[2]


def entries(table: Table | None) -> set[IndexEntry]:
    if table is None:
        return set()
    players = {table.host, *table.succession.deposed, *(human.id for human in table.humans())}
    names = [played_by(player, live=False) for player in players]
    names += map(left_by, table.admission.former.keys() - players)
    filters = [(g, s) for g in (table.game.name, None) for s in (table.status, None)]
    if club := table.setup.opened.club:
        names += [of_club(club, *each) for each in filters]
    if table.options.listed:
        names += [listed(*each) for each in filters]
    if not table.ended:
        names += [hosted_by(table.host), *(played_by(player, live=True) for player in players)]
    found = {(name, member(table.setup.created_at, table.id)) for name in names}
    if table.ended:
        found.add((ENDED if table.round else UNPLAYED, member(table.at, table.id)))
    return found


def summary(table: Table) -> Summary:
    return Summary(
        id=table.id,
        game=table.game.name,
        status=table.status,
        round=table.round.number if table.round else 0,
        created_at=timestamp(table.setup.created_at),
        options=single_values(table.setup.given_options),
        max_seats=table.setup.opened.max_seats,
        prepared=table.setup.opened.position is not None,
        seats=seat_views(table.seats),
        host=table.host,
        winners=table.winners,
    )


def read_summary(stored: bytes) -> Summary:
    """Raises `msgspec.DecodeError` or `UnicodeError`."""
    try:
        return _decode_summary(stored)
    except msgspec.ValidationError:
        return msgspec.convert(_labelled(msgspec.json.decode(stored)), Summary)


def _labelled(old: Any) -> Any:
    """The first release stored no labels or accounts, nor the order in which players sat down."""
    try:
        players = [player for seat in old["seats"] for player in seat["players"]]
        bot = BotSettings("normal", 0)
        found = labels(Member(p["id"], p["name"], bot if p["bot"] else None) for p in players)
        for player in players:
            player.setdefault("label", found[player["id"]])
            player["account"] = None if player["bot"] else "person"
    except (TypeError, KeyError):
        pass
    return old


def changes(before: Table | None, steps: Sequence[Step]) -> IndexChanges:
    events = (step.record.event for step in steps)
    if all(isinstance(event, BoardEvent) and not isinstance(event, Deal) for event in events):
        return IndexChanges()
    after = steps[-1].table
    old, new = entries(before), entries(after)
    return IndexChanges(new - old, old - new, msgspec.json.encode(summary(after)))
