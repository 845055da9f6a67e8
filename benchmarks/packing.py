"""What a packed game costs: its memory with all of its keys, and its first view."""

import asyncio
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import redis

from benchmarks import servers
from benchmarks.figures import Figure
from benchmarks.tables import bot_table, player
from benchmarks.wire import Connection
from service.app.access.idempotency import Attempt
from service.app.access.limits import Limits
from service.app.catalog import indexes
from service.app.wiring import Service
from service.cli import redis_program, supervisor
from service.cli.private_redis import PrivateRedis
from service.games.errors import Refusal
from service.games.registry import GAMES
from service.store import keys
from service.store.database import Database
from service.store.store import Store
from service.table import schedule
from service.table.commands import Join, Start
from service.table.opening import Plan
from service.table.prospects import waits_for
from service.table.times import DAY
from workers.bots.bot import SeatedBot
from workers.bots.registry import BOTS

COUNT = 7
CHAT_LINES = 10
_PATIENCE_SECONDS = 60


class _People:
    """Four accounts, which choose as bots do, and take up to eight seconds over each move."""

    def __init__(self, database: Database) -> None:
        self._now, self._chance = int(time.time() * 1000) - 30 * DAY, Random(1)
        self._service = Service(Store(database), Limits(enabled=False), clock=lambda: self._now)
        players = self._service.players
        tokens = [players.register(name).token for name in ("North", "East", "South", "West")]
        self._callers = [players.authenticate(token) for token in tokens]

    def play(self) -> str:
        service, (host, *others) = self._service, self._callers
        plan = Plan(GAMES["rummy"], {"listed": True})
        game_id = service.tables.create(Attempt(host), plan, sit=True).table.id
        for other in others:
            service.commands.submit(game_id, Attempt(other), Join(other.name))
        service.commands.submit(game_id, Attempt(host), Start())
        minds = [SeatedBot(BOTS["rummy"]["normal"], seat) for seat in range(4)]
        while not (table := service.reader.known_head(game_id).table).ended:
            awaited = [n for n, each in enumerate(self._callers) if waits_for(table, each.id)]
            if awaited and not table.current.result:
                seat = self._chance.choice(awaited)
                self._now += self._chance.randint(500, 8000)
                # A chance to buy may have run out meanwhile.
                with suppress(Refusal):
                    attempt = Attempt(self._callers[seat])
                    service.commands.submit(game_id, attempt, minds[seat].move(table))
            else:
                self._now = max(self._now, schedule.due(table) or 0)
                service.commands.fire_clocks(game_id)
        for line in range(CHAT_LINES):
            service.chat.post(game_id, Attempt(self._callers[line % 4]), "Well played, once more?")
        service.store.catalog.name_rematch(game_id, keys.new_game_id())
        return game_id


async def packed_games() -> list[Figure]:
    """Seven rounds of Rummy, packed by a real worker, and then read by a new server."""
    with tempfile.TemporaryDirectory() as folder:
        # A process holds the folder's lock until it ends.
        with ProcessPoolExecutor(1) as pool:
            kinds = {"people": pool.submit(_games_of_people, Path(folder)).result()}
        with servers.cardtable(folder, CARDTABLE_PACK_AFTER_DAYS="1e-6") as server:
            host = await player(server.port)
            paths = [await bot_table(host, "rummy", 0) for _ in range(COUNT)]
            kinds["bots"] = [(await host.call("GET", f"{p}?wait=100"))["id"] for p in paths]
            host.close()
            with redis.Redis.from_url(server.redis_url) as client:
                await _until_packed(client, kinds["people"] + kinds["bots"])
        with servers.cardtable(folder) as server:
            return [f for kind, ids in kinds.items() for f in await _measure(server, kind, ids)]


def _games_of_people(folder: Path) -> list[str]:
    """With no worker, which would fire the clocks of games that are played in the past."""
    with PrivateRedis(redis_program.provide(), folder) as private:
        child = private.start(supervisor.StopSignal())
        try:
            with closing(Database(private.url)) as database:
                people = _People(database)
                return [people.play() for _ in range(COUNT)]
        finally:
            supervisor.stop([child])


async def _until_packed(client: Any, game_ids: list[str]) -> None:
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while any(client.type(keys.log(game_id)) != b"string" for game_id in game_ids):
            await asyncio.sleep(0.1)


async def _measure(server: servers.Cardtable, kind: str, game_ids: list[str]) -> list[Figure]:
    reader, loads, events = await Connection.open(server.port), [], []
    cpu = server.cpu_seconds("api")
    for game_id in game_ids:
        began = time.perf_counter()
        events.append((await reader.call("GET", f"/v1/games/{game_id}"))["seq"])
        loads.append(1000 * (time.perf_counter() - began))
    cpu = server.cpu_seconds("api") - cpu
    reader.close()
    with redis.Redis.from_url(server.redis_url) as client:
        member = _bytes_a_member(client)
        each = [_bytes(client, id_, member) / n for id_, n in zip(game_ids, events, strict=True)]
    name = f"Packed Rummy of {kind}"
    return [
        Figure(f"{name}: events", median(events)),
        Figure(f"{name}: Redis memory an event, median", median(each), "bytes"),
        Figure(f"{name}: Redis memory an event, worst", max(each), "bytes"),
        Figure(f"{name}: first view, median", median(loads), "ms"),
        Figure(f"{name}: first view, worst", max(loads), "ms"),
        Figure(f"{name}: first view, the API's processor time", 1000 * cpu / len(loads), "ms"),
    ]


def _bytes(client: Any, game_id: str, member: float) -> float:
    """Every lasting key that names the game, and every member of a shared set that does."""
    used = 0.0
    for key in client.scan_iter("cardtable:*", count=1000):
        if client.ttl(key) != -1:
            continue
        if game_id.encode() in key:
            used += client.memory_usage(key, samples=0)
        elif client.type(key) == b"zset":
            used += member * sum(game_id.encode() in each for each in client.zrange(key, 0, -1))
    return used


def _bytes_a_member(client: Any) -> float:
    """In a large index. Those of a few games are stored more tightly, which would flatter."""
    client.zadd("scratch", {indexes.member(n, keys.new_game_id()): 0 for n in range(5000)})
    used = float(client.memory_usage("scratch", samples=0))
    client.delete("scratch")
    return used / 5000
