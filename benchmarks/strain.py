"""A server under strain: a crowded cache, a slow disk, a greedy account, many undos, a rush of
reconnects, and a wall clock that steps back.
"""

import asyncio
import resource
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from benchmarks import servers
from benchmarks.figures import Figure, percentile
from benchmarks.latency import lateness_ms
from benchmarks.tables import FLIP, NO_CLOCKS, Table, bot_table, nertz_table, player
from benchmarks.wire import Connection
from service.app.access.limits import Limits
from service.app.play.clocks import command_id
from service.app.wiring import Service
from service.games.nertz.moves import Flip
from service.store.database import Database
from service.store.store import Store
from service.table import state
from service.table.commands import Command
from service.table.decide import Step, decide

SECONDS = 10
ENDLESS = {"target_score": 10_000, "break_seconds": 0, "countdown_seconds": 0}


async def idle_watchers() -> list[Figure]:
    with servers.cardtable() as server:
        tables = [await nertz_table(server.port, 2) for _ in range(50)]
        readers = []
        for table in tables:
            _add_flips(server, table, 3600)
            await table.seats[0].call("POST", f"{table.path}/pause")
            readers.append(reader := await Connection.open(server.port))
            await reader.follow(f"{table.path}/spectate")
        await asyncio.sleep(SECONDS)
        before = server.cpu_seconds("api")
        await asyncio.sleep(2 * SECONDS)
        used = (server.cpu_seconds("api") - before) / (2 * SECONDS)
        _close(readers, tables)
    name = "50 paused tables of 180,000 events, each watched: the API's share of a core"
    return [Figure(name, 100 * used, "%")]


async def slow_disk() -> list[Figure]:
    with servers.slow_disk(ms=5) as server:
        host = await player(server.port)
        games = [await bot_table(host, "nertz", 1000, ENDLESS) for _ in range(100)]
        await asyncio.sleep(3)
        rate = await _bot_moves_a_second(host, games)
        host.close()
    return [Figure("100 tables of 4 bots, 5 ms an fsync", rate, "moves/s")]


async def greedy_account() -> list[Figure]:
    with servers.cardtable(limits="on") as server:
        greedy, others = await player(server.port), [await player(server.port) for _ in range(10)]
        games = [await bot_table(other, "nertz", 1000, ENDLESS) for other in others]
        for _ in range(200):
            await bot_table(greedy, "nertz", 0, ENDLESS)
        await asyncio.sleep(2 * SECONDS)
        _close([greedy, *others])
        late = lateness_ms(server, games)
    name = "Beside an account with 200 tables of bots that never pause: lateness"
    return [
        Figure(f"{name}, p50", percentile(late, 0.5), "ms"),
        Figure(f"{name}, p99", percentile(late, 0.99), "ms"),
    ]


async def undos() -> list[Figure]:
    """The first views alternate, so that the machine's noise falls on both kinds alike."""
    with tempfile.TemporaryDirectory() as folder:
        with servers.cardtable(folder) as server:
            pairs = [[await _flipped(server, undos) for undos in (3, 0)] for _ in range(7)]
        with servers.cardtable(folder) as server:
            reader, ratios = await Connection.open(server.port), []
            for undone, plain in pairs:
                ratios.append(await _seconds(reader, undone) / await _seconds(reader, plain))
            reader.close()
    name = "Cold load of 4,000 flips with 36 undos, over one with none"
    return [Figure(name, median(ratios), "times")]


