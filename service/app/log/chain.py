"""A log as a chain of links: each a record, the table after it, and the hash that binds them."""

from collections.abc import Iterable

from msgspec import Struct

from service.app.errors import Damaged, NewerVersion
from service.app.log import codec
from service.store.log import Entry
from service.table.decide import Step
from service.table.evolve import evolve


class Link(Step, frozen=True):
    previous: bytes
    hash: bytes

    @property
    def seq(self) -> int:
        return self.table.seq


class Diverged(Struct, frozen=True):
    """Redis no longer holds the link that a reader was at: it has lost writes."""


class Cursor(Struct, frozen=True):
    """The last event that a reader has. With its `command`, a rewritten history is noticed."""

    seq: int
    command: str | None = None

    def is_at(self, link: Link) -> bool:
        return self.seq == link.seq and self.command in (None, link.record.command)


def seq_of(link: Link | None) -> int:
    return link.table.seq if link else 0


def hash_of(link: Link | None) -> bytes:
    return link.hash if link else codec.GENESIS


def extend(head: Link | None, steps: Iterable[Step]) -> tuple[list[Link], list[Entry]]:
    """New steps as links after a head, and as the entries that store them."""
    links, entries, previous = [], [], hash_of(head)
    for step in steps:
        data = codec.canonical(step.record)
        link = Link(step.record, step.table, previous, codec.chained(previous, data))
        links.append(link)
        entries.append(Entry(step.table.seq, link.hash, data))
        previous = link.hash
    return links, entries


def fold(game_id: str, head: Link | None, entries: list[Entry]) -> list[Link] | Diverged:
    """The links after a head, from entries that begin with the head's own."""
    table, game, previous = None, None, codec.GENESIS
    if head:
        if not entries or entries[0].hash != head.hash:
            return Diverged()
        table, game, previous, entries = head.table, head.table.game, head.hash, entries[1:]
    links = []
    for seq, entry in enumerate(entries, seq_of(head) + 1):
        if entry.seq != seq or entry.hash != codec.chained(previous, entry.data):
            raise Damaged(game_id, seq)
        try:
            record = codec.decode(entry.data, game)
            table = evolve(table, record)
        except codec.TooNew as error:
            raise NewerVersion(game_id, seq) from error
        except Exception as error:
            raise Damaged(game_id, seq) from error
        game = game or table.game
        links.append(Link(record, table, previous, entry.hash))
        previous = entry.hash
    return links
