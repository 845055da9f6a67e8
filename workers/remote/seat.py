"""Playing one seat to its game's end. It keeps nothing that the server cannot tell it again."""

import random
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec

from workers.arena.functions import Json
from workers.remote import duties
from workers.remote.client import Client, Refused, Say
from workers.remote.duties import Duty
from workers.remote.function_process import Fault, FunctionProcess

MOST_FAULTS = 3
"""In a row. The seat is then left to the server's bot, so that nobody waits for ever."""

_WAIT_SECONDS = 20
_PAUSE_SECONDS = 0.5
_PAGE = 1000
_OVERTAKEN = ("stale_seq", "paused", "undo_open")

Spend = Callable[[str, bool], float]
"""Given a host, and whether a request for them was a command: the seconds to wait after it."""


class Seat:
    def __init__(
        self, client: Client, function: str, player: str, view: Json, *, say: Say, spend: Spend
    ) -> None:
        self.view = view
        self.host: str = view["host"]
        """The first, since passing the role on must not renew a share."""
        self.moved_at = time.monotonic()
        self.given_up = False
        self._client = client
        self._spend = spend
        self._slowed = False
        self._name = function
        self._player = player
        self._say = say
        self._path = f"/v1/games/{view['id']}"
        self._function: FunctionProcess | None = None
        self._told: Json = {}
        """The last event that the function was given."""
        self._faults = 0

    def play(self) -> None:
        """Raises `Refused` if the game is gone, and `LockedOut`."""
        try:
            while not duties.is_over(self.view):
                try:
                    self._act()
                except Fault as fault:
                    self._fail(fault)
            self._say(_outcome(self.view))
        finally:
            self._forget()

    def _act(self) -> None:
        view, path = self.view, self._path
        match duties.duty(view, self._player):
            case Duty.MOVE:
                self._move()
            case Duty.VOTE:
                self._try("POST", f"{path}/undos/{view['undo']['id']}/votes", {"approve": True})
            case Duty.UNPAUSE:
                self._try("DELETE", f"{path}/pause")
            case Duty.RESUME:
                if self._try("POST", f"{path}/moves", {"type": "resume"}):
                    self._say("Took the seat back from its stand-in.")
            case Duty.READY:
                self._try("POST", f"{path}/moves", {"type": "ready"})
            case None:
                if view["status"] != "lobby":
                    self._loaded()
                query = {"after": view["seq"], "limit": 1, "wait": _WAIT_SECONDS}
                self._ask("GET", f"{path}/events", None, **query)
                self._look()

    def _move(self) -> None:
        self._loaded()
        if racing := duties.is_race(self.view):
            self._keep_pace()
            if duties.duty(self.view, self._player) is not Duty.MOVE:
                return
        view, events = self.view, self._unseen()
        if events is None:
            self._forget()
            self._look()
            return
        move = self._loaded().ask(view, events)
        # A race does not stand still for a move, and an answer names its own offer.
        body = move if racing or "offer" in move else {"if_seq": view["seq"], **move}
        try:
            self.view = self._ask("POST", f"{self._path}/moves", body)
        except Refused as refusal:
            self._look()
            if _is_own_fault(refusal, view, self.view):
                self.view, text = view, msgspec.json.encode(move).decode()
                cause = f"played {text:.200}, which was refused ({refusal.code}): {refusal}"
                raise Fault(f"{self._name} {cause}") from None
        else:
            del self.view["command"]
            self._faults, self.moved_at = 0, time.monotonic()

    def _keep_pace(self) -> None:
        """As the server's bots do. A long pause must not hold up a vote, or outlast the game."""
        pause = duties.pace_seconds(self.view) * random.uniform(0.5, 1.5)
        until = time.monotonic() + pause
        while duties.duty(self.view, self._player) is Duty.MOVE and pause > 0:
            time.sleep(min(pause, 3))
            self._look()
            pause = until - time.monotonic()

    def _unseen(self) -> list[Json] | None:
        """The events up to the view's, or None if a failover lost some that the function knows."""
        events: list[Json] = []
        last = self._told
        # It asks even if none is due, since another history may have grown to the same length.
        while self._loaded().wants_events:
            due = self.view["seq"] - last.get("seq", 0)
            query = {"after": last.get("seq"), "command": last.get("command")}
            limit = max(1, min(due, _PAGE))
            page = self._ask("GET", f"{self._path}/events", None, limit=limit, **query)
            if page["reset"] or due < 0 or (due and not page["events"]):
                return None
            events += page["events"][:due]
            last = events[-1] if events else last
            if last["seq"] == self.view["seq"]:
                break
        self._told = last
        return events

    def _loaded(self) -> FunctionProcess:
        self._function = self._function or FunctionProcess(self._name)
        return self._function

    def _forget(self) -> None:
        """A new process is told the game from its start."""
        if self._function:
            self._function.close()
        self._function, self._told = None, {}

    def _fail(self, fault: Fault) -> None:
        self._faults += 1
        seen = f"\nIts view: {msgspec.json.encode(self.view).decode()}" * (self._faults == 1)
        self._say(f"{fault}{seen}")
        if self._function and not self._function.alive:
            self._forget()
        if self._faults < MOST_FAULTS:
            time.sleep(_PAUSE_SECONDS)
            self._look()
        else:
            self._say(f"{self._name} has failed {self._faults} times in a row. Leaving the seat.")
            self._try("DELETE", f"{self._path}/seats/{self.view['you']}")

    def _try(self, method: str, path: str, body: Json | None = None) -> bool:
        """Something that the table may no longer need."""
        before, done = self.view["seq"], False
        with suppress(Refused):
            done = bool(self._ask(method, path, body))
        self._look()
        if self.view["seq"] == before:
            time.sleep(_PAUSE_SECONDS)
        return done

    def _look(self) -> None:
        self.view = self._ask("GET", self._path)

    def _ask(self, method: str, path: str, body: Json | None = None, **query: object) -> Json:
        """It waits afterwards, or a move would be stale by the time it is sent."""
        try:
            return self._client.ask(method, path, body, **query)
        finally:
            if seconds := self._spend(self.host, method != "GET"):
                if not self._slowed:
                    self._say("Slowing down, since this host's tables have used up their share.")
                self._slowed = True
                time.sleep(seconds)


def _is_own_fault(refusal: Refused, asked: Json, now: Json) -> bool:
    """As opposed to a move that another seat, a clock, a pause or a vote came before."""
    if refusal.status in (400, 413, 422) or asked["seq"] == now["seq"]:
        return True
    return refusal.code not in _OVERTAKEN and asked["legal_moves"] == now["legal_moves"]


def _outcome(view: Json) -> str:
    if (seat := view["you"]) is None:
        return "No longer seated."
    if view["status"] == "abandoned":
        return "Abandoned."
    totals = ", ".join(str(each["total"]) for each in view["seats"])
    return f"{'Won' if seat in view['winners'] else 'Lost'} at seat {seat}. The totals: {totals}."
