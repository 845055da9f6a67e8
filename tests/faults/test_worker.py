"""What workers/worker.py changes in RQ's worker, each of which rests on how RQ calls it."""

import os
import signal
import threading
import time
from functools import partialmethod
from types import SimpleNamespace

import pytest
import redis
from rq import Queue, SimpleWorker

from tests.support.processes import RedisServer
from workers import worker

happened = []


def job(name):
    if name == "signal":
        os.kill(os.getpid(), signal.SIGTERM)
    happened.append(name)


@pytest.fixture
def queue(tmp_path, monkeypatch):
    """A shift that ends would also end this process, and take its signals."""
    monkeypatch.setattr(threading, "Timer", lambda *_: SimpleNamespace(start=lambda: None))
    # A worker that misses its signal must fail the test, and not wait for ever.
    monkeypatch.setattr(SimpleWorker, "work", partialmethod(SimpleWorker.work, max_idle_time=5))
    monkeypatch.setattr(worker, "time", SimpleNamespace(sleep=lambda _: pytest.fail("it went on")))
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    happened.clear()
    with RedisServer(tmp_path) as server:
        yield worker._queue(server.url)
    for number, handler in handlers.items():
        signal.signal(number, handler)


def work(queue):
    worker._Shift(queue, SimpleNamespace(stop=lambda: happened.append("clock stopped"))).work()


def test_a_signal_lets_the_running_job_end_and_no_other_begin(queue):
    for name in ("first", "signal", "late"):
        queue.enqueue(job, name)
    work(queue)
    assert happened == ["first", "clock stopped", "signal"]
    assert queue.count == 1


def test_a_worker_subscribes_to_nothing(queue):
    queue.enqueue(job, "signal")
    work(queue)
    assert "cmdstat_subscribe" not in queue.connection.info("commandstats")


def test_the_pause_between_tries_does_not_grow(queue, monkeypatch):
    def away(*args, **options):
        if len(pauses) < 4:
            raise redis.ConnectionError
        return dequeue(*args, **options)

    pauses, dequeue = [], Queue.dequeue_any
    monkeypatch.setattr(Queue, "dequeue_any", away)
    queue.enqueue(job, "signal")
    with monkeypatch.context() as patch:
        patch.setattr(time, "sleep", pauses.append)
        work(queue)
    assert pauses == [1] * 4
