"""Events in English. A sentence is written from what `show` gave an audience and from public
names, never from a stored event or a table, so it can tell no more than the shown event does.
"""

from collections.abc import Sequence
from typing import assert_never, cast

from service.games.game import AnyGame, Event
from service.games.names import Names
from service.games.words import listed
from service.table import events
from service.table.decide import Step
from service.table.names import labels
from service.table.show import SHOWN, InviteReplacedSeen, OpeningSeen, SeatingSeen
from service.table.state import Member, Table

_Seats = (
    SeatingSeen | events.BotSeated | events.SeatLeft | events.StandInBegan | events.StandInEnded
)
_Host = (
    events.HostChanged
    | events.HostClaimed
    | events.HostClaimEnded
    | events.HostClaimDelayed
    | InviteReplacedSeen
)
_Seen = OpeningSeen | _Seats | _Host | events.InvitationEvent | events.UndoEvent | events.FlowEvent
_OF_TABLE = frozenset(SHOWN.values())

ENDINGS = {"event_cap": "it has reached its limit of moves"}

_PAUSES: dict[events.PauseReason, str] = {
    "host": "The host pauses the game.",
    "all_away": "The game pauses because everyone is away.",
    "idle_round": "The game pauses because nobody played in that round.",
}
_OPERATOR = "server's operator"
_ABANDONED = {
    "idle": "nobody has played for too long",
    "everyone_left": "everyone has left",
    "event_cap": "it has reached its limit of events",
}


def names_at(step: Step) -> Names:
    table, event = step.table, step.record.event
    leavers = []
    # Who leaves is told of by the label that they had, and no seat holds them any more.
    if isinstance(event, events.SeatLeft) and (gone := table.admission.former.get(event.player)):
        leavers.append(Member(event.player, gone.name, since=gone.since or 0))
    return names_of(table, step.record.by.player, leavers)


def names_of(table: Table, actor: str | None = None, leavers: Sequence[Member] = ()) -> Names:
    former = table.admission.former
    players = labels([*(member for seat in table.seats for member in seat.members), *leavers])
    if table.host in former:
        players.setdefault(table.host, former[table.host].name)
    seats = {seat.number: tuple(member.id for member in seat.members) for seat in table.seats}
    return Names(players, seats, actor)


def sentence(game: AnyGame, shown: Event, names: Names) -> str:
    if type(shown) not in _OF_TABLE:
        return game.sentence(shown, names)
    event = cast("_Seen", shown)
    if isinstance(event, OpeningSeen):
        return f"A table opens for {game.title}."
    if isinstance(event, _Seats):
        return _of_seats(event, names)
    if isinstance(event, _Host):
        return _of_host(event, names)
    if isinstance(event, events.InvitationEvent):
        return _of_invitation(event)
    if isinstance(event, events.UndoEvent):
        return _of_undo(event, names)
    return _of_flow(game, event, names)


def _of_seats(event: _Seats, names: Names) -> str:
    match event:
        case SeatingSeen() | events.BotSeated():
            return f"{names.players[event.player]} sits down."
        case events.SeatLeft():
            name = names.players.get(event.player, event.name)
            return {
                "left": f"{name} leaves.",
                "removed": f"The host removes {name}.",
                "replaced": f"{name} makes way for a player.",
            }[event.reason]
        case events.StandInBegan(seat):
            return f"A bot stands in for {names.seat(seat)}."
        case events.StandInEnded(seat):
            return f"{names.mover(seat)} is back."
        case _:
            assert_never(event)


def _of_host(event: _Host, names: Names) -> str:
    match event:
        case events.HostChanged(host, "return"):
            return f"{names.players.get(host, 'The earlier host')} is host again."
        case events.HostChanged():
            return f"{names.players.get(event.host, 'Another player')} is host now."
        case events.HostClaimed(player):
            return f"{names.players[player]} claims the host’s role."
        case events.HostClaimEnded():
            return "The host is here."
        case events.HostClaimDelayed():
            return "The server was out, and the host has the time back."
        case InviteReplacedSeen():
            return "The host replaces the invite link."
        case _:
            assert_never(event)


def _of_invitation(event: events.InvitationEvent) -> str:
    if isinstance(event, events.PlayerInvited):
        return f"The host invites {event.name}."
    return f"The invitation to {event.name} is {event.reason}."


def _of_undo(event: events.UndoEvent, names: Names) -> str:
    match event:
        case events.UndoRequested():
            why = f": “{event.reason}”" if event.reason else ""
            return f"{names.players[event.player]} asks for an undo{why}."
        case events.UndoVoted():
            vote = "approves" if event.approve else "refuses"
            how = " automatically" if event.bot else ""
            return f"{names.players.get(event.player, 'The host')} {vote} the undo{how}."
        case events.UndoApplied():
            return "The move is taken back."
        case events.UndoRejected():
            return "The undo is refused."
        case events.UndoLapsed():
            return "The undo was not decided in time."
        case _:
            assert_never(event)


def _of_flow(game: AnyGame, event: events.FlowEvent, names: Names) -> str:
    match event:
        case events.GameStarted():
            return "The game starts."
        case events.RoundEnded():
            why = ENDINGS.get(event.reason) or game.endings[event.reason]
            scores = (f"{names.seat(seat)} scores {n}" for seat, n in enumerate(event.scores))
            return f"Round {event.round} ends because {why}: {listed(scores)}."
        case events.PlayerReady():
            return f"{names.players[event.player]} is ready."
        case events.GameFinished(winners, totals):
            verb = "win" if len(names.seats[winners[0]]) > 1 else "wins"
            verb = "share the win" if len(winners) > 1 else verb
            return (
                f"{listed(map(names.seat, winners))} {verb} with a total of {totals[winners[0]]}."
            )
        case events.GameAbandoned(reason, closed, by_operator):
            if closed:
                return f"The {_OPERATOR if by_operator else 'host'} closes the table."
            return f"The game is abandoned because {_ABANDONED[reason]}."
        case events.Paused(why_paused):
            return _PAUSES[why_paused]
        case events.Unpaused(outage_ms):
            if outage_ms:
                return "The server was out, and every clock has its time back."
            return "Play goes on."
        case _:
            assert_never(event)
