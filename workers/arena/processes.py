"""Work in other processes, whose results and failures come as if one process had done it all.

The standard pools cannot say which task a process died in, nor stop a task that is running.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from service.app.runtime.gc_settings import tune_gc
from workers.arena.faults import Stopped

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 4
"""For each process. It bounds the results that wait for a slow task before them."""


class Died(Exception):
    """A process ended after `done` results of its task. The message says how."""

    def __init__(self, task: Any, done: int, status: int) -> None:
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        super().__init__(how)
        self.task, self.done = task, done


@dataclass
class _Progress:
    task: Any
    results: deque[Any] = field(default_factory=deque)
    done: int = 0
    ended: bool = False
    failure: Exception | None = None


class _Child:
    def __init__(self, work: Callable[[Any], Iterable[Any]]) -> None:
        # A fork would copy the locks of whatever threads a user's module has started.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(work, theirs))
        self.doing: _Progress | None = None
        # Ctrl-C is for the parent alone, and a child ignores it from its first instruction.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
            theirs.close()

    def begin(self, task: Any) -> _Progress:
        self.doing = _Progress(task)
        with suppress(OSError):  # `receive` finds that it has died.
            self.pipe.send(task)
        return self.doing

    def receive(self, progress: _Progress) -> None:
        try:
            message = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(5)
            message = Died(progress.task, progress.done, self.stop())
        if message is None or isinstance(message, Exception):
            progress.ended, progress.failure, self.doing = True, message, None
        else:
            progress.results.append(message)
            progress.done += 1

    def stop(self) -> int:
        self._process.kill()
        self._process.join()
        return self._process.exitcode or 0

    def dismiss(self) -> None:
        """An idle child gets time to write what a user's module has buffered."""
        self.pipe.close()
        if self.doing is None:
            self._process.join(5)
        self.stop()


def in_order(
    work: Callable[[Task], Iterable[Result]], tasks: Iterator[Task], most: int
) -> Iterator[Result]:
    """Each task's results. Raises the first task's `Stopped` or `Died`, and leaves no process."""
    children: list[_Child] = []
    begun: deque[_Progress] = deque()
    try:
        while True:
            while len(begun) < most * _TASKS_AHEAD and not any(each.failure for each in begun):
                idle = next((child for child in children if child.doing is None), None)
                if (idle is None and len(children) == most) or (task := next(tasks, None)) is None:
                    break
                if idle is None:
                    children.append(idle := _Child(work))
                begun.append(idle.begin(task))
            if not begun:
                return
            _receive(children)
            yield from _ready(begun)
    finally:
        for child in children:
            child.dismiss()


def _receive(children: list[_Child]) -> None:
    ready = wait([child.pipe for child in children if child.doing])
    for child in children:
        if child.doing and child.pipe in ready:
            child.receive(child.doing)


def _ready(begun: deque[_Progress]) -> Iterator[Any]:
    while begun:
        first = begun[0]
        while first.results:
            yield first.results.popleft()
        if first.failure:
            raise first.failure
        if not first.ended:
            return
        begun.popleft()


def _serve(work: Callable[[Any], Iterable[Any]], pipe: Connection) -> None:
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()
    tune_gc()
    with suppress(EOFError, ConnectionError):
        while True:
            task = pipe.recv()
            try:
                for result in work(task):
                    pipe.send(result)
            except Stopped as stopped:
                pipe.send(stopped)
            else:
                pipe.send(None)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
