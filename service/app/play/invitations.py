"""Invitations to a lobby. They are events, so their notices are owed with them and never lost."""

from service.app.access.idempotency import Attempt
from service.app.access.limits import Limits
from service.app.access.players import Players
from service.app.clubs.clubs import Clubs
from service.app.errors import ErrorCode
from service.app.log.chain import Link
from service.app.play.commands import Commands
from service.games.errors import Forbidden
from service.store.accounts import PublicAccount
from service.table import admission, guards
from service.table.commands import EndInvitation, Invite
from service.table.state import Table


class Invitations:
    def __init__(self, commands: Commands, players: Players, clubs: Clubs, limits: Limits) -> None:
        self._submit = commands.submit
        self._players = players
        self._clubs = clubs
        self._limits = limits

    def send(self, game_id: str, attempt: Attempt, player: str) -> Link:
        host = attempt.caller.id
        self._limits.admit_invitation(host)
        guest = self._players.public(player)
        if guest and not self._may_invite(host, player, guest):
            guest = None

        def action(table: Table) -> Invite:
            guards.require_host(table, table.actor(host), "invite a player")
            if guest is None:
                raise Forbidden(
                    ErrorCode.CANNOT_INVITE,
                    "You can invite only bot accounts and the members of your clubs. Send others "
                    "the link.",
                )
            if guest.plays:
                admission.require_bot_accounts(table)
                if table.game.name not in guest.plays:
                    detail = f"This bot account does not play {table.game.title}."
                    raise Forbidden(ErrorCode.CANNOT_INVITE, detail)
            return Invite(player, guest.name)

        return self._submit(game_id, attempt, action)

    def end(self, game_id: str, attempt: Attempt, player: str) -> Link:
        def action(table: Table) -> EndInvitation:
            # A command is stored if it ends a claim, and so must hold no text of the caller's.
            known = player == attempt.caller.id or table.admission.invitation_of(player)
            return EndInvitation(player if known else "")

        return self._submit(game_id, attempt, action)

    def _may_invite(self, host: str, player: str, guest: PublicAccount) -> bool:
        """Only someone who has agreed to be called on."""
        if guest.plays:
            return not guest.suspended
        return self._clubs.share_one(host, player)
