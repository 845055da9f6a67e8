"""When the server was out: the API, the workers, or the Redis that holds a game.

Both roles beat twice a second at every primary, and each beat brings back what all have recorded.
Whichever part was out, the beats of at least one role have a gap.
"""

import time
from contextlib import suppress

from service.app.runtime.clock import Clock
from service.app.runtime.reports import Role
from service.store.database import Unavailable
from service.store.heartbeats import Pulse
from service.store.store import Store

BEAT_MS = 500
OUTAGE_MS = 10_000
"""A gap must be longer than this to count."""
SILENCE_MS = 2_000
"""After this long without a beat, a role may be out, and what is known may be stale."""


class Outages:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._pulses: dict[str, Pulse] = {}
        self.role: Role | None = None
        """None unless the process is serving. It then knows of no outage."""

    def beat_for_ever(self) -> None:
        while self.role:
            time.sleep(BEAT_MS / 1000)
            self.beat()

    def beat(self) -> None:
        with suppress(Unavailable):
            for partition in self._store.database.shards():
                with suppress(Unavailable):
                    self._beat(partition)

    def refresh(self, game_id: str) -> None:
        """Before deciding anything: a request can reach a Redis that is back before a beat does."""
        pulse = self._pulses.get(game_id[:1])
        if pulse and self._clock() - pulse.at > SILENCE_MS:
            self._beat(game_id)

    def lost_since(self, game_id: str, since: int, now: int) -> int:
        """How much of this time the server was out for, a continuing outage included."""
        pulse = self._pulses.get(game_id[:1])
        if pulse is None:
            return 0
        lost, reached = 0, since
        for start, end in sorted(pulse.gaps + _open_gaps(pulse, now)):
            lost += max(0, min(end, now) - max(start, reached))
            reached = max(reached, end)
        return lost

    def ended_after(self, game_id: str, since: int) -> bool:
        pulse = self._pulses.get(game_id[:1])
        return pulse is not None and any(end > since for _, end in pulse.gaps)

    def api_silence(self, game_id: str) -> int:
        """For how long no API process has been heard of, or 0 if that is no cause for concern."""
        pulse = self._pulses.get(game_id[:1])
        silence = pulse.at - pulse.api if pulse and pulse.api else 0
        return silence if silence > SILENCE_MS else 0

    def wake_affected(self) -> None:
        """Once an outage is over, so that each table shows its new deadline before the old one."""
        for pulse in {id(pulse): pulse for pulse in list(self._pulses.values())}.values():
            if pulse.gaps and pulse.gaps[-1][1] > pulse.woken and not _open_gaps(pulse, pulse.at):
                with suppress(Unavailable):
                    for partition in pulse.partitions:
                        self._store.due.bring_forward(partition, self._clock())
                    self._store.heartbeats.note_woken(pulse)

    def _beat(self, owner: str) -> None:
        if self.role:
            pulse = self._store.heartbeats.beat(owner, self.role, self._clock(), OUTAGE_MS)
            self._pulses |= dict.fromkeys(pulse.partitions, pulse)


def _open_gaps(pulse: Pulse, now: int) -> list[tuple[int, int]]:
    return [(last, now) for last in (pulse.api, pulse.worker) if last and now - last > OUTAGE_MS]
