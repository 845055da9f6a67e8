"""Sending commands to the server that holds their keys, and what a failure means to a caller.

An `owner` is the id, or the partition, that a command's keys belong to.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha1
from typing import Any

import redis
from redis.exceptions import NoScriptError

from service.store import address, keys
from service.store.node import Command, Node, named
from service.store.outage import FULL, Cause, explain, is_wrong_type
from service.store.outage import Unavailable as Unavailable  # noqa: PLC0414 - callers catch it
from service.store.topology import Topology

logger = logging.getLogger(__name__)

NEARLY_FULL = 0.9
REPLICA_WAIT_MS = 1000

_DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
_REMINDER_SECONDS = 60


ScriptCall = tuple[str, Command, Command]
"""An owner, the names of its keys, and the arguments."""


class Script:
    def __init__(self, text: str) -> None:
        self.text = text
        self.sha = sha1(text.encode(), usedforsecurity=False).hexdigest()


# Redis refuses a script with this first line whenever it would refuse a write. It costs no fsync.
_COULD_WRITE = Script("#!lua\nreturn 1")


class Database:
    def __init__(self, url: str, replicas: int = 0) -> None:
        """A write counts once `replicas` replicas have it. Raises `ValueError` for a bad URL."""
        self.address = address.parse(url)
        self.topology = Topology(self.address)
        self._replicas = replicas
        self._warned_at: dict[str, float] = {}

    def call(self, owner: str, *command: Any) -> Any:
        """For a read, or a write that may be lost."""
        return self._send(owner, [command])[0]

    def write(self, owner: str, *command: Any) -> Any:
        """Returns once the replicas have both its effect and all that it has read."""
        return self._write(owner, [command])[0]

    def run(
        self, script: Script, owner: str, names: Command, args: Command, *, durable: bool = True
    ) -> Any:
        return self._run_together(script, [(owner, names, args)], durable=durable)[0]

    def run_each(
        self, script: Script, calls: Sequence[ScriptCall], *, durable: bool = True
    ) -> list[Any]:
        """The replies in order, for one round trip and one fsync a server. If one call fails, all
        of that server's get the `Unavailable` as their reply, though they may have run.
        """
        replies: list[Any] = [None] * len(calls)
        groups: dict[Node, list[int]] = defaultdict(list)
        for index, (owner, _, _) in enumerate(calls):
            try:
                groups[self._holder(owner)].append(index)
            except Unavailable as error:
                replies[index] = error
        for indexes in groups.values():
            try:
                answered = self._run_together(script, [calls[i] for i in indexes], durable=durable)
            except Unavailable as error:
                answered = [error] * len(indexes)
            for index, reply in zip(indexes, answered, strict=True):
                replies[index] = reply
        return replies

    def gather(self, reads: Sequence[tuple[str, Command]], *, partial: bool = False) -> list[Any]:
        """The replies in order, for one round trip a server. With `partial`, those of a server
        that fails are None, unless every server does.
        """
        groups: dict[Node, list[int]] = defaultdict(list)
        for index, (owner, _) in enumerate(reads):
            groups[self._holder(owner)].append(index)
        replies: dict[int, Any] = {}
        failures = 0
        for node, indexes in groups.items():
            try:
                answered = self._ask(node, [reads[index][1] for index in indexes])
                replies.update(zip(indexes, answered, strict=True))
            except Unavailable:
                failures += 1
                if not partial or failures == len(groups):
                    raise
        return [replies.get(index) for index in range(len(reads))]

    def shards(self) -> list[str]:
        """One partition of each primary."""
        self._holder(keys.HOME)
        return self.topology.shards()

    def partitions_with(self, owner: str) -> list[str]:
        self._holder(owner)
        return self.topology.partitions_with(owner)

    def require_writable(self, owner: str) -> None:
        self.run(_COULD_WRITE, owner, [], [], durable=False)

    def hello(self, owner: str) -> dict[str, str]:
        """The server's `version`, `mode` and `role`, which any user may ask for."""
        return named(self._if_offered(owner, "HELLO") or [])

    def info(self, owner: str, section: str) -> dict[str, str]:
        """Empty if INFO is refused."""
        lines = (self._if_offered(owner, "INFO", section) or b"").decode(errors="replace")
        return dict(line.split(":", 1) for line in lines.splitlines() if ":" in line)

    def nearly_full(self, owner: str) -> bool:
        memory = self.info(owner, "memory")
        used, most = (int(memory.get(name, 0)) for name in ("used_memory", "maxmemory"))
        if nearly := 0 < most * NEARLY_FULL < used:
            self._warn("Redis's memory is nearly full, so new games are refused")
        return nearly

    def weaknesses(self) -> list[str]:
        """The settings under which this Redis can lose an acknowledged write."""
        try:
            replies = self.gather([(p, ("CONFIG", "GET", *_DURABLE)) for p in keys.PARTITIONS])
        except Unavailable as error:
            if not isinstance(error.__cause__, redis.ResponseError):
                raise
            return ["CONFIG GET is refused, so its durability is unknown"]
        found = {
            (name.decode(), value.decode())
            for reply in replies
            for name, value in zip(reply[::2], reply[1::2], strict=True)
        }
        return [f"{n} is {v}, not {_DURABLE[n]}" for n, v in sorted(found - _DURABLE.items())]

    def close(self) -> None:
        self.topology.close()

    def _if_offered(self, owner: str, *command: str) -> Any:
        """None if an ACL refuses the command, or a host has removed it."""
        try:
            return self.call(owner, *command)
        except Unavailable as error:
            if isinstance(error.__cause__, redis.ResponseError):
                return None
            raise

    def _warn(self, message: str) -> None:
        """Background work hides its failures, so a server with no requests would log nothing."""
        now = time.monotonic()
        if now - self._warned_at.get(message, float("-inf")) > _REMINDER_SECONDS:
            self._warned_at[message] = now
            logger.warning("%s", message)

    def _run_together(
        self, script: Script, calls: Sequence[ScriptCall], *, durable: bool
    ) -> list[Any]:
        send, owner = self._write if durable else self._send, calls[0][0]
        commands = [("EVALSHA", script.sha, len(names), *names, *args) for _, names, args in calls]
        try:
            return send(owner, commands)
        except Unavailable as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return send(owner, [("EVAL", script.text, *commands[0][2:]), *commands[1:]])

    def _write(self, owner: str, commands: Sequence[Command]) -> list[Any]:
        if not self._replicas:
            return self._ask(self._holder(owner), commands, shared=True)
        # WAIT covers only its own connection's writes, and a repeat writes nothing: so a fence.
        fence = ("SET", keys.fence(owner), 1, "PX", REPLICA_WAIT_MS)
        wait = ("WAIT", self._replicas, REPLICA_WAIT_MS)
        *replies, _, reached = self._send(owner, [*commands, fence, wait])
        if reached < self._replicas:
            said = f"{reached} of {self._replicas} replicas confirmed the write in time"
            raise Unavailable(said, Cause.TOO_FEW_REPLICAS)
        return replies

    def _send(self, owner: str, commands: Sequence[Command]) -> list[Any]:
        return self._ask(self._holder(owner), commands)

    def _holder(self, owner: str) -> Node:
        try:
            return self.topology.holder(owner)
        except redis.RedisError as error:
            raise Unavailable(str(error), Cause.UNREACHABLE) from error

    def _ask(self, node: Node, commands: Sequence[Command], *, shared: bool = False) -> list[Any]:
        try:
            return node.send(commands, shared=shared)
        except redis.RedisError as error:
            if not is_wrong_type(error):
                self.topology.doubt()
            outage = explain(error, node.host)
            if outage.cause in FULL:
                self._warn(str(outage))
            raise outage from error
