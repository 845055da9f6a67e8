"""Setting up tables through the API."""

from dataclasses import dataclass
from itertools import count

from benchmarks.wire import Connection

FLIP = {"type": "flip"}
NO_CLOCKS: dict[str, object] = {"countdown_seconds": 0, "stuck_seconds": None}


_numbers = count()


def new_key() -> str:
    """As long as a UUID."""
    return f"{next(_numbers):036}"


@dataclass
class Table:
    path: str
    seats: list[Connection]
    seq: int

    @property
    def id(self) -> str:
        return self.path.rpartition("/")[2]

    async def flip(self, seat: int, *, keyed: bool = False) -> int:
        key = new_key() if keyed else ""
        view = await self.seats[seat].call("POST", f"{self.path}/moves", FLIP, key)
        return int(view["seq"])

    def close(self) -> None:
        for seat in self.seats:
            seat.close()


async def player(port: int) -> Connection:
    connection = await Connection.open(port)
    connection.token = (await connection.call("POST", "/v1/players", {"name": "Load"}))["token"]
    return connection


async def nertz_table(port: int, seats: int = 4, options: object = NO_CLOCKS) -> Table:
    host, *others = players = [await player(port) for _ in range(seats)]
    made = await host.call("POST", "/v1/games", {"game": "nertz", "options": options})
    path = f"/v1/games/{made['id']}"
    for other in others:
        await other.call("POST", f"{path}/seats")
    return Table(path, players, (await host.call("POST", f"{path}/start"))["seq"])


async def bot_table(
    host: Connection, game: str, delay_ms: int, options: object = None, level: str = "normal"
) -> str:
    made = await host.call("POST", "/v1/games", {"game": game, "sit": False, "options": options})
    path = f"/v1/games/{made['id']}"
    for _ in range(4):
        await host.call("POST", f"{path}/bots", {"level": level, "delay_ms": delay_ms})
    await host.call("POST", f"{path}/start")
    return path
