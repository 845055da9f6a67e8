"""Sitting down, leaving and starting."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from service.games.errors import Missing, Refusal
from service.games.game import Event
from service.games.words import counted, duration
from service.table import admission, events, guards, rounds, schedule
from service.table.commands import (
    Actor,
    AddBot,
    BotMark,
    Join,
    Leave,
    Level,
    ReplaceInvite,
    TableError,
)
from service.table.editions import usual_pace
from service.table.state import BotSettings, Member, Seat, Table


def join(table: Table, by: Actor, action: Join) -> list[Event]:
    if by.seat is not None or by.player is None:
        return []
    guards.require_live(table)
    if action.account == "bot":
        admission.require_bot_accounts(table)
    admission.require_invite(table, by.player, action)
    number = admission.seat_to_return_to(table, by.player) if action.seat is None else action.seat
    number = _next_place(table, by.player) if number is None else number
    event = events.PlayerSeated(number, by.player, action.name, action.entropy, action.account)
    seated = _seated(table, event)
    if refusal := admission.too_late(table, by.player, number):
        raise refusal
    return seated


def retake(table: Table, player: str, account: BotMark) -> list[Event]:
    """A player's former seat, if they may have it now."""
    number = admission.seat_to_return_to(table, player)
    former = admission.own_seat(table, player)
    if former is None or number is None or admission.too_late(table, player, number):
        return []
    name = former.name
    return _seated(table, events.PlayerSeated(number, player, name, None, account))


def _seated(table: Table, seated: events.PlayerSeated) -> list[Event]:
    number = seated.seat
    bot = next((member for member in _members(table, number) if member.bot), None)
    # In the lobby a player may partner a bot. After the start, the player replaces it.
    if _has_room(table, number) and (bot is None or table.status == "lobby"):
        return [seated]
    if bot is None:
        raise _taken(number)
    return [events.SeatLeft(number, bot.id, bot.name, "replaced"), seated]


def add_bot(table: Table, by: Actor, action: AddBot) -> list[Event]:
    guards.require_host(table, by, "seat a bot")
    guards.require_lobby(table)
    number = _next_place(table) if action.seat is None else action.seat
    if not _has_room(table, number):
        raise _taken(number)
    return _bots(table, number, [_settings(table, action.level, action.delay_ms)])


def leave(table: Table, by: Actor, action: Leave, now: int) -> list[Event]:
    if by.seat != action.seat or action.player not in (None, by.player):
        guards.require_host(table, by, "clear another player's seat")
    guards.require_live(table)
    seat, leavers = _leavers(table, by, action)
    own = [member.id for member in leavers] == [by.player]
    running = table.status != "lobby"
    if running and not own:
        _require_absent(table, seat, leavers, now)
    left: list[Event] = [
        events.SeatLeft(seat.number, member.id, member.name, "left" if own else "removed")
        for member in leavers
    ]
    if running:
        left += _substitutes(table, seat, len(leavers))
    host_leaves = own and by.player == table.host
    clockwise = sorted(table.seats, key=lambda other: other.number < seat.number)
    staying = [member for each in clockwise for member in each.humans if member not in leavers]
    heirs = [member for member in staying if member.account == "person"]
    if (running and not staying) or (host_leaves and not heirs):
        return left + rounds.ending(table, events.GameAbandoned("everyone_left"))
    return [*left, events.HostChanged(heirs[0].id)] if host_leaves else left


def replace_invite(table: Table, by: Actor, action: ReplaceInvite, now: int) -> list[Event]:
    guards.require_host(table, by, "replace the invite code")
    guards.require_live(table)
    if action.remove == by.player:
        raise Refusal(TableError.OWN_SEAT, "The host cannot be kept out. Leave your seat instead.")
    seat = table.seat_of(action.remove)
    left = leave(table, by, Leave(seat.number, action.remove), now) if seat else []
    if left and isinstance(left[-1], events.GameAbandoned):
        return left
    return [*left, events.InviteReplaced(action.invite)]


def close(table: Table, by: Actor) -> list[Event]:
    guards.require_host(table, by, "close the table")
    guards.require_lobby(table)
    return [events.GameAbandoned("everyone_left", closed=True)]


