"""Inviting a player to a lobby. Whom a host may invite is not the table's to know."""

from service.games.errors import Refusal
from service.games.game import Event
from service.table import events, guards
from service.table.commands import Actor, EndInvitation, Invite, TableError
from service.table.state import Table

MOST_INVITATIONS = 200
"""In a lobby's whole life, so that withdrawing one makes no room for sending it again."""


def invite(table: Table, by: Actor, action: Invite) -> list[Event]:
    guards.require_host(table, by, "invite a player")
    guards.require_lobby(table)
    player = action.player
    if player == table.host or table.seat_of(player) or table.admission.invitation_of(player):
        return []
    if table.admission.invitations_sent >= MOST_INVITATIONS:
        detail = f"A table may send {MOST_INVITATIONS} invitations. Share its invite link instead."
        raise Refusal(TableError.TOO_MANY_INVITATIONS, detail)
    return [events.PlayerInvited(player, action.name)]


def end(table: Table, by: Actor, action: EndInvitation) -> list[Event]:
    own = action.player == by.player
    if not own:
        guards.require_host(table, by, "withdraw an invitation")
    held = table.admission.invitation_of(action.player)
    if held is None or table.status != "lobby":
        return []
    return [events.InvitationEnded(held.player, held.name, "declined" if own else "withdrawn")]
