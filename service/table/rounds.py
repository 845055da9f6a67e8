"""Moves, and the course of a game: deals, scores, breaks and the end."""

from service.games.errors import Refusal
from service.games.game import Deal, Event, Moment, Move, RoundOver
from service.games.shuffle import Shuffler
from service.table import events, guards, schedule
from service.table.commands import Actor, Ready, Resume, TableError
from service.table.state import Seat, Table


def move(table: Table, by: Actor, action: Move) -> list[Event]:
    seat = guards.require_seat(table, by)
    guards.require_started(table)
    if table.pause:
        who = "the host goes" if table.pause.reason == "host" else "any player chooses to go"
        raise Refusal(TableError.PAUSED, f"The game is paused until {who} on.")
    if table.open_undo:
        raise Refusal(TableError.UNDO_OPEN, "Moves wait while the table votes on an undo.")
    if by.kind == "stand_in" and not seat.stand_in:
        raise Refusal(TableError.NO_STAND_IN, "The seat's player is back, and no bot stands in.")
    back: list[Event] = []
    if seat.stand_in and by.kind == "player":
        back = [events.StandInEnded(seat.number)]
    if isinstance(action, Resume):
        if not back:
            raise Refusal(TableError.NO_STAND_IN, "No bot is standing in for you.")
        return back
    if isinstance(action, Ready):
        return [*back, _ready(table, seat, by.player or "")]
    if table.status == "break":
        raise Refusal(
            TableError.ON_BREAK, "The round is over. Send ready to have the next one dealt."
        )
    return [*back, table.game.decide(table.current.board, seat.number, action)]


def deal(table: Table, seq: int) -> Deal:
    opened = table.setup.opened
    if table.round is None and opened.position is not None:
        return table.game.prepare(table.ruleset, opened.position)[1]
    last = table.round.board if table.round else None
    return table.game.deal(table.ruleset, len(table.seats), last, _deal_shuffler(table, seq))


def ending(table: Table, event: Event) -> list[Event]:
    """No undo request outlives its round."""
    undo = table.open_undo
    return [events.UndoLapsed(undo.id), event] if undo else [event]


def shut(table: Table) -> list[Event]:
    guards.require_live(table)
    return ending(table, events.GameAbandoned("everyone_left", closed=True, by_operator=True))


def follow_play(table: Table, now: int) -> list[Event]:
    """What the board does next by itself, up to the end of the game."""
    capped = table.seq >= table.edition.events_a_game
    if table.round is None:
        return [events.GameAbandoned("event_cap")] if capped else []
    playing, seq = table.round, table.seq + 1
    if playing.ended_time is not None:
        return [_finished(table)] if playing.last or capped else []
    step = table.game.follow(
        playing.board, Moment(seq, table.clock.time(now)), _reshuffler(table, seq)
    )
    if step is None and (capped or seq - playing.first_seq >= table.edition.events_a_round):
        step = RoundOver("event_cap")
    if isinstance(step, RoundOver):
        return ending(table, _scored(table, step.reason))
    return [step] if step else []


def follow_absence(table: Table) -> list[Event]:
    return [
        events.StandInBegan(seat.number)
        for seat in table.seats
        if seat.missed_turns >= table.edition.missed_turns and seat.present
    ]


def follow_break(table: Table, now: int) -> list[Event]:
    if table.status != "break" or table.pause:
        return []
    present = [member.id for seat in table.seats for member in seat.present]
    all_ready = bool(present) and table.current.ready.issuperset(present)
    if all_ready or now >= schedule.break_ends(table):
        return [deal(table, table.seq + 1)]
    return []


def _ready(table: Table, seat: Seat, player: str) -> events.PlayerReady:
    if table.status != "break":
        raise Refusal(TableError.NOT_ON_BREAK, "Ready is for the break between rounds.")
    if player in table.current.ready:
        raise Refusal(TableError.ALREADY_READY, "You have already said that you are ready.")
    return events.PlayerReady(seat.number, player)


def _deal_shuffler(table: Table, seq: int) -> Shuffler:
    number = table.round.number + 1 if table.round else 1
    occasion = f"round:{number}:0" if table.options.shuffle == "by_round" else seq
    return Shuffler(table.setup.opened.seed, table.entropy, occasion)


def _reshuffler(table: Table, seq: int) -> Shuffler:
    seed, playing = table.setup.opened.seed, table.current
    if table.options.shuffle == "by_event":
        return Shuffler(seed, table.entropy, seq)
    occasion = f"round:{playing.number}:{playing.reshuffles + 1}"
    return Shuffler(seed, table.entropy, occasion, sorts_first=True)


def _scored(table: Table, reason: str) -> events.RoundEnded:
    playing = table.current
    scores = table.game.scores(playing.board)
    totals = [total + score for total, score in zip(table.totals, scores, strict=True)]
    last = table.game.is_last_round(table.ruleset, playing.number, totals)
    return events.RoundEnded(playing.number, reason, scores, last)


def _finished(table: Table) -> events.GameFinished:
    totals = table.totals
    best = min(totals) if table.game.lowest_wins else max(totals)
    return events.GameFinished(tuple(n for n, total in enumerate(totals) if total == best), totals)
