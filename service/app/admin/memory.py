"""What takes Redis's memory."""

from collections import Counter

from msgspec import Struct

from service.app.access.players import Players
from service.app.admin.directory import Directory
from service.store.inventory import Inventory


class KindUse(Struct, frozen=True):
    kind: str
    keys: int
    bytes: int


class GameUse(Struct, frozen=True):
    id: str
    bytes: int
    description: str


class AccountUse(Struct, frozen=True):
    """An account's own keys, and the games that it hosts. An erased one has no `name`."""

    id: str
    name: str | None
    bytes: int
    games: int


class MemoryUse(Struct, frozen=True):
    """`used_bytes` is Redis's own figure, with its overhead and its other keys. Unless `measured`,
    the other sizes are those in a backup, which are smaller.
    """

    used_bytes: int | None
    limit_bytes: int | None
    data_bytes: int
    measured: bool
    kinds: list[KindUse]
    games: list[GameUse]
    accounts: list[AccountUse]


class Memory:
    def __init__(self, inventory: Inventory, directory: Directory, players: Players) -> None:
        self._inventory = inventory
        self._directory = directory
        self._players = players

    def use(self, top: int) -> MemoryUse:
        measured = self._inventory.can_measure()
        counts, kinds, owners = Counter[str](), Counter[str](), Counter[str]()
        games, accounts, hosted = Counter[str](), Counter[str](), Counter[str]()
        for kind, owner, size in self._inventory.holdings(measured=measured):
            counts[kind] += 1
            kinds[kind] += size
            if owner:
                owners[owner] += size
        for player in self._inventory.player_ids():
            accounts[player] = owners[player]
        for line in self._directory.lines(self._inventory.game_ids()):
            games[line.id] = owners[line.id]
            if line.host and not line.imported_at:
                accounts[line.host] += owners[line.id]
                hosted[line.host] += 1
        largest = self._directory.lines([game_id for game_id, _ in games.most_common(top)])
        heaviest = dict(accounts.most_common(top))
        names = self._players.names(heaviest)
        return MemoryUse(
            *self._inventory.memory(),
            kinds.total(),
            measured,
            [KindUse(kind, counts[kind], size) for kind, size in kinds.most_common()],
            [GameUse(line.id, games[line.id], line.description) for line in largest],
            [AccountUse(id_, names.get(id_), size, hosted[id_]) for id_, size in heaviest.items()],
        )
