"""Waiting for invitations, and giving each seat a thread."""

import threading
import time
from contextlib import suppress
from functools import partial
from traceback import format_exc

from service.games.registry import GAMES
from workers.arena.functions import Json
from workers.remote import duties
from workers.remote.client import Away, Client, LockedOut, Refused, Say
from workers.remote.seat import Seat

IDLE_LOBBY_SECONDS = 10 * 60
IDLE_GAME_SECONDS = 24 * 60 * 60
"""After so long with no move of its own, the bot gives up a seat if it needs the room."""

_WAIT_SECONDS = 10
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

    def run(self) -> None:
        """For ever. Raises `LockedOut` and `Refused`."""
        cursor = None
        self._find_seats()
        while True:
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
        query: Json = {"live": "true", "limit": 100}
        while True:
            page = self._client.ask("GET", "/v1/players/me/games", **query)
            self._to_visit |= dict.fromkeys(each["id"] for each in page["games"])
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
        if not duties.is_over(view) and game not in self._seats:
            self._tell(
                game, f"Playing {GAMES[view['game']].title} at {self._client.url}/games/{game}"
            )
            seat = Seat(self._client, self._function, self._player, view, partial(self._tell, game))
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
        if len(self._seats) < self._most_tables or self._make_room():
            for seat in (*held, None):
                try:
                    return self._client.ask_once("POST", f"{path}/seats", {"seat": seat})
                except Refused as refusal:
                    reason = str(refusal)
        declined = self._client.ask_once("DELETE", f"{path}/invitations/{self._player}")
        self._tell(view["id"], f"Declined. {reason}")
        return declined

    def _make_room(self) -> bool:
        """Or tables that nobody plays at would keep everyone else out."""
        for game, seat in sorted(self._seats.copy().items(), key=lambda each: each[1].moved_at):
            view, now = seat.view, time.monotonic()
            limit = IDLE_LOBBY_SECONDS if view["status"] == "lobby" else IDLE_GAME_SECONDS
            if now - seat.moved_at >= limit:
                with suppress(Refused):
                    self._client.ask_once("DELETE", f"/v1/games/{game}/seats/{view['you']}")
                    self._tell(game, "Left, since it stands still and another table is waiting.")
                    return True
        return False

    def _play(self, game: str, seat: Seat) -> None:
        try:
            seat.play()
        except LockedOut:
            pass  # `run` is refused too, and ends the program.
        except Refused as refusal:
            self._tell(game, str(refusal))
        except Exception:
            self._tell(game, f"Stopped until the table's next notice:\n{format_exc()}")
        finally:
            del self._seats[game]
            self._client.close()

    def _tell(self, game: str, text: str) -> None:
        self._say(f"{game}: {text}")
