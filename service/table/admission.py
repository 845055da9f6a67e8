"""Who may sit down, and when: the invite code and the option `latecomers`."""

from hmac import compare_digest

from service.games.errors import Forbidden, Refusal
from service.table.commands import Join, TableError
from service.table.state import FormerSeat, Table


def own_seat(table: Table, player: str) -> FormerSeat | None:
    """The seat that a player last had. One that was held for them counts as theirs in round 1."""
    held = next((each for each in table.admission.held if each.player == player), None)
    if held and table.round:
        return FormerSeat(held.name, held.seat, round=1)
    return table.admission.former.get(player)


def seat_to_return_to(table: Table, player: str) -> int | None:
    """A player's own seat since the start, if a bot has it now."""
    former = own_seat(table, player)
    if former is None or former.seat is None or not table.edition.restores_seats:
        return None
    return former.seat if any(each.bot for each in table.seats[former.seat].members) else None


def is_invited(table: Table, player: str) -> bool:
    """Whether an invitation or a rematch opens the lobby to this player. A new code ends both."""
    if table.admission.invitation_of(player):
        return True
    held = any(each.player == player for each in table.setup.opened.held_seats)
    return held and table.status == "lobby" and not table.admission.replaced


def admitting_club(table: Table, player: str) -> str | None:
    """The club whose membership would let this player sit down with no code."""
    former = table.admission.former.get(player)
    if table.status != "lobby" or table.admission.replaced or (former and former.removed):
        return None
    return table.setup.opened.club


def require_bot_accounts(table: Table) -> None:
    """Release 1.0 may still serve its own tables, and would take a bot account for a person."""
    if not table.edition.seats_bot_accounts:
        detail = "This table was made under earlier rules, so it seats no bot account."
        raise Refusal(TableError.PEOPLE_ONLY, detail)


def require_invite(table: Table, player: str, action: Join) -> None:
    if player == table.host or not table.invite_needed:
        return
    if player in table.succession.deposed:
        own = seat_to_return_to(table, player)
        if table.status == "lobby" or (own is not None and action.seat in (None, own)):
            return
    if action.invite and compare_digest(action.invite.encode(), table.admission.invite.encode()):
        return
    reason = "This table is closed" if table.status == "lobby" else "This game has started"
    if action.invite:
        replaced = table.admission.replaced
        reason = f"That invite code is wrong{', or was replaced' if replaced else ''}"
    raise Forbidden(
        TableError.INVITE_NEEDED, f"{reason}: sitting down takes the table's invite code."
    )


def too_late(table: Table, player: str, number: int) -> Refusal | None:
    """Why a player cannot take this seat now. Between rounds, no hand is secret."""
    latecomers, former = table.options.latecomers, own_seat(table, player)
    if table.round is None or latecomers == "any_time":
        return None
    own = former if former and former.seat == number else None
    if own is None and latecomers == "never":
        return Refusal(TableError.NO_LATECOMERS, "This table takes no new players after its start.")
    if table.status == "break" or (own and own.round == table.round.number):
        return None
    return Refusal(
        TableError.BETWEEN_ROUNDS_ONLY, "You can take a seat here once this round is over."
    )
