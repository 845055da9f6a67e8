"""What reading standings and records costs at 10,000 games, beside 100."""

import random
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from statistics import median

import redis

from benchmarks import servers
from benchmarks.figures import Figure
from benchmarks.tables import player
from service.app.access.limits import Limits
from service.app.results.result import Finish, Result
from service.app.results.standings import Season
from service.app.wiring import Service
from service.store import keys
from service.store.database import Database
from service.store.store import Store
from service.table.times import DAY

FEW, MANY = 100, 10_000
MEMBERS, SEATS = 12, 4
SPREADS = (1, 365, 30 * 365)
"""Over how many days the games lie."""
RANGES, TURNS, READS_A_TURN = 8, 5, 30
FIRST_DAY = date(2000, 1, 1)


class Club:
    """The use cases are called in this process, so that HTTP's fixed cost hides no growth."""

    def __init__(self, service: Service, club_id: str, token: str, games: int, days: int) -> None:
        """The results come in random order."""
        self._service, self._id = service, club_id
        self._owner = service.players.authenticate(token)
        others = [service.players.register("Member").id for _ in range(MEMBERS - 1)]
        chance, start = random.Random(games), Season(FIRST_DAY).span()[0]
        results = [
            Result(
                keys.new_game_id(),
                1,
                start + chance.randrange(days * DAY),
                "rummy",
                tuple(
                    Finish(each, "lost" if seat else "won", chance.randrange(500))
                    for seat, each in enumerate(chance.sample([self._owner.id, *others], SEATS))
                ),
                club_id,
            )
            for _ in range(games)
        ]
        for first in range(0, games, 500):
            if service.results.count(results[first : first + 500]):
                raise RuntimeError("Redis did not take a result")

    def standings(self, season: Season) -> object:
        return self._service.standings.of(self._id, self._owner, "rummy", season)

    def record(self) -> object:
        return self._service.profiles.of(self._owner.id)


async def growth() -> list[Figure]:
    standings, records, costs, sizes, chance = [], [], [], [], random.Random(1)
    with (
        servers.cardtable() as server,
        closing(Database(server.redis_url)) as database,
        redis.Redis.from_url(server.redis_url) as client,
    ):
        service = Service(Store(database), Limits(enabled=False))

        async def club(games: int, days: int) -> Club:
            owner = await player(server.port)
            made = await owner.call("POST", "/v1/clubs", {"name": "Club"})
            owner.close()
            return Club(service, made["id"], owner.token, games, days)

        for days in SPREADS:
            few, before = await club(FEW, days), _stored_bytes(client)
            many = await club(MANY, days)
            sizes.append((_stored_bytes(client) - before) / MANY)
            for season in [Season(), *(_season(chance, days) for _ in range(RANGES))]:
                cost, baseline = _costs(
                    client, *(partial(each.standings, season) for each in (many, few))
                )
                standings.append(cost / baseline)
                costs.append(cost)
            cost, baseline = _costs(client, many.record, few.record)
            records.append(cost / baseline)
    return [
        Figure("Standings at 10,000 games over 100, worst range", max(standings), "times"),
        Figure("The same, median range", median(standings), "times"),
        Figure("Standings at 10,000 games: CPU time", 1000 * median(costs), "ms"),
        Figure("A record at 10,000 games over 100, worst", max(records), "times"),
        Figure("Redis memory a club's result of four players", median(sizes), "bytes"),
    ]


def _season(chance: random.Random, days: int) -> Season:
    """At least a fifth of the days, so that both clubs' answers have about as many rows."""
    first = chance.randint(0, days * 4 // 5)
    last = chance.randint(first + days // 5, days)
    return Season(FIRST_DAY + timedelta(first), FIRST_DAY + timedelta(last))


def _costs(client: redis.Redis, *reads: Callable[[], object]) -> list[float]:
    """CPU seconds a read, of this process and Redis. The reads take turns, so that the machine's
    noise falls on all alike.
    """

    def used() -> float:
        cpu = client.info("cpu")
        return time.process_time() + float(cpu["used_cpu_user"] + cpu["used_cpu_sys"])

    found: list[list[float]] = [[] for _ in reads]
    for _ in range(TURNS):
        for read, own in zip(reads, found, strict=True):
            began = used()
            for _ in range(READS_A_TURN):
                read()
            own.append((used() - began) / READS_A_TURN)
    return [median(each) for each in found]


def _stored_bytes(client: redis.Redis) -> int:
    return sum(client.memory_usage(key, samples=0) or 0 for key in client.scan_iter("cardtable:*"))
