"""Which server holds each partition: the only one, Sentinel's primary, or a Cluster's shard.

redis-py's Cluster client is not used, because it cannot send WAIT after a script on the same
connection, and sleeps in the caller's thread while a node is down.
"""

import logging
import threading
import time
from collections.abc import Sequence

import redis
from redis.crc import key_slot

from service.store import keys
from service.store.address import Address, Host
from service.store.node import Node, named

logger = logging.getLogger(__name__)

_FRESH_SECONDS = 1.0
"""A primary that was replaced may go on taking writes, so an error is not waited for."""
_AFTER_FAILURE_SECONDS = 0.1
_GUIDE_SECONDS = 1.0


class Topology:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._announced: dict[Host, str] = {}
        self._guides = [self._guide(host, ()) for host in address.hosts]
        self._holders: dict[str, Node] = {}
        self._looking = threading.Lock()
        self._looked = threading.Event()
        self._looked_at = float("-inf")
        self._failure = "no server holds this partition"
        if address.kind == "single":
            self._settle(dict.fromkeys(keys.PARTITIONS, address.hosts[0]))
            self._looked.set()

    def holder(self, owner: str) -> Node:
        """The server for an id, or for a partition."""
        self._look_if_older(_FRESH_SECONDS)
        if not self._holders:
            self._looked.wait()
        if node := self._holders.get(owner[:1]):
            return node
        raise redis.ConnectionError(self._failure)

    def shards(self) -> list[str]:
        """The first partition of each primary."""
        self.holder(keys.HOME)
        firsts = {node: p for p, node in sorted(self._holders.items(), reverse=True)}
        return sorted(firsts.values())

    def partitions_with(self, owner: str) -> list[str]:
        """All on the same primary, in order."""
        node = self.holder(owner)
        return sorted(p for p, holder in self._holders.items() if holder is node) or [owner[0]]

    def doubt(self) -> None:
        """A command failed, perhaps because its partition has moved."""
        self._look_if_older(_AFTER_FAILURE_SECONDS)

    def close(self) -> None:
        with self._looking:
            for node in (*self._guides, *self._holders.values()):
                node.close()

    def _look_if_older(self, seconds: float) -> None:
        if (
            self._address.kind != "single"
            and time.monotonic() - self._looked_at > seconds
            and self._looking.acquire(blocking=False)
        ):
            threading.Thread(target=self._look, daemon=True).start()

    def _look(self) -> None:
        ask = self._ask_sentinel if self._address.kind == "sentinel" else self._ask_cluster
        try:
            for guide in list(self._guides):
                try:
                    self._settle(ask(guide))
                    return
                except redis.RedisError as error:
                    self._failure = str(error)
                    self._guides.remove(guide)
                    self._guides.append(guide)
        finally:
            self._looked_at = time.monotonic()
            self._looked.set()
            self._looking.release()

    def _ask_sentinel(self, guide: Node) -> dict[str, Host]:
        name = self._address.name
        [found] = guide.send([("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)])
        if not found:
            raise redis.ConnectionError(f"the Sentinels watch no primary named {name!r}")
        return dict.fromkeys(keys.PARTITIONS, (found[0].decode(), int(found[1])))

    def _ask_cluster(self, guide: Node) -> dict[str, Host]:
        hosts: dict[str, Host] = {}
        for first, last, (name, port, *more), *_ in guide.send([("CLUSTER", "SLOTS")])[0]:
            details = named(more[1]) if len(more) > 1 else {}
            endpoint = name.decode() if name else guide.host[0]
            # A node that should be named by its host, and announces none, is "?".
            host = (details.get("ip", endpoint) if endpoint == "?" else endpoint, port)
            if hostname := details.get("hostname"):
                self._announced[host] = hostname
            hosts |= {p: host for p in keys.PARTITIONS if first <= key_slot(p.encode()) <= last}
        if not hosts:
            raise redis.ConnectionError("the Cluster has no slots assigned")
        # The nodes that the URL names may all be replaced in time.
        for host in set(hosts.values()) - {each.host for each in self._guides}:
            self._guides.append(self._guide(host, self._aliases(host)))
        return hosts

    def _settle(self, hosts: dict[str, Host]) -> None:
        address = self._address
        before = {node.host: node for node in self._holders.values()}
        nodes = {
            host: before.get(host)
            or Node(host, address.options, tls=address.tls, aliases=self._aliases(host))
            for host in set(hosts.values())
        }
        self._holders = {partition: nodes[host] for partition, host in hosts.items()}
        for host in before.keys() - nodes.keys():
            logger.warning("Redis at %s:%d is no longer a primary", *host)
            before[host].close()

    def _guide(self, host: Host, aliases: Sequence[str]) -> Node:
        options, tls = self._address.guide_options, self._address.tls
        return Node(host, options, tls=tls, aliases=aliases, timeout=_GUIDE_SECONDS)

    def _aliases(self, host: Host) -> list[str]:
        """What the certificate of a server that was found, and not given, may name it. Each name
        comes from the URL, or from a server whose own certificate has passed.
        """
        announced = [self._announced[host]] if host in self._announced else []
        return announced + [name for name, _ in self._address.hosts]
