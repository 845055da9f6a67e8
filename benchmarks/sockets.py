"""What an idle socket costs, and how soon a move reaches a spectator when both use sockets."""

import asyncio
import random
import resource
import time

import msgspec

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.latency import SECONDS, TABLES
from benchmarks.tables import FLIP, Table, nertz_table, new_key
from benchmarks.wire import Connection, open_socket
from service.api.socket.session import PING_TICKS, TICK_SECONDS

IDLE = 5000
PING_SECONDS = PING_TICKS * TICK_SECONDS


async def idle() -> list[Figure]:
    """Each follows one of 100 tables with views, chat and presence, and answers pings."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2 * IDLE), hard))

    async def listen(socket: Connection) -> None:
        while await socket.message():
            pass

    with servers.cardtable() as server:
        tables = [await nertz_table(server.port) for _ in range(TABLES)]
        before, sockets, listening = sum(server.memory("api")), [], []
        for number in range(IDLE):
            table = tables[number % TABLES]
            socket = await open_socket(server.port, table.seats[number // TABLES % 4].token)
            await socket.ask("follow", game=table.id, views=True, **{"with": ["chat", "presence"]})
            sockets.append(socket)
            listening.append(asyncio.create_task(listen(socket)))
        spent = server.cpu_seconds("api")
        await asyncio.sleep(PING_SECONDS)
        share = (server.cpu_seconds("api") - spent) / PING_SECONDS
        each = (sum(server.memory("api")) - before) / IDLE
        if any(task.done() for task in listening):
            raise RuntimeError("an idle socket was closed")
        for task, socket in zip(listening, sockets, strict=True):
            task.cancel()
            socket.close()
        for table in tables:
            table.close()
    return [
        Figure("5,000 idle sockets: memory each", each / 1000, "KB"),
        Figure("5,000 idle sockets: the API's share of a core", 100 * share, "%"),
    ]


async def many_tables() -> list[Figure]:
    """An open loop, as in `latency`."""
    chance = random.Random(1)
    asked: dict[tuple[str, int], float] = {}
    arrived: dict[tuple[str, int], float] = {}

    async def flip(table: Table, socket: Connection, times: list[float]) -> None:
        for meant in times:
            await asyncio.sleep(meant - time.perf_counter())
            answer = await socket.ask("move", game=table.id, move=FLIP, key=new_key())
            asked[table.id, answer["seq"]] = meant

    async def watch(table: Table, socket: Connection) -> None:
        for _ in range(4 * SECONDS):
            frame = msgspec.json.decode(await socket.message())
            arrived[table.id, frame["view"]["seq"]] = time.perf_counter()

    with servers.cardtable() as server:
        tables = [await nertz_table(server.port) for _ in range(TABLES)]
        movers = [(t, await open_socket(server.port, s.token)) for t in tables for s in t.seats]
        spectators = [(table, await open_socket(server.port)) for table in tables]
        for table, socket in spectators:
            await socket.ask("follow", game=table.id, after=table.seq, views=True)
        began = time.perf_counter() + 0.5
        async with asyncio.timeout(SECONDS + 60), asyncio.TaskGroup() as group:
            for table, socket in spectators:
                group.create_task(watch(table, socket))
            for table, socket in movers:
                times = [began + second + chance.random() for second in range(SECONDS)]
                group.create_task(flip(table, socket, times))
        for table, socket in movers + spectators:
            table.close()
            socket.close()
    delays = [1000 * (at - asked[move]) for move, at in arrived.items()]
    name = "100 tables, 400 keyed moves/s: socket to spectator's socket"
    return [
        Figure(f"{name}, p50", percentile(delays, 0.5), "ms"),
        Figure(f"{name}, p99", percentile(delays, 0.99), "ms"),
    ]
