"""From a move to its spectators, and from a due time to a bot's move. The loops are open: a move
is timed from when it was meant to be sent, so a slow server cannot hide by slowing its client.
"""

import asyncio
import random
import resource
import time
from collections.abc import AsyncIterator
from itertools import pairwise

from redis import Redis

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.tables import Table, bot_table, nertz_table, player
from benchmarks.wire import Connection
from service.app.log import chain
from service.app.runtime.clock import wall_clock
from service.store import keys
from service.store.database import Database
from service.store.store import Store
from service.table import schedule

SECONDS = 10
TABLES = 100
CROWD = 2000


class Watched:
    """A table, when each of its events was asked for, and when spectators got them."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.readers: list[Connection] = []
        self.streams: list[AsyncIterator[list[bytes]]] = []
        self._asked: dict[int, float] = {}
        self._arrived: list[tuple[int, float]] = []

    async def add_spectator(self, port: int) -> None:
        self.readers.append(reader := await Connection.open(port))
        path = f"{self.table.path}/spectate?views=true&after={self.table.seq}"
        self.streams.append(await reader.follow(path))

    async def flip(self, seat: int, times: list[float]) -> None:
        for meant in times:
            await asyncio.sleep(meant - time.perf_counter())
            self._asked[await self.table.flip(seat)] = meant

    async def watch(self, stream: AsyncIterator[list[bytes]], moves: int) -> None:
        seq, last = self.table.seq, self.table.seq + moves
        async for batch in stream:
            for data in batch:
                seq += 1
                if not data.startswith(b'{"seq":%d,' % seq):
                    raise RuntimeError("a stream skipped or repeated an event")
                self._arrived.append((seq, time.perf_counter()))
            if seq == last:
                return

    def delays_ms(self) -> list[float]:
        self.table.close()
        for reader in self.readers:
            reader.close()
        return [1000 * (at - self._asked[seq]) for seq, at in self._arrived]


async def many_tables() -> list[Figure]:
    chance = random.Random(1)
    with servers.cardtable() as server:
        tables = [Watched(await nertz_table(server.port)) for _ in range(TABLES)]
        for watched in tables:
            await watched.add_spectator(server.port)
        began = time.perf_counter() + 0.5
        async with asyncio.timeout(SECONDS + 60), asyncio.TaskGroup() as group:
            for watched in tables:
                group.create_task(watched.watch(watched.streams[0], 4 * SECONDS))
                for seat in range(4):
                    times = [began + second + chance.random() for second in range(SECONDS)]
                    group.create_task(watched.flip(seat, times))
        delays = [delay for watched in tables for delay in watched.delays_ms()]
    name = "100 tables, 400 moves/s: POST to spectator"
    return [
        Figure(f"{name}, p50", percentile(delays, 0.5), "ms"),
        Figure(f"{name}, p99", percentile(delays, 0.99), "ms"),
    ]


async def crowd() -> list[Figure]:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2 * CROWD), hard))
    moves = 5 * SECONDS
    with servers.cardtable() as server:
        watched = Watched(await nertz_table(server.port))
        before = sum(server.memory("api"))
        for _ in range(CROWD):
            await watched.add_spectator(server.port)
        began = time.perf_counter() + 0.5
        async with asyncio.timeout(SECONDS + 60), asyncio.TaskGroup() as group:
            group.create_task(watched.flip(0, [began + n / 5 for n in range(moves)]))
            for stream in watched.streams:
                group.create_task(watched.watch(stream, moves))
        each = (sum(server.memory("api")) - before) / CROWD
        delays = watched.delays_ms()
    name = "2,000 spectators, 5 moves/s"
    return [
        Figure(f"{name}: p99", percentile(delays, 0.99), "ms"),
        Figure(f"{name}: frames lost", moves * CROWD - len(delays)),
        Figure(f"{name}: memory each", each / 1000, "KB"),
    ]


async def lateness() -> list[Figure]:
    with servers.cardtable() as server:
        host = await player(server.port)
        options = {"target_score": 10_000, "nertz_size": 5, "break_seconds": 1}
        games = [await bot_table(host, "nertz", 1000, options) for _ in range(TABLES)]
        host.close()
        await asyncio.sleep(2 * SECONDS)
        late = lateness_ms(server, games)
    name = "100 tables of 4 bots: lateness"
    return [
        Figure(f"{name}, p50", percentile(late, 0.5), "ms"),
        Figure(f"{name}, p99", percentile(late, 0.99), "ms"),
    ]


async def beside_thinkers() -> list[Figure]:
    """Four Rummy experts with no pause keep the worker thinking, while ten tables' clocks run."""
    with servers.cardtable() as server:
        host = await player(server.port)
        options = {"target_score": 10_000, "stuck_seconds": 0.3, "break_seconds": 0.2}
        games = [await bot_table(host, "nertz", 600_000, options) for _ in range(10)]
        stop_at = time.perf_counter() + SECONDS
        while time.perf_counter() < stop_at:
            thinking = await bot_table(host, "rummy", 0, level="expert")
            await host.call("GET", f"{thinking}?wait=60")
        host.close()
        late = lateness_ms(server, games)
    name = "Beside experts that never pause: lateness of clocks, p99"
    return [Figure(name, percentile(late, 0.99), "ms")]


