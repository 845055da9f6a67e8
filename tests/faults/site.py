"""Two API nodes, two workers and a Redis on loopback, and the faults that can befall them."""

import os
import signal
import time
from contextlib import suppress

import redis

from tests.support import processes
from tests.support.processes import RedisServer, eventually, free_port
from tests.support.relay import Relay
from workers.clock import LEASE_MS
from workers.worker import QUEUE


class Site:
    """Each fault returns once what it killed has been started again."""

    def __init__(self, folder, random, *worker_flags):
        self._worker_flags = worker_flags
        self._random = random
        self.redis = RedisServer(folder)
        self.relay = Relay(self.redis.port)
        self._ports = [free_port(), free_port()]
        self.urls = [f"http://127.0.0.1:{port}" for port in self._ports]
        self.apis, self.workers, self._started = [None, None], [None, None], []

    def __enter__(self):
        try:
            self._start([0, 1], [0, 1])
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in filter(None, self.apis + self.workers):
            _kill(process)
        self.relay.__exit__()
        self.redis.stop()

    @property
    def output(self):
        return [line for process in self._started for line in process.output]

    def kill_api(self):
        number = self._random.randrange(2)
        _kill(self.apis[number])
        self._start([number], [])

    def kill_worker_in_a_job(self):
        number = self._freeze_in_a_job()
        _kill(self.workers[number])
        self._start([], [number])

    def freeze_worker_past_its_lease(self):
        number = self._freeze_in_a_job()
        time.sleep(LEASE_MS / 1000 + 0.6)
        os.kill(self.workers[number].pid, signal.SIGCONT)

    def kill_redis(self):
        self.redis.stop()
        time.sleep(self._random.uniform(0, 0.5))
        self.redis.start()

    def kill_everything(self):
        everyone = self.apis + self.workers
        os.kill(self.redis.pid, signal.SIGKILL)
        for process in everyone:
            os.killpg(process.pid, signal.SIGKILL)
        for process in everyone:
            _kill(process)
        self.redis.stop()
        self.redis.start()
        self._start([0, 1], [0, 1])

    def drop_replies(self):
        """Here only an append names a summary. Most lose the reply to their second try as well."""
        self.relay.drop_replies(b":summary:", 7)
        eventually(lambda: not self.relay.armed)

    def empty_the_queue(self):
        """Until a waiting job has really been lost."""
        client, key = self.redis.client, f"rq:queue:{QUEUE}"
        eventually(lambda: any(client.delete(key) for _ in range(20)))
        client.delete(key, *client.keys("rq:job:*"))

    def restart_in_turn(self):
        """A rolling restart, which is no fault: each process is asked to stop, and does."""
        for number in range(2):
            for process in (self.apis[number], self.workers[number]):
                # One that has only just started has no handler yet.
                assert process.stop(signal.SIGTERM) in (0, -signal.SIGTERM)
            self._start([number], [number])

    def _start(self, apis, workers):
        common = ["--redis-url", self.relay.url]
        for number in apis:
            flags = ["--port", self._ports[number], "--rate-limits", "off"]
            self.apis[number] = processes.Process("api", *common, *flags)
        for number in workers:
            # The queue is not behind the relay, which only has to lose the store's replies.
            flags = ["--queue-url", self.redis.url, *self._worker_flags]
            self.workers[number] = processes.Process("worker", *common, *flags)
        for process in [self.apis[n] for n in apis] + [self.workers[n] for n in workers]:
            self._started.append(process)
            process.expect("is listening|is running")

    def _freeze_in_a_job(self):
        """Returns the number of a worker that RQ shows in a job while it is frozen."""
        client, pids = self.redis.client, [worker.pid for worker in self.workers]

        def in_a_job(name):
            with suppress(redis.ResponseError):
                pid, state = client.hmget(name, "pid", "state")
                return state == b"busy" and pid and int(pid) in pids and int(pid)
            return None

        def frozen():
            for name in client.keys("rq:worker:*"):
                if pid := in_a_job(name):
                    os.kill(pid, signal.SIGSTOP)
                    if in_a_job(name):
                        return pid
                    os.kill(pid, signal.SIGCONT)
            return None

        return pids.index(eventually(frozen))


def _kill(process):
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.stop(signal.SIGKILL)
