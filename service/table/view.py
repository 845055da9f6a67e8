"""What an audience sees of a table. Every field is named here; nothing is copied wholesale."""

from functools import lru_cache

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from service.games.game import BoardView, Move, Sight
from service.games.options import Given, in_seconds
from service.table import names, prospects, schedule
from service.table.audience import Audience
from service.table.commands import AccountKind, Level
from service.table.events import HeldSeat, PauseReason
from service.table.state import Invitation, Member, Seat, Status, Table
from service.table.times import Timestamp, timestamp
from service.table.undo_view import UndoView, undo_view


class Occupant(Struct, frozen=True):
    """A player or a bot at a seat. Only a bot has `level` and `delay_ms`. Show the `label`: it is
    the name, with a number added if that looks like another's at the table, or like a bot's.
    `bot` marks the server's own bots, whose `account` is null.
    """

    id: str
    name: str
    label: str
    bot: bool
    account: AccountKind | None
    level: Level | UnsetType = UNSET
    delay_ms: int | UnsetType = UNSET


class SeatView(Struct, frozen=True):
    """A seat, with one score for each round played. `stand_in` says that a bot plays it for now."""

    seat: int
    players: tuple[Occupant, ...]
    scores: tuple[int, ...]
    total: int
    stand_in: bool


class DeadlineView(Struct, frozen=True):
    """The next clock to run out: `break`, `undo`, or one of the game's own, such as `countdown`,
    `stuck`, `turn` or `buy`.
    """

    kind: str
    at: Timestamp


class HostClaim(Struct, frozen=True):
    """`player` becomes host at `at`, unless the host acts before then."""

    player: str
    at: Timestamp


class View(Struct, frozen=True, kw_only=True):
    """A game as one caller sees it.

    `you` is the caller's seat. `round` is 0 in the lobby, and `round_result` says why a round
    ended. `waiting_for` lists the seats that the game cannot go on without. `legal_moves` can be
    posted as they are. Both are empty between two events of one command. `seed_hash` commits the
    server to its shuffles. Only seated players and the host get `invite`, and a bot account only
    if it made the table.

    `host_sees_hands` warns that the host can watch every hand through a broadcast, and pass that
    on. `invite_needed` says that sitting down takes the code. `former_hosts` lost the role by a
    claim, and can take it back. `closed` marks a lobby that its host closed, and with
    `closed_by_operator` any game that the server's operator closed. `imported` marks a game that
    came from a file, and so may never have been played. Only `GET /v1/games/{id}` gives it.

    `club` is the id of the table's club. `invitations` has those who are invited to the lobby.
    `hints_allowed` says that whoever sits here may ask for a hint.
    """

    id: str
    game: str
    status: Status
    seq: int
    round: int
    round_result: str | None
    options: Given
    max_seats: int
    prepared: bool
    seed_hash: str
    seats: tuple[SeatView, ...]
    host: str
    host_claim: HostClaim | None
    former_hosts: tuple[str, ...]
    held_seats: tuple[HeldSeat, ...]
    invitations: tuple[Invitation, ...]
    club: str | None
    host_sees_hands: bool
    hints_allowed: bool
    patience_seconds: float
    invite_needed: bool
    closed: bool
    closed_by_operator: bool | UnsetType = UNSET
    paused: bool
    pause_reason: PauseReason | None
    undo: UndoView | None
    rematch: str | None
    winners: tuple[int, ...]
    waiting_for: tuple[int, ...]
    deadline: DeadlineView | None
    board: BoardView | None
    you: int | None
    legal_moves: list[Move]
    invite: str | UnsetType = UNSET
    imported: bool | UnsetType = UNSET


class Personal(Struct, frozen=True):
    """The last fields of a `View`, which differ even between those who see the same board."""

    you: int | None
    legal_moves: list[Move]
    invite: str | UnsetType = UNSET


class Projector:
    """Makes the views of one table, in two parts, so that audiences can share the larger."""

    def __init__(self, table: Table, rematch: str | None = None) -> None:
        """The caller gives `rematch`, because the log does not hold it."""
        self._table = table
        self._public = _without_board(table, rematch)

    def view(self, audience: Audience) -> View:
        shared = self.shared(audience.board_sight(self._table))
        return replace(shared, **asdict(self.personal(audience)))

    def shared(self, sight: Sight) -> View:
        """With nothing `Personal`."""
        table, playing = self._table, self._table.round
        if playing is None:
            return self._public
        board = table.game.view(playing.board, sight, table.is_over(playing.number))
        return replace(self._public, board=board)

    def personal(self, audience: Audience) -> Personal:
        table, player = self._table, audience.player
        seat = audience.own_seat(table)
        belongs = player is not None and (seat is not None or player == table.host)
        trusted = audience.sees_invite and (not audience.bot or player == table.setup.opened.host)
        invite = table.admission.invite if belongs and trusted else UNSET
        return Personal(seat, prospects.legal_moves(table, seat, player), invite)


def view(table: Table, audience: Audience) -> View:
    return Projector(table).view(audience)


def _without_board(table: Table, rematch: str | None) -> View:
    setup, playing = table.setup, table.round
    deadline, undo = schedule.deadline(table), table.open_undo
    claim, options = table.succession.claim, setup.opened.table_options
    broadcasts_all = options.broadcast_ms is not None and options.broadcast_hands == "all"
    return View(
        id=setup.opened.id,
        game=setup.game.name,
        status=table.status,
        seq=table.seq,
        round=playing.number if playing else 0,
        round_result=playing.result if playing else None,
        options=setup.given_options,
        max_seats=setup.opened.max_seats,
        prepared=setup.opened.position is not None,
        seed_hash=setup.opened.seed_hash,
        seats=seat_views(table.seats),
        host=table.host,
        host_claim=HostClaim(claim.player, timestamp(claim.passes_at)) if claim else None,
        held_seats=table.admission.held,
        invitations=() if table.ended else table.admission.invitations,
        club=setup.opened.club,
        former_hosts=table.succession.deposed,
        host_sees_hands=broadcasts_all and setup.game.has_hands,
        hints_allowed=table.allows_hints,
        patience_seconds=in_seconds(table.patience),
        invite_needed=table.invite_needed,
        closed=table.closed,
        closed_by_operator=table.closed_by_operator or UNSET,
        paused=table.pause is not None,
        pause_reason=table.pause.reason if table.pause else None,
        undo=undo_view(table, undo) if undo else None,
        rematch=rematch,
        winners=table.winners,
        waiting_for=prospects.waiting_for(table),
        deadline=DeadlineView(deadline.kind, timestamp(deadline.at)) if deadline else None,
        board=None,
        you=None,
        legal_moves=[],
    )


@lru_cache(maxsize=512)
def seat_views(seats: tuple[Seat, ...]) -> tuple[SeatView, ...]:
    labels = names.labels(member for seat in seats for member in seat.members)
    return tuple(
        SeatView(
            seat.number,
            tuple(_occupant(member, labels[member.id]) for member in seat.members),
            seat.scores,
            sum(seat.scores),
            seat.stand_in,
        )
        for seat in seats
    )


def _occupant(member: Member, label: str) -> Occupant:
    if member.bot is None:
        return Occupant(member.id, member.name, label, False, member.account)
    return Occupant(
        member.id, member.name, label, True, None, member.bot.level, member.bot.delay_ms
    )
