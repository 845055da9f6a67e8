"""The main workload: 8 Nertz tables of 4 seats, each flipping in a closed loop and following its
table with views. Both clients parse every message that they get.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import median

import msgspec

from benchmarks import rival, servers
from benchmarks.figures import Figure
from benchmarks.tables import Table, bot_table, nertz_table, player
from benchmarks.wire import Connection

TABLES = 8
WARM_UP_SECONDS = 3
SECONDS = 10
SOAK_SECONDS = 600
_MB = 1e6


async def moves_a_second(port: int, tables: int, seconds: float) -> float:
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
            seq = await table.flip(seat)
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


async def alone() -> list[Figure]:
    with servers.cardtable() as server:
        await moves_a_second(server.port, TABLES, WARM_UP_SECONDS)
        rate = await moves_a_second(server.port, TABLES, SECONDS)
    return [Figure("Main workload: cardtable, durable", rate, "moves/s")]


async def beside_boardgameio() -> list[Figure]:
    (ours,) = figures = await alone()
    if not servers.has_boardgameio():
        print("boardgame.io is not installed, and is left out.")
        return figures
    figures += await _rival(ours, "in memory", "")
    if programs := servers.postgres_programs():
        with servers.postgres(programs) as url:
            return figures + await _rival(ours, "on PostgreSQL", url)
    print("PostgreSQL's initdb was not found, so boardgame.io runs in memory only.")
    return figures


async def _rival(ours: Figure, storage: str, url: str) -> list[Figure]:
    with servers.boardgameio(url) as port:
        async with asyncio.timeout(WARM_UP_SECONDS + SECONDS + 60):
            await rival.moves_a_second(port, TABLES, WARM_UP_SECONDS)
            rate = await rival.moves_a_second(port, TABLES, SECONDS)
    return [
        Figure(f"Main workload: boardgame.io {storage}", rate, "moves/s"),
        Figure(f"cardtable over boardgame.io {storage}", ours.value / rate, "times"),
    ]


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
            await moves_a_second(server.port, TABLES, SECONDS)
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