def start(table: Table, by: Actor) -> list[Event]:
    guards.require_host(table, by, "start the game")
    guards.require_lobby(table)
    opened, seated = table.setup.opened, len(table.seats)
    needed = table.setup.seating.fewest if opened.position is None else opened.max_seats
    if seated < needed:
        raise Refusal(
            TableError.TOO_FEW_SEATS,
            f"Starting takes {counted(needed, 'seat')}, and this table has "
            f"{counted(seated, 'seat')} so far. Invite a player or seat a bot.",
        )
    started = events.GameStarted(tuple(seat.number for seat in table.seats))
    return [started, rounds.deal(table, table.seq + 2)]


def _members(table: Table, number: int) -> tuple[Member, ...]:
    seat = table.seat(number)
    return seat.members if seat else ()


def _numbers(table: Table) -> range:
    return range(table.setup.opened.max_seats if table.status == "lobby" else len(table.seats))


def _has_room(table: Table, number: int) -> bool:
    numbers = _numbers(table)
    if number not in numbers:
        raise Refusal(
            TableError.SEAT_OUT_OF_RANGE,
            f"There is no seat {number}: seats run from 0 to {numbers[-1]}.",
        )
    return len(_members(table, number)) < table.setup.seating.places


def _next_place(table: Table, player: str | None = None) -> int:
    """The seat for a newcomer: a bot's if the game is running, else the emptiest."""
    if table.status != "lobby":
        for seat in table.seats:
            if any(member.bot for member in seat.members):
                return seat.number
    # A seat that is held for another player is given away last.
    held = [each.seat for each in table.admission.held if each.player != player]
    if free := [number for number in _numbers(table) if _has_room(table, number)]:
        return min(free, key=lambda each: len(_members(table, each)) + 2 * held.count(each))
    raise Refusal(TableError.TABLE_FULL, "Every place at this table is taken.")


def _taken(number: int) -> Refusal:
    return Refusal(TableError.SEAT_TAKEN, f"Seat {number} is taken.")


def _settings(table: Table, level: Level, delay_ms: int | None) -> BotSettings:
    return BotSettings(level, usual_pace(table.game, level) if delay_ms is None else delay_ms)


def _substitutes(table: Table, seat: Seat, wanted: int) -> list[Event]:
    benched = seat.benched[::-1] if table.edition.restores_seats else ()
    usual = [_settings(table, table.edition.substitute, None)] * wanted
    settings = [*(member.bot for member in benched if member.bot), *usual][:wanted]
    return _bots(table, seat.number, settings, [member.name for member in benched])


def _bots(
    table: Table, number: int, settings: Sequence[BotSettings], old_names: Sequence[str] = ()
) -> list[Event]:
    def free_names() -> Iterator[str]:
        used = {member.name for seat in table.seats for member in seat.members}
        for name in chain(old_names, (f"Bot {n}" for n in count(1))):
            if name not in used:
                used.add(name)
                yield name

    return [
        events.BotSeated(number, f"bot{table.seq + 1 + n}", name, each.level, each.delay_ms)
        for n, (each, name) in enumerate(zip(settings, free_names(), strict=False))
    ]


def _leavers(table: Table, by: Actor, action: Leave) -> tuple[Seat, list[Member]]:
    seat = table.seat(action.seat)
    meant = action.player or (by.player if by.seat == action.seat else None)
    leavers = [member for member in _members(table, action.seat) if meant in (None, member.id)]
    if seat is None or not leavers:
        who = "That player does not sit" if action.player else "Nobody sits"
        raise Missing(TableError.NO_SUCH_SEAT, f"{who} at seat {action.seat}.")
    if table.status == "lobby":
        return seat, leavers
    return seat, [member for member in leavers if not member.bot]


def _require_absent(table: Table, seat: Seat, leavers: list[Member], now: int) -> None:
    if not leavers:
        raise Refusal(TableError.SEAT_IS_BOT, f"A bot already plays seat {seat.number}.")
    since = schedule.awaited_since(table, seat, leavers)
    if not seat.stand_in and (since is None or now - since < table.patience):
        raise Refusal(
            TableError.SEAT_IS_ACTIVE,
            "In a running game the host can hand a seat to a bot only if a bot stands in there, "
            f"or it has kept the table waiting for {duration(table.patience)}.",
        )
