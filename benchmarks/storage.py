"""What a long log and a full store cost, and how long a start takes."""

import asyncio
import random
import tempfile
import time
from collections.abc import Awaitable
from statistics import median

import redis

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.tables import Table, bot_table, nertz_table, player
from benchmarks.wire import Connection
from service.store import keys

GAMES = 11
USUAL_LOG = 500
STORED_GAMES = 10_000
SAMPLES = 250


async def _ms(call: Awaitable[object]) -> float:
    began = time.perf_counter()
    await call
    return 1000 * (time.perf_counter() - began)


async def finished_games() -> list[Figure]:
    """Bots play whole games. A new server then reads each of them for the first time."""
    figures, chance = [], random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        with servers.cardtable(folder) as server:
            host, database = await player(server.port), redis.Redis.from_url(server.redis_url)
            for game, options in (("nertz", {"countdown_seconds": 0}), ("rummy", {})):
                paths = [await bot_table(host, game, 0, options) for _ in range(GAMES)]
                views = [await host.call("GET", f"{path}?wait=100") for path in paths]
                used = sum(database.memory_usage(keys.log(v["id"]), samples=0) or 0 for v in views)
                each = used / sum(view["seq"] for view in views)
                figures.append(Figure(f"Redis memory an event, {game}", each, "bytes"))
            host.close()
        with servers.cardtable(folder) as server:
            reader = await Connection.open(server.port)
            loads = [await _ms(reader.call("GET", path)) for path in paths]
            seeks = [
                await _ms(reader.call("GET", f"{path}?at={chance.randint(1, view['seq'])}"))
                for path, view in zip(paths * 20, views * 20, strict=True)
            ]
            reader.close()
    return [
        *figures,
        Figure("Seven rounds of Rummy: events", median(view["seq"] for view in views)),
        Figure("Seven rounds of Rummy: cold load, median", median(loads), "ms"),
        Figure("Seven rounds of Rummy: seek, p99", percentile(seeks, 0.99), "ms"),
    ]


async def growth() -> list[Figure]:
    """Moves at the two tables alternate, so that the machine's noise falls on both alike."""
    with servers.cardtable() as small, servers.cardtable() as full:
        long = await _table_of_length(small.port, 10 * USUAL_LOG)
        by_length = await _cost_ratio(long, await _table_of_length(small.port, USUAL_LOG))
        hosts = [await player(full.port) for _ in range(10)]
        await asyncio.gather(*(_store_games(host, STORED_GAMES // len(hosts)) for host in hosts))
        crowded = await _table_of_length(full.port, USUAL_LOG)
        by_count = await _cost_ratio(crowded, await _table_of_length(small.port, USUAL_LOG))
    return [
        Figure("A move at 5,000 events over one at 500", by_length, "times"),
        Figure("A move with 10,000 stored games over one with none", by_count, "times"),
    ]


async def start_up() -> list[Figure]:
    with servers.cardtable() as server:
        return [Figure("cardtable serve to ready", server.seconds_to_ready, "s")]


async def _table_of_length(port: int, events: int) -> Table:
    table = await nertz_table(port)
    while await table.flip(0) < events - SAMPLES // 2:
        pass
    return table


async def _cost_ratio(table: Table, baseline: Table) -> float:
    costs = [(await _ms(table.flip(1)), await _ms(baseline.flip(1))) for _ in range(SAMPLES)]
    table.close()
    baseline.close()
    return median(cost for cost, _ in costs) / median(cost for _, cost in costs)


async def _store_games(host: Connection, count: int) -> None:
    """Dealt games that wait for their human, so that each also has a due time."""
    for _ in range(count):
        body = {"game": "rummy", "options": {"listed": True, "turn_seconds": None}}
        path = "/v1/games/" + (await host.call("POST", "/v1/games", body))["id"]
        await host.call("POST", f"{path}/bots", {"delay_ms": 600_000})
        await host.call("POST", f"{path}/start")
    host.close()
