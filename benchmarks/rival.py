"""The main workload's client for boardgame.io: socket.io over a WebSocket, written out by hand so
that it is as light as cardtable's client.
"""

import asyncio
import time
from typing import Any

import msgspec

from benchmarks.wire import Connection

_EVENT = b"42/nertz,"


class Seat:
    def __init__(self, connection: Connection, match: str, seat: str, credentials: str) -> None:
        self._connection = connection
        self._match = match
        self._seat = seat
        self._credentials = credentials

    @classmethod
    async def take(cls, port: int, lobby: Connection, match: str, seat: str) -> "Seat":
        body = {"playerID": seat, "playerName": "Load"}
        joined = await lobby.call("POST", f"/games/nertz/{match}/join", body)
        return cls(await Connection.open(port), match, seat, joined["playerCredentials"])

    async def flip_until(self, stop_at: float) -> int:
        """A move is done when the update that carries it comes back."""
        payload = {"type": "flip", "args": [], "playerID": self._seat}
        action = {"type": "MAKE_MOVE", "payload": payload | {"credentials": self._credentials}}
        moves = 0
        while time.perf_counter() < stop_at:
            self._emit("update", action, 0, self._match, self._seat)
            while not self._is_own(await self._event()):
                pass
            moves += 1
        return moves

    def close(self) -> None:
        self._connection.close()

    def _is_own(self, event: list[Any]) -> bool:
        mover = event[3][0]["action"]["payload"]["playerID"] if event[0] == "update" else None
        return bool(mover == self._seat)

    async def connect(self) -> None:
        await self._connection.upgrade("/socket.io/?EIO=4&transport=websocket")
        await self._connection.message()
        self._connection.send_message(b"40/nertz,")
        await self._connection.message()
        self._emit("sync", self._match, self._seat, self._credentials, 4)
        while (await self._event())[0] != "sync":
            pass

    def _emit(self, *event: object) -> None:
        self._connection.send_message(_EVENT + msgspec.json.encode(event))

    async def _event(self) -> list[Any]:
        while not (message := await self._connection.message()).startswith(_EVENT):
            if message == b"2":
                self._connection.send_message(b"3")
        return list(msgspec.json.decode(message[len(_EVENT) :]))


async def moves_a_second(port: int, tables: int, seconds: float) -> float:
    lobby, seats = await Connection.open(port), []
    for _ in range(tables):
        match = (await lobby.call("POST", "/games/nertz/create", {"numPlayers": 4}))["matchID"]
        seats += [await Seat.take(port, lobby, match, str(seat)) for seat in range(4)]
    # Only now: on PostgreSQL, a connection's write of the match can undo a join.
    for seat in seats:
        await seat.connect()
    await asyncio.sleep(0.2)
    began = time.perf_counter()
    moves = await asyncio.gather(*(seat.flip_until(began + seconds) for seat in seats))
    elapsed = time.perf_counter() - began
    lobby.close()
    for seat in seats:
        seat.close()
    return sum(moves) / elapsed
