"""One game, and processes that each have a cache of it."""

from concurrent.futures import ThreadPoolExecutor

from service.api.schemas.derived import read_move
from service.app.log import chain
from service.app.play.commands import command_id
from service.games.errors import Refusal
from service.games.registry import GAMES
from service.store import keys
from service.table.commands import Command, TableError
from service.table.decide import decide
from tests.support.inprocess import Node
from tests.support.processes import eventually

FLIP, _ = read_move(GAMES["nertz"], {"type": "flip"})
NO_CLOCKS = {"countdown_seconds": 0, "stuck_seconds": None}


def flips(count=1):
    """A proposal in which the host flips so many times."""

    def propose(table):
        steps = []
        for _ in range(count):
            steps += decide(table, Command(command_id(), table.actor(table.host), FLIP), table.at)
            table = steps[-1].table
        return steps

    return propose


def flip_at(seq):
    """A proposal that is refused on any other head."""

    def propose(table):
        if table.seq != seq:
            raise Refusal(TableError.STALE_SEQ, f"at {table.seq}")
        return flips()(table)

    return propose


def new_game(node):
    host, guest = node.player("North"), node.player("East")
    game = node.post(host, "/v1/games", {"game": "nertz", "options": NO_CLOCKS})["id"]
    node.post(guest, f"/v1/games/{game}/seats")
    node.post(host, f"/v1/games/{game}/start")
    return game


class Process(Node):
    def __init__(self, url, game=None):
        super().__init__(url)
        self.reader, self.writer = self.service.reader, self.service.writer
        self.log = self.service.store.log
        self.game = game or new_game(self)
        self.changes = []
        self.reader.on_change = self.changes.append

    @property
    def history(self):
        return self.reader.histories.of(self.game)

    def head(self):
        return self.reader.head(self.game)

    def commit(self, propose, request=None):
        return self.writer.commit(self.game, propose, request)

    def together(self, *commands):
        """The outcomes of (proposal, key) pairs that all wait when the game's lock comes free."""
        history, sent = self.history, []
        with ThreadPoolExecutor(len(commands)) as pool, history.lock:
            for command in commands:
                sent.append(pool.submit(self.commit, *command))
                eventually(lambda: len(history.gathering.queue) == len(sent))
        return [each.exception() or each.result() for each in sent]

    def stored(self):
        """Every link that Redis holds, folded with no cache."""
        return chain.fold(self.game, None, list(self.log.whole(self.game)))

    def lose_after(self, seq):
        """Redis as a replica that had only come this far would have it."""
        database, key = self.service.store.database, keys.log(self.game)
        kept = self.log.read(self.game, 1, seq) if seq else []
        database.call(self.game, "DEL", key)
        for each in kept:
            database.call(self.game, "XADD", key, each.seq, "h", each.hash, "e", each.data)


def hashes(links):
    return [link.hash for link in links]


def around(monkeypatch, owner, name, instead):
    """Calls `instead(real, *args)` in place of a method."""
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: instead(real, *args))
