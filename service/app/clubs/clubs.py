"""The use cases of clubs. Only a token with the scope `full` reads or changes one."""

from service.app.access.gate import Visitor
from service.app.access.idempotency import Attempt
from service.app.access.limits import Limits
from service.app.access.players import Caller, Players
from service.app.catalog.lists import GameLists, GamePage
from service.app.clubs import club as rules
from service.app.clubs import house_rules, view
from service.app.clubs.club import Club, HouseRules
from service.app.clubs.roster import Change, Roster
from service.app.runtime.clock import Clock
from service.store import keys
from service.table.opening import Plan


class Clubs:
    def __init__(
        self, roster: Roster, players: Players, lists: GameLists, limits: Limits, clock: Clock
    ) -> None:
        self._roster = roster
        self._players = players
        self._lists = lists
        self._limits = limits
        self._clock = clock

    def create(self, attempt: Attempt, name: str, options: HouseRules | None) -> view.Club:
        caller = attempt.caller
        caller.require("full")
        house_rules.check(options or {})
        self._limits.admit_account_change(caller.id)
        club_id, members = attempt.game_id or keys.new_game_id(), {caller.id: self._clock()}
        new = Club(club_id, name, caller.id, rules.new_invite(), members, options or {})
        if self._roster.has_done(club_id, attempt.request):
            return self.get(club_id, caller)
        return self._enter(club_id, attempt, lambda club: club or new)

    def join(self, club_id: str, visitor: Visitor, attempt: Attempt, invite: str) -> view.Club:
        caller = attempt.caller
        caller.require("full")
        self._limits.admit_account_change(caller.id)
        if self._roster.has_done(club_id, attempt.request):
            return self.get(club_id, caller)

        def change(club: Club | None) -> Club:
            return rules.joined(club, caller.id, invite, self._clock())

        # A wrong code must store nothing, and make no account permanent.
        with self._limits.guessing("club", visitor.address):
            change(self._roster.find(club_id))
        return self._enter(club_id, attempt, change)

    def get(self, club_id: str, caller: Caller) -> view.Club:
        return self._shown(self.require_member(club_id, caller), caller)

    def mine(self, caller: Caller) -> view.ClubList:
        caller.require("full")
        clubs = self._roster.clubs_of(caller.id)
        names = self._players.names(member for club in clubs for member in club.members)
        return view.ClubList([view.shown(club, caller.id, names) for club in clubs])

    def games(
        self,
        club_id: str,
        caller: Caller,
        game: str | None,
        status: str | None,
        cursor: str | None,
        limit: int,
    ) -> GamePage:
        self.require_member(club_id, caller)
        return self._lists.of_club(club_id, game, status, cursor, limit)

    def edit(
        self,
        club_id: str,
        caller: Caller,
        name: str | None,
        owner: str | None,
        options: HouseRules | None,
    ) -> view.Club:
        caller.require("full")
        house_rules.check(options or {})
        club = self._roster.change(
            club_id, lambda club: rules.edited(club, caller.id, name, owner, options)
        )
        return self._shown(club, caller)

    def remove(self, club_id: str, caller: Caller, player: str) -> None:
        """The caller's own id means leaving."""
        caller.require("full")
        if player == caller.id:
            self._roster.change(club_id, lambda club: rules.left(club, player))
        else:
            self._roster.change(club_id, lambda club: rules.removed(club, caller.id, player))

    def delete(self, club_id: str, caller: Caller) -> None:
        caller.require("full")

        def change(club: Club | None) -> None:
            rules.as_owner(club, caller.id, "delete it")

        self._roster.change(club_id, change)

    def require_member(self, club_id: str, caller: Caller) -> Club:
        """For whatever reads a club."""
        caller.require("full")
        return rules.as_member(self._roster.find(club_id), caller.id)

    def table_plan(self, club_id: str, host: str, plan: Plan) -> Plan:
        """Making a table is play, and so takes no more than the scope `play`."""
        return house_rules.at_club(plan, rules.as_member(self._roster.find(club_id), host))

    def members(self, club_id: str | None) -> set[str]:
        """Empty for a club that is gone."""
        club = self._roster.find(club_id) if club_id else None
        return set(club.members) if club else set()

    def share_one(self, player: str, other: str) -> bool:
        return any(other in club.members for club in self._roster.clubs_of(player))

    def require_can_leave_all(self, player_id: str) -> None:
        for club in self._roster.clubs_of(player_id):
            rules.require_can_leave(club, player_id)

    def forget(self, player_id: str) -> None:
        """For erasing an account, and safe to repeat. A club that is left with nobody goes."""
        self._roster.forget(player_id)

    def _enter(self, club_id: str, attempt: Attempt, change: Change) -> view.Club:
        caller = attempt.caller
        self._players.keep(caller)
        return self._shown(self._roster.enter(caller.id, club_id, change, attempt.request), caller)

    def _shown(self, club: Club | None, caller: Caller) -> view.Club:
        club = rules.as_member(club, caller.id)
        return view.shown(club, caller.id, self._players.names(club.members))
