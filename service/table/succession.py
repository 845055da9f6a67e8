"""Claiming the role of a host who has gone, so that no lost phone can freeze a table."""

from service.games.errors import Forbidden, Refusal
from service.games.game import Event
from service.games.words import counted
from service.table import events, guards, prospects, schedule, seating
from service.table.commands import Actor, ClaimHost, TableError
from service.table.state import Table


def claim(table: Table, by: Actor, action: ClaimHost, now: int) -> list[Event]:
    player = by.player or ""
    if player != table.host and player not in table.succession.deposed:
        guards.require_seat(table, by)
    guards.require_live(table)
    if player == table.host:
        return []
    if player in table.succession.deposed:
        return [
            events.HostChanged(player, "return"),
            *seating.retake(table, player, action.account),
        ]
    if table.seats_bot_account(player):
        raise Forbidden(TableError.PEOPLE_ONLY, "A bot account cannot claim the host's role.")
    _require_claimable(table)
    pending, host_seat = table.succession.claim, table.seat_of(table.host)
    own = pending is not None and pending.player == player
    if not own and table.succession.claimants.count(player) >= table.edition.host_claims:
        allowed = counted(table.edition.host_claims, "claim")
        raise Refusal(TableError.CLAIMS_USED_UP, f"A player has {allowed} a table.")
    if host_seat and host_seat.stand_in:
        passed = events.HostChanged(player, "claim")
        return [passed] if own else [events.HostClaimed(player, 0), passed]
    if own:
        return []
    if pending:
        raise Refusal(TableError.CLAIM_OPEN, "Another player has already claimed the host's role.")
    if not (_waits_for_host(table) or _needs_a_seat_cleared(table, player, now)):
        raise Refusal(
            TableError.HOST_NOT_AWAITED,
            "The host's role can be claimed only while the table waits for the host.",
        )
    return [events.HostClaimed(player, table.patience)]


def stay(table: Table, by: Actor) -> list[Event]:
    """It is an act like any other, so `follow` ends the claim."""
    guards.require_host(table, by, "answer a claim")
    guards.require_live(table)
    return []


def follow(table: Table, by: Actor) -> list[Event]:
    host_acted = by.kind == "player" and by.player == table.host
    return [events.HostClaimEnded()] if host_acted and table.succession.claim else []


def _require_claimable(table: Table) -> None:
    if not table.edition.host_claims:
        reason = "This table was made under earlier rules"
    elif table.status == "lobby" and table.options.open:
        reason = "Any stranger can sit down in an open lobby"
    elif table.options.broadcast_ms is not None:
        reason = "The host of this table can broadcast hands"
    else:
        return
    raise Refusal(TableError.NO_CLAIMS, f"{reason}, so its host's role cannot be claimed.")


def _waits_for_host(table: Table) -> bool:
    if table.status == "lobby" or (table.pause and table.pause.reason == "host"):
        return True
    return prospects.waits_for(table, table.host)


def _needs_a_seat_cleared(table: Table, claimant: str, now: int) -> bool:
    """Only the host can hand an absent player's seat to a bot, so the table waits for that too."""
    others = [seat for seat in table.seats if seat.present and seat != table.seat_of(claimant)]
    waits = (schedule.awaited_since(table, seat, seat.present) for seat in others)
    return any(since is not None and now - since >= table.patience for since in waits)
