"""What is due next, and when: deadlines, the bots' moves and abandonment."""

from zlib import crc32

from msgspec import Struct

from service.table import undos
from service.table.commands import Actor, Level
from service.table.editions import usual_pace
from service.table.state import BotSettings, Member, Seat, Table


class Deadline(Struct, frozen=True):
    kind: str
    at: int


class BotTurn(Struct, frozen=True):
    at: int
    last_seq: int
    """The bot's last move. Of bots that are due together, the one that moved first goes first."""
    by: Actor
    seat: int
    level: Level


def deadline(table: Table) -> Deadline | None:
    """The next clock that players see run out."""
    if table.round is None or table.ended or table.pause:
        return None
    if undo := table.open_undo:
        return Deadline("undo", undo.lapses_at)
    if table.round.ended_time is not None:
        return None if table.round.last else Deadline("break", break_ends(table))
    timer = table.game.timer(table.round.board)
    return Deadline(timer.kind, timer.time + table.clock.offset) if timer else None


def next_tick(table: Table) -> Deadline | None:
    """The deadline or, with none, when the table is abandoned as idle. A claim may come first."""
    if table.ended:
        return None
    idle = table.edition.idle_lobby if table.status == "lobby" else table.edition.idle_game
    tick, claim = deadline(table) or Deadline("idle", table.at + idle), table.succession.claim
    return Deadline("host_claim", claim.passes_at) if claim and claim.passes_at < tick.at else tick


def next_bot(table: Table) -> BotTurn | None:
    if table.status != "playing" or table.clock.stopped_at is not None:
        return None
    played_by_bots = [
        (seat, member)
        for seat in table.seats
        for member in seat.members
        if member.bot or seat.stand_in
    ]
    prompts = table.game.prompts(table.current.board) if played_by_bots else {}
    turns = [
        _bot_turn(table, seat, member, prompts[seat.number])
        for seat, member in played_by_bots
        if seat.number in prompts
    ]
    return min(turns, key=lambda turn: (turn.at, turn.last_seq), default=None)


def due(table: Table) -> int | None:
    """When a worker must next look at this table."""
    tick, bot = next_tick(table), next_bot(table)
    return min((each.at for each in (tick, bot) if each), default=None)


def break_ends(table: Table) -> int:
    """With no human to wait for, a break lasts only long enough for a spectator to read it."""
    length = table.options.break_ms
    if not any(seat.present for seat in table.seats):
        paces = [
            _bot_settings(table, member).delay_ms for seat in table.seats for member in seat.members
        ]
        length = min(length, table.edition.pauses_a_break * max(paces))
    return (table.current.ended_time or 0) + table.clock.offset + length


def awaited_since(table: Table, seat: Seat, members: list[Member]) -> int | None:
    """Since when these members have kept the table waiting; None if they do not."""
    playing = table.current
    if table.pause:
        return None
    if undo := table.open_undo:
        if seat not in undos.yet_to_vote(table, undo):
            return None
        asked_at = undo.lapses_at - table.options.undo_ms
        return max(asked_at, *(table.last_moves[member.id][0] for member in members))
    if playing.ended_time is not None:
        if playing.ready.issuperset(member.id for member in members):
            return None
        prompted = playing.ended_time
    elif seat.number in table.game.waiting_for(playing.board):
        prompted = table.game.waiting_since(playing.board, seat.number)
    else:
        return None
    return max(_idle_since(table, member, prompted) for member in members)


def _bot_settings(table: Table, member: Member) -> BotSettings:
    level = table.edition.substitute
    return member.bot or BotSettings(level, usual_pace(table.game, level))


def _idle_since(table: Table, member: Member, prompted: int) -> int:
    clock = table.clock
    return max(prompted + clock.offset, clock.running_since, table.last_moves[member.id][0])


def _bot_turn(table: Table, seat: Seat, member: Member, prompted: int) -> BotTurn:
    """The pause runs from the bot's own last move, so that a busy table cannot starve it."""
    settings = _bot_settings(table, member)
    last_at, last_seq = table.last_moves[member.id]
    thousandths = 500 + crc32(f"{member.id}:{last_at}:{last_seq}".encode()) % 1001
    at = _idle_since(table, member, prompted) + settings.delay_ms * thousandths // 1000
    by = Actor("bot" if member.bot else "stand_in", seat.number, member.id)
    return BotTurn(at, last_seq, by, seat.number, settings.level)
