"""Checks that several commands share."""

from service.games.errors import Forbidden, Refusal
from service.table.commands import Actor, Why
from service.table.state import Seat, Table


def require_live(table: Table) -> None:
    if table.ended:
        raise Refusal(Why.GAME_OVER, f"This game is {table.status}.")


def require_started(table: Table) -> None:
    require_live(table)
    if table.status == "lobby":
        raise Refusal(Why.NOT_STARTED, "The game has not started yet.")


def require_lobby(table: Table) -> None:
    require_live(table)
    if table.status != "lobby":
        raise Refusal(Why.ALREADY_STARTED, "The game has already started.")


def require_host(table: Table, by: Actor, deed: str) -> None:
    if by.player != table.host:
        raise Forbidden(Why.NOT_HOST, f"Only the host can {deed}.")


def require_seat(table: Table, by: Actor) -> Seat:
    seat = table.seat_of(by.player)
    if seat is None:
        raise Forbidden(Why.NOT_SEATED, "You have no seat at this table.")
    return seat