async def beside_reviews() -> list[Figure]:
    """Spells with a review running and with none alternate, so that noise falls on both alike."""
    with servers.cardtable() as server, Redis.from_url(server.redis_url) as redis:
        host = await player(server.port)
        ended = await bot_table(host, "rummy", 0, {"break_seconds": 0})
        await host.call("GET", f"{ended}?wait=100")
        options = {"target_score": 10_000, "countdown_seconds": 0, "break_seconds": 1}
        games = [await bot_table(host, "nertz", 1000, options) for _ in range(20)]
        busy, calm, stop_at = [], [], time.perf_counter() + 4 * SECONDS
        while time.perf_counter() < stop_at:
            busy.append(await _reviewing(host, ended, redis))
            calm.append(await _resting(len(busy[-1]), redis))
        host.close()
        late = _lateness_by_due_time(server, games)
    figures = []
    for what, spells in (("a review running", busy), ("no review running", calm)):
        within = [ms for due, ms in late if any(due in spell for spell in spells)]
        name = f"20 tables of 4 bots, {what}: lateness"
        figures += [Figure(f"{name}, p{n}", percentile(within, n / 100), "ms") for n in (50, 99)]
    return figures


async def _reviewing(host: Connection, game: str, redis: Redis) -> range:
    """Has a game reviewed anew. Returns the milliseconds from a worker's claim until the end."""
    game_id = game.rpartition("/")[2]
    redis.delete(keys.review(game_id))
    await host.call("POST", f"{game}/review")
    began = wall_clock()
    while not redis.exists(keys.review(game_id)):
        if redis.exists(keys.REVIEWS_DUE, keys.REVIEWS_TRIES) == 1:  # Not claimed yet.
            began = wall_clock()
        await asyncio.sleep(0.05)
    spell = range(began, wall_clock())
    if (await host.call("GET", f"{game}/review"))["status"] != "done":
        raise RuntimeError("a review failed")
    return spell


async def _resting(ms: int, redis: Redis) -> range:
    """It polls Redis too, so that the spells differ only in the review."""
    await asyncio.sleep(0.5)  # The review's process ends meanwhile.
    began = wall_clock()
    while wall_clock() < began + ms:
        redis.exists(keys.REVIEWS_DUE)
        redis.exists(keys.REVIEWS_TRIES)
        await asyncio.sleep(0.05)
    return range(began, wall_clock())


def lateness_ms(server: servers.Cardtable, games: list[str]) -> list[int]:
    return [ms for _, ms in _lateness_by_due_time(server, games)]


def _lateness_by_due_time(server: servers.Cardtable, games: list[str]) -> list[tuple[int, int]]:
    """From the logs: when each command of a bot or a clock was due, and how much later it came."""
    log = Store(Database(server.redis_url)).log
    logs = {game: list(log.whole(game.rpartition("/")[2])) for game in games}
    late = []
    for game, entries in logs.items():
        links = chain.fold(game, None, entries)
        for before, link in pairwise(links if isinstance(links, list) else []):
            if link.record.action and link.record.by.kind in ("bot", "clock"):
                due = schedule.due(before.table) or 0
                late.append((due, link.record.at - due))
    return late
