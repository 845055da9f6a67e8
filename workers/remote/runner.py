"""Waiting for invitations, and giving each seat a thread."""

import threading
import time
from collections import deque
from contextlib import suppress
from functools import partial
from traceback import format_exc

from service.games.registry import GAMES
from workers.arena.functions import Json
from workers.remote import duties
from workers.remote.client import Away, Client, LockedOut, Refused, Say
from workers.remote.seat import Seat
from workers.remote.shares import Shares, host_over_share

IDLE_LOBBY_SECONDS = 10 * 60
IDLE_GAME_SECONDS = 24 * 60 * 60
"""After so long with no move of its own, the bot gives up a seat if it needs the room."""

_WAIT_SECONDS = 10
_SEARCH_SECONDS = 60
"""Between searches for its seats. A failover can take back a game's end, and no notice says so."""
_INVITING = ("invited", "rematch")


class Runner:
    """A notice only says where to look. What to do follows from the view, so old notices can be
    read again after a restart, and no cursor is kept.
    """

    def __init__(self, client: Client, function: str, player: str, tables: int, say: Say) -> None:
        self._client = client
        self._function = function
        self._player = player
        self._most_tables = tables
        self._say = say
        self._seats: dict[str, Seat] = {}
        self._to_visit: dict[str, None] = {}
        self._unseated: deque[str] = deque()
        """Tables that may have invited it again, or still do if a failover lost its seat."""
        self._search_at = 0.0
        self._shares = Shares()

    def run(self) -> None:
        """For ever. Raises `LockedOut` and `Refused`."""
        cursor = None
        while True:
            if time.monotonic() >= self._search_at:
                self._find_seats()
            while self._unseated:
                self._to_visit[self._unseated.popleft()] = None
            self._visit_each()
            wait = 1 if self._to_visit else _WAIT_SECONDS
            page = self._client.ask("GET", "/v1/players/me/notices", after=cursor, wait=wait)
            cursor = page["next"]
            for notice in page["notices"]:
                self._note(notice["type"], notice["game"])

    def _note(self, kind: str, game: str) -> None:
        if kind == "reset":
            self._find_seats()
        elif kind == "game_ended":
            self._to_visit.pop(game, None)
        elif game and (kind in _INVITING or game not in self._seats):
            self._to_visit[game] = None

    def _find_seats(self) -> None:
        self._search_at = time.monotonic() + _SEARCH_SECONDS
        query: Json = {"live": "true", "limit": 100}
        while True:
            page = self._client.ask("GET", "/v1/players/me/games", **query)
            games = (each["id"] for each in page["games"])
            self._to_visit |= {game: None for game in games if game not in self._seats}
            if page["next"] is None:
                return
            query["cursor"] = page["next"]

    def _visit_each(self) -> None:
        """One game that cannot be read holds up no other."""
        for game in list(self._to_visit):
            try:
                with suppress(Refused):
                    self._visit(game)
                del self._to_visit[game]
            except Away as away:
                if away.code == "rate_limited":
                    time.sleep(away.retry_after)

    def _visit(self, game: str) -> None:
        view = self._client.ask_once("GET", f"/v1/games/{game}")
        if view["game"] not in GAMES:
            return
        if view["you"] is None and self._is_wanted(view):
            view = self._answer_invitation(view)
        if duties.is_over(view):
            return
        if seat := self._seats.get(game):
            seat.given_up = False
        else:
            self._tell(
                game, f"Playing {GAMES[view['game']].title} at {self._client.url}/games/{game}"
            )
            say = partial(self._tell, game)
            seat = Seat(
                self._client, self._function, self._player, view, say=say, spend=self._spend
            )
            self._seats[game] = seat
            threading.Thread(target=self._play, args=(game, seat), daemon=True).start()

    def _is_wanted(self, view: Json) -> bool:
        wanted = [each["player"] for each in view["invitations"] + view["held_seats"]]
        return view["status"] == "lobby" and self._player in wanted

    def _answer_invitation(self, view: Json) -> Json:
        """The view after it."""
        path = f"/v1/games/{view['id']}"
        held = [each["seat"] for each in view["held_seats"] if each["player"] == self._player]
        reason = f"The bot sits at as many tables as it may, which is {self._most_tables}."
        if self._make_room(view["host"]):
            for seat in (*held, None):
                try:
                    return self._client.ask_once("POST", f"{path}/seats", {"seat": seat})
                except Refused as refusal:
                    reason = str(refusal)
        declined = self._client.ask_once("DELETE", f"{path}/invitations/{self._player}")
        self._tell(view["id"], f"Declined. {reason}")
        return declined

    def _make_room(self, inviter: str) -> bool:
        """Or one host, or tables that nobody plays at, would keep everyone else out."""
        seats = [seat for seat in self._seats.copy().values() if not seat.given_up]
        if len(seats) < self._most_tables:
            return True
        seats.sort(key=lambda seat: (seat.view["status"] != "lobby", seat.moved_at))
        host = host_over_share((seat.host for seat in seats), inviter, self._most_tables)
        spare = [(seat, "it stands still") for seat in seats if _stands_still(seat)]
        spare += [(seat, "its host has many others") for seat in seats if seat.host == host]
        return any(self._give_up(seat, reason) for seat, reason in spare)

    def _give_up(self, seat: Seat, reason: str) -> bool:
        view = seat.view
        try:
            if not duties.is_over(view):
                self._client.ask_once("DELETE", f"/v1/games/{view['id']}/seats/{view['you']}")
                self._tell(view["id"], f"Left, since {reason} and another table is waiting.")
        except Refused as refusal:
            if refusal.code != "game_over":
                return False
        seat.given_up = True
        return True

    def _spend(self, host: str, command: bool) -> float:
        playing = (seat for seat in self._seats.copy().values() if seat.view["status"] != "lobby")
        alone = all(seat.host == host for seat in playing)
        return self._shares.spend(host, command=command, alone=alone)

    def _play(self, game: str, seat: Seat) -> None:
        try:
            seat.play()
        except LockedOut:
            pass  # `run` is refused too, and ends the program.
        except Refused as refusal:
            self._tell(game, str(refusal))
        except Exception:
            self._tell(game, f"Stopped for a minute at most:\n{format_exc()}")
        finally:
            del self._seats[game]
            if seat.view["you"] is None:
                self._unseated.append(game)
            self._client.close()

    def _tell(self, game: str, text: str) -> None:
        self._say(f"{game}: {text}")


def _stands_still(seat: Seat) -> bool:
    limit = IDLE_LOBBY_SECONDS if seat.view["status"] == "lobby" else IDLE_GAME_SECONDS
    return time.monotonic() - seat.moved_at >= limit
