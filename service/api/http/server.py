"""The API's processes. gunicorn keeps them running, and each serves its connections on gevent.
Import this only after gevent has patched.
"""

import socket
import time
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker

from service.api.http.connection import Connection, Waiting
from service.app.runtime.gc_settings import tune_gc
from service.app.wiring import Service

IDLE_SECONDS = 65
"""Longer than the 60 s for which most load balancers keep a connection."""
STOP_SECONDS = 5

_ACCEPTS_AT_ONCE = 8
"""Few, so that a crowd of new connections takes turns with the moves on open ones."""
_NEARLY_FULL = 0.9


class Worker(GeventWorker):  # type: ignore[misc]
    """gunicorn's own HTTP handling is not used. Its parser in C needs a compiler to install, and
    the one in Python costs a third of a move.
    """

    def run(self) -> None:
        service, app = self.wsgi()
        service.start("api")
        tune_gc()
        waiting, pool = Waiting(), Pool(self.cfg.worker_connections)

        def serve(client: socket.socket, peer: Any) -> None:
            if len(pool) > self.cfg.worker_connections * _NEARLY_FULL:
                waiting.close_oldest(1)
            Connection(client, peer, app, waiting).serve()

        server = StreamServer(self.sockets[0], serve, spawn=pool)
        server.max_accept = _ACCEPTS_AT_ONCE if self.cfg.workers == 1 else 1
        server.start()
        while self.alive:
            self.notify()
            waiting.close_older_than(IDLE_SECONDS)
            gevent.sleep(0.25)

        server.close()
        waiting.stop()
        service.watches.close()
        give_up = time.monotonic() + STOP_SECONDS - 1
        while len(pool) and time.monotonic() < give_up:
            gevent.sleep(0.1)
            waiting.close_older_than(0)
        service.stop()


class _Logger(Logger):  # type: ignore[misc]
    """Sends gunicorn's own messages through the root logger, which strips tickets from them."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


class Server(BaseApplication):  # type: ignore[misc]
    """gunicorn gets objects, never a name to import, which a user's own `service.py` could take."""

    def __init__(
        self,
        build: Callable[[], tuple[Service, WSGIApplication]],
        listener: socket.socket,
        processes: int,
        connections: int,
    ) -> None:
        self._build = build
        self._settings = {
            "bind": f"fd://{listener.detach()}",
            "workers": processes,
            "worker_class": Worker,
            "worker_connections": connections,
            "graceful_timeout": STOP_SECONDS,
            "loglevel": "warning",
            "logger_class": _Logger,
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Callable[[], tuple[Service, WSGIApplication]]:
        """gunicorn hands this to `Worker` as `wsgi`."""
        return self._build
