"""Checks that several commands share."""

from service.games.errors import Forbidden, Refusal
from service.table.commands import Actor, TableError
from service.table.state import Seat, Table


def require_live(table: Table) -> None:
    if table.ended:
        raise Refusal(TableError.GAME_OVER, f"This game is {table.status}.")


def require_started(table: Table) -> None:
    require_live(table)
    if table.status == "lobby":
        raise Refusal(TableError.NOT_STARTED, "The game has not started yet.")


def require_lobby(table: Table) -> None:
    require_live(table)
    if table.status != "lobby":
        raise Refusal(TableError.ALREADY_STARTED, "The game has already started.")


def require_host(table: Table, by: Actor, what: str) -> None:
    if by.player != table.host:
        raise Forbidden(TableError.NOT_HOST, f"Only the host can {what}.")


def require_seat(table: Table, by: Actor) -> Seat:
    seat = table.seat_of(by.player)
    if seat is None:
        raise Forbidden(TableError.NOT_SEATED, "You have no seat at this table.")
    return seat
