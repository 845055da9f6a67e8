"""The audit trail of an undo, which is the same for every audience."""

from msgspec import UNSET, Struct, UnsetType

from service.games.cards import Pile
from service.table.state import Table, Undo, UndoStatus
from service.table.times import Timestamp, timestamp


class VoteView(Struct, frozen=True):
    """A vote. `seat` is null for a host who has no seat. `bot` marks a bot's or a stand-in's."""

    seat: int | None
    player: str
    approve: bool
    at: Timestamp
    bot: bool


class Exposure(Struct, frozen=True):
    """A seat saw `count` cards that are hidden again. `cards` is added once the round is over."""

    seat: int
    count: int
    cards: Pile | UnsetType = UNSET


class UndoView(Struct, frozen=True):
    """An undo request and what became of it. `reverted` lists the `seq` of each event undone."""

    id: int
    status: UndoStatus
    round: int
    seat: int
    player: str
    reason: str | None
    to_seq: int
    asked_at: Timestamp
    closed_at: Timestamp | None
    votes: tuple[VoteView, ...]
    reverted: tuple[int, ...]
    exposed: tuple[Exposure, ...]


def undo_view(table: Table, undo: Undo) -> UndoView:
    over = table.is_over(undo.round)
    return UndoView(
        id=undo.id,
        status=undo.status,
        round=undo.round,
        seat=undo.request.seat,
        player=undo.request.player,
        reason=undo.request.reason,
        to_seq=undo.request.to_seq,
        asked_at=timestamp(undo.asked_at),
        closed_at=None if undo.closed_at is None else timestamp(undo.closed_at),
        votes=tuple(
            VoteView(b.seat, b.player, b.approve, timestamp(b.at), b.bot) for b in undo.ballots
        ),
        reverted=undo.reverted,
        exposed=tuple(
            Exposure(seat, len(cards), cards if over else UNSET)
            for seat, cards in enumerate(undo.exposed)
            if cards
        ),
    )
