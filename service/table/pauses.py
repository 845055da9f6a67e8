"""Pauses: the host's, and the one that keeps a table from playing on with nobody there."""

from collections.abc import Iterable

from service.games.game import Event
from service.table import events, guards
from service.table.commands import Actor
from service.table.state import Table


def pause(table: Table, by: Actor) -> list[Event]:
    guards.require_host(table, by, "pause the game")
    guards.require_started(table)
    return [] if table.pause else [events.Paused("host")]


def unpause(table: Table, by: Actor) -> list[Event]:
    by_itself = table.pause is None or table.pause.reason != "host"
    if not (by_itself and by.seat is not None):
        guards.require_host(table, by, "end this pause")
    guards.require_started(table)
    return [events.Unpaused()] if table.pause else []


def credit_outage(table: Table, ms: int, now: int) -> list[Event]:
    """No more can be given back than has passed, so play time never goes back."""
    if not (feels_outages(table) and 0 < ms <= now - table.at):
        return []
    if table.round and not table.pause:
        return [events.Unpaused(ms)]
    return [events.HostClaimDelayed(ms)]


def feels_outages(table: Table) -> bool:
    """Whether it has a clock running that an outage must not run down."""
    if table.ended or not table.edition.credits_outages:
        return False
    return bool(table.succession.claim or (table.round and not table.pause))


def follow(table: Table, happened: Iterable[Event]) -> list[Event]:
    """Only a round's end or a player's going can pause a table, or an unpause would not last."""
    kinds = set(map(type, happened))
    if not kinds & {events.RoundEnded, events.StandInBegan, events.SeatLeft}:
        return []
    if table.pause or table.round is None or not any(table.humans()):
        return []
    if not any(seat.present for seat in table.seats):
        return [events.Paused("all_away")]
    # With a break of 0 the next round is dealt already, and its lack of moves means nothing.
    just_ended = events.RoundEnded in kinds and table.status == "break"
    if just_ended and table.game.real_time and not table.round.human_moved:
        return [events.Paused("idle_round")]
    return []