async def reconnects() -> list[Figure]:
    """Every stream resumes 100 events back, while a seat flips five times a second."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4096), hard))
    with servers.cardtable() as server:
        table, over = await nertz_table(server.port), threading.Event()
        waits: list[float] = []
        _add_flips(server, table, 1000)
        head = table.seq + 1000

        async def resume() -> Connection:
            reader = await Connection.open(server.port)
            stream, seen = await reader.follow(f"{table.path}/spectate?after={head - 100}"), 0
            while seen < 100:
                seen += len(await anext(stream))
            return reader

        async def play() -> None:
            """In a thread of its own, so that it does not queue behind this client's readers."""
            seat = await Connection.open(server.port, table.seats[0].token)
            while not over.is_set():
                asked = time.perf_counter()
                await seat.call("POST", f"{table.path}/moves", FLIP)
                waits.append(1000 * (time.perf_counter() - asked))
                await asyncio.sleep(0.2)
            seat.close()

        await table.flip(0)
        playing = asyncio.create_task(asyncio.to_thread(asyncio.run, play()))
        await asyncio.sleep(0.2)
        began = time.perf_counter()
        try:
            async with asyncio.timeout(120):
                rush = await asyncio.gather(*(resume() for _ in range(900)), return_exceptions=True)
            took = time.perf_counter() - began
        finally:
            over.set()
        await playing
        resumed = [each for each in rush if isinstance(each, Connection)]
        _close(resumed, [table])
    name = "900 streams resume at once"
    return [
        Figure(f"{name}: refused", 900 - len(resumed)),
        Figure(f"{name}: until all have caught up", took, "s"),
        Figure(f"{name}: a move's longest wait", max(waits), "ms"),
    ]


async def clock_steps_back() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        stepped = Path(folder, "stepped")
        with servers.cardtable(None, "off", **servers.stepping_back(stepped)) as server:
            host = await player(server.port)
            games = [await bot_table(host, "nertz", 1000, ENDLESS) for _ in range(20)]
            before = await _bot_moves_a_second(host, games)
            stepped.touch()
            after = await _bot_moves_a_second(host, games)
            host.close()
    name = "Bots' pace after the wall clock steps back an hour, over that before"
    return [Figure(name, after / before, "times")]


async def _bot_moves_a_second(reader: Connection, games: list[str]) -> float:
    """Each game's own events are counted, between two looks at it."""

    async def look() -> list[tuple[int, float]]:
        return [((await reader.call("GET", game))["seq"], time.perf_counter()) for game in games]

    first = await look()
    await asyncio.sleep(2 * SECONDS)
    rate = 0.0
    for game, (start, began), (end, ended) in zip(games, first, await look(), strict=True):
        events = (await reader.call("GET", f"{game}/events?after={start}"))["events"][: end - start]
        commands = {event["command"] for event in events if event["by"]["kind"] == "bot"}
        rate += len(commands) / (ended - began)
    return rate


async def _flipped(server: servers.Cardtable, undos_a_seat: int) -> str:
    """Twelve seats. The host decides, and so approves, each undo."""
    table = await nertz_table(server.port, 12, NO_CLOCKS | {"undo": "host"})
    _add_flips(server, table, 4000)
    for number, seat in enumerate(table.seats):
        for _ in range(undos_a_seat):
            await table.flip(number)
            undo = await seat.call("POST", f"{table.path}/undos")
            if undo["status"] == "open":
                votes = f"{table.path}/undos/{undo['id']}/votes"
                await table.seats[0].call("POST", votes, {"approve": True})
    table.close()
    return table.path


def _add_flips(server: servers.Cardtable, table: Table, count: int) -> None:
    """Straight into the log, which is far quicker than through HTTP."""

    def propose(now: state.Table | None) -> list[Step]:
        steps: list[Step] = []
        while now and len(steps) < count:
            steps += decide(now, Command(command_id(), now.actor(now.host), Flip()), now.at)
            now = steps[-1].table
        return steps

    service = Service(Store(Database(server.redis_url)), Limits(enabled=False))
    service.writer.commit(table.path.rpartition("/")[2], propose)
    service.store.database.close()


async def _seconds(reader: Connection, path: str) -> float:
    began = time.perf_counter()
    await reader.call("GET", path)
    return time.perf_counter() - began


def _close(*groups: list[Connection] | list[Table]) -> None:
    for group in groups:
        for each in group:
            each.close()
