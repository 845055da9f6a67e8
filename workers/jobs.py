"""The RQ jobs. Their arguments are ids alone, so a job that is lost or run twice does no harm."""

from contextvars import ContextVar

from workers.waking import Waker

waker: ContextVar[Waker] = ContextVar("waker")
"""RQ calls a job by name, and this is how the job reaches its worker's caches."""


def wake(game_ids: list[str]) -> None:
    waker.get().wake(game_ids)
