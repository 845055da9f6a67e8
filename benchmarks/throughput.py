"""The main workload: 8 Nertz tables of 4 seats, each flipping in a closed loop and following its
table with views. Both clients parse every message that they get.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from statistics import median

import msgspec

from benchmarks import rival, servers
from benchmarks.figures import Figure
from benchmarks.tables import FLIP, Table, bot_table, nertz_table, new_key, player
from benchmarks.wire import Connection, open_socket

TABLES = 8
WARM_UP_SECONDS = 3
SECONDS = 10
SOAK_SECONDS = 600
_MB = 1e6


class _SocketSeat:
    def __init__(self, table: Table, socket: Connection) -> None:
        self.table = table
        self.socket = socket
        self._seen = table.seq

    async def flip_until(self, stop_at: float) -> None:
        request = {"op": "move", "id": 1, "game": self.table.id, "move": FLIP}
        while time.perf_counter() < stop_at:
            self.socket.send_message(msgspec.json.encode(request | {"key": new_key()}))
            while (seq := await self._read()) is None:
                pass
            self.table.seq = max(self.table.seq, seq)

    async def catch_up(self) -> None:
        while self._seen < self.table.seq:
            await self._read()

    async def _read(self) -> int | None:
        """The `seq` of an answer, or None for a frame."""
        message = msgspec.json.decode(await self.socket.message())
        if "id" in message:
            return int(message["seq"])
        self._seen += 1
        if message["view"]["seq"] != self._seen:
            raise RuntimeError("a socket skipped or repeated an event")
        return None


async def over_sockets(port: int, tables: int, seconds: float) -> float:
    """Every move is keyed. The time runs until every seat has every move of its table."""
    playing = [await nertz_table(port) for _ in range(tables)]
    seats = [_SocketSeat(t, await open_socket(port, s.token)) for t in playing for s in t.seats]
    for seat in seats:
        await seat.socket.ask("follow", game=seat.table.id, after=seat.table.seq, views=True)
    first = sum(table.seq for table in playing)
    began = time.perf_counter()
    async with asyncio.timeout(seconds + 30):
        await asyncio.gather(*(seat.flip_until(began + seconds) for seat in seats))
        await asyncio.gather(*(seat.catch_up() for seat in seats))
    elapsed = time.perf_counter() - began
    for seat in seats:
        seat.table.close()
        seat.socket.close()
    return (sum(table.seq for table in playing) - first) / elapsed


async def over_rest(port: int, tables: int, seconds: float, *, keyed: bool = False) -> float:
    """The time runs until every seat's stream has delivered every move of its table."""
    playing = [await nertz_table(port) for _ in range(tables)]
    readers = [(t, await Connection.open(port, seat.token)) for t in playing for seat in t.seats]
    streams = [(t, await r.follow(f"{t.path}/stream?views=true&after={t.seq}")) for t, r in readers]
    seen = [table.seq for table, _ in streams]
    first = sum(table.seq for table in playing)

    async def read(index: int, stream: AsyncIterator[list[bytes]]) -> None:
        async for batch in stream:
            for data in batch:
                seen[index] += 1
                if msgspec.json.decode(data)["view"]["seq"] != seen[index]:
                    raise RuntimeError("a stream skipped or repeated an event")

    async def flip(table: Table, seat: int) -> None:
        while time.perf_counter() < began + seconds:
            seq = await table.flip(seat, keyed=keyed)
            table.seq = max(table.seq, seq)

    began = time.perf_counter()
    async with asyncio.timeout(seconds + 30), asyncio.TaskGroup() as group:
        reading = [group.create_task(read(i, stream)) for i, (_, stream) in enumerate(streams)]
        await asyncio.gather(*(flip(table, seat) for table in playing for seat in range(4)))
        while seen != [table.seq for table, _ in streams]:
            await asyncio.sleep(0.001)
        elapsed = time.perf_counter() - began
        for task in reading:
            task.cancel()
    for table, reader in readers:
        table.close()
        reader.close()
    return (sum(table.seq for table in playing) - first) / elapsed


WAYS: dict[str, Callable[[int, int, float], Awaitable[float]]] = {
    "the socket, keyed": over_sockets,
    "REST, keyed": partial(over_rest, keyed=True),
    "REST, no key": over_rest,
}


async def beside_boardgameio() -> list[Figure]:
    ours = {}
    for name, moves_a_second in WAYS.items():
        with servers.cardtable() as server:
            await moves_a_second(server.port, TABLES, WARM_UP_SECONDS)
            ours[name] = await moves_a_second(server.port, TABLES, SECONDS)
    figures = [Figure(f"Main workload: {name}", rate, "moves/s") for name, rate in ours.items()]
    if not servers.has_boardgameio():
        print("boardgame.io is not installed, and is left out.")
        return figures
    theirs = await _rival("")
    figures.append(Figure("Main workload: boardgame.io in memory", theirs, "moves/s"))
    for name, rate in ours.items():
        figures.append(Figure(f"Over boardgame.io in memory: {name}", rate / theirs, "times"))
    if not (programs := servers.postgres_programs()):
        print("PostgreSQL's initdb was not found, so boardgame.io runs in memory only.")
        return figures
    with servers.postgres(programs) as url:
        theirs = await _rival(url)
    return [*figures, Figure("Main workload: boardgame.io on PostgreSQL", theirs, "moves/s")]


async def _rival(url: str) -> float:
    with servers.boardgameio(url) as port:
        async with asyncio.timeout(WARM_UP_SECONDS + SECONDS + 60):
            await rival.moves_a_second(port, TABLES, WARM_UP_SECONDS)
            return await rival.moves_a_second(port, TABLES, SECONDS)


async def soak() -> list[Figure]:
    """The main workload on new tables every ten seconds, beside games of bots with no pause."""
    samples: dict[str, list[int]] = {"api": [], "worker": []}
    with servers.cardtable() as server:
        for _ in range(SOAK_SECONDS // SECONDS):
            host = await player(server.port)
            await bot_table(host, "rummy", 0)
            for _ in range(5):
                await bot_table(host, "nertz", 100, {"target_score": 50})
            host.close()
            await over_sockets(server.port, TABLES, SECONDS / 2)
            await over_rest(server.port, TABLES, SECONDS / 2)
            for role, found in samples.items():
                found.append(max(server.memory(role)))
    figures = []
    for role, found in samples.items():
        fifth = len(found) // 5
        growth = median(found[-fifth:]) / median(found[2 * fifth : 3 * fifth])
        figures += [
            Figure(f"Ten minutes of load: most memory, {role}", max(found) / _MB, "MB"),
            Figure(f"Ten minutes of load: minutes 8-10 over 4-6, {role}", growth, "times"),
        ]
    return figures
