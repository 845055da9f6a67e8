"""Folding the events of who sits at a table, and who hosts it."""

from collections.abc import Mapping

from msgspec.structs import replace

from service.table import events
from service.table.state import BotSettings, Claim, FormerSeat, Invitation, Member, Seat, Table

MOST_FORMER_PLAYERS = 200
"""A table forgets those who left before the latest so many."""


def on_seats(table: Table, event: events.SeatEvent) -> Table:
    seat = table.seat(event.seat) or Seat(event.seat)
    members, benched = seat.members, seat.benched
    last_moves = _last_moves(table, event, seat)
    match event:
        case events.PlayerSeated():
            former = table.admission.former.get(event.player)
            since = former.since if former and former.since else table.seq
            members += (Member(event.player, event.name, None, since, event.account or "person"),)
            table = _arrived(table, event)
        case events.BotSeated():
            settings = BotSettings(event.level, event.delay_ms)
            members += (Member(event.player, event.name, settings, table.seq),)
            benched = benched[:-1]
        case events.SeatLeft():
            gone = tuple(member for member in members if member.id == event.player)
            members = tuple(member for member in members if member not in gone)
            if not any(member.bot for member in gone):
                table = _departed(table, event, gone[0])
            elif table.round:
                benched += gone
    stand_in = isinstance(event, events.StandInBegan)
    seats = [other for other in table.seats if other.number != seat.number]
    if members or table.status != "lobby":
        seats.append(Seat(seat.number, members, seat.scores, 0, stand_in, benched))
    seats.sort(key=lambda each: each.number)
    return replace(table, seats=tuple(seats), last_moves=last_moves)


def on_host(table: Table, event: events.HostEvent) -> Table:
    succession = table.succession
    match event:
        case events.InviteReplaced():
            admission = replace(
                table.admission, invite=event.invite, replaced=True, held=(), invitations=()
            )
            return replace(table, admission=admission)
        case events.HostChanged():
            deposed = succession.deposed
            if event.host in deposed:
                deposed = deposed[: deposed.index(event.host)]
            elif event.reason == "claim":
                deposed += (table.host,)
            succession = replace(succession, claim=None, deposed=deposed)
            return replace(table, host=event.host, succession=succession)
        case events.HostClaimed():
            claim = Claim(event.player, table.at + event.patience_ms)
            claimants = (*succession.claimants, event.player)
            return replace(table, succession=replace(succession, claim=claim, claimants=claimants))
        case events.HostClaimEnded():
            return without_claim(table)
        case events.HostClaimDelayed():
            return with_claim_delayed(table, event.outage_ms)


def on_invitation(table: Table, event: events.InvitationEvent) -> Table:
    others, sent = _invited_but(table, event.player), table.admission.invitations_sent
    if isinstance(event, events.PlayerInvited):
        others, sent = (*others, Invitation(event.player, event.name)), sent + 1
    admission = replace(table.admission, invitations=others, invitations_sent=sent)
    return replace(table, admission=admission)


def without_claim(table: Table) -> Table:
    return replace(table, succession=replace(table.succession, claim=None))


def with_claim_delayed(table: Table, ms: int) -> Table:
    claim = table.succession.claim
    later = Claim(claim.player, claim.passes_at + ms) if claim else None
    return replace(table, succession=replace(table.succession, claim=later))


def _invited_but(table: Table, player: str) -> tuple[Invitation, ...]:
    return tuple(each for each in table.admission.invitations if each.player != player)


def _arrived(table: Table, event: events.PlayerSeated) -> Table:
    former = {id_: seat for id_, seat in table.admission.former.items() if id_ != event.player}
    deals_are_fixed = table.round is not None and table.options.shuffle == "by_round"
    entropy = (event.entropy,) if event.entropy and not deals_are_fixed else ()
    held = tuple(each for each in table.admission.held if each.player != event.player)
    invitations = _invited_but(table, event.player)
    admission = replace(table.admission, former=former, held=held, invitations=invitations)
    return replace(table, admission=admission, entropy=table.entropy + entropy)


def _departed(table: Table, event: events.SeatLeft, member: Member) -> Table:
    playing, succession = table.round, table.succession
    held = FormerSeat(event.name, None, 0, member.since, removed=event.reason == "removed")
    if playing:
        idle_ms = table.at - table.last_moves[member.id][0]
        held = replace(held, seat=event.seat, round=playing.number, idle_ms=idle_ms)
    former = dict([*table.admission.former.items(), (event.player, held)][-MOST_FORMER_PLAYERS:])
    if succession.claim and succession.claim.player == event.player:
        succession = replace(succession, claim=None)
    if event.reason == "left":
        deposed = tuple(each for each in succession.deposed if each != event.player)
        succession = replace(succession, deposed=deposed)
    return replace(table, admission=replace(table.admission, former=former), succession=succession)


def _last_moves(table: Table, event: events.SeatEvent, seat: Seat) -> Mapping[str, tuple[int, int]]:
    """Sitting down or ending a stand-in counts as a move. A leaver's entry is dropped."""
    now = (table.at, table.seq)
    match event:
        case events.PlayerSeated() | events.BotSeated():
            former = table.admission.former.get(event.player)
            idle_ms = former.idle_ms if former and table.edition.restores_seats else 0
            return {**table.last_moves, event.player: (table.at - idle_ms, table.seq)}
        case events.StandInEnded():
            return {**table.last_moves, **{member.id: now for member in seat.humans}}
        case events.SeatLeft():
            return {
                player: last for player, last in table.last_moves.items() if player != event.player
            }
    return table.last_moves
