"""Serving the application with gunicorn and gevent. Import it only after gevent has patched."""

import contextlib
import io
import socket
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice, takewhile
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import gevent
from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.ggevent import GeventWorker

from service.api import body
from service.app.collector import calm_the_collector
from service.app.wiring import Service

IDLE_SECONDS = 65
"""Longer than the 60 s for which most load balancers keep a connection."""
SOCKET_SECONDS = 10
"""For one read of a body, or one write. A reader that stalls for this long is dropped."""
STOP_SECONDS = 5

_http_date = lru_cache(maxsize=1)(util.http_date)


class _Silent(BaseException):
    """Ends a connection's wait for a request."""


class _Joined:
    """A socket for one answer, which sends a success's headers together with its first bytes.
    That saves a system call here and a wake-up at the client, for every move.
    """

    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock
        self._headers = b""
        self._begun = False

    def sendall(self, data: bytes) -> None:
        if not self._begun and data.startswith(b"HTTP/1.1 2"):
            self._begun, self._headers = True, data
            return
        self._begun, data, self._headers = True, self._headers + data, b""
        # gevent's `sendall` first asks the kernel for the size of its buffer.
        sent = self._socket.send(data)
        if sent < len(data):
            self._socket.sendall(data[sent:])

    def flush(self) -> None:
        if self._headers:
            self.sendall(b"")

    def __getattr__(self, name: str) -> Any:
        self.flush()
        return getattr(self._socket, name)


class Worker(GeventWorker):  # type: ignore[misc]
    """Makes room for a new connection by closing the one that has been silent for longest, so that
    slow and idle connections cannot starve moves.
    """

    service: Service

    def init_process(self) -> None:
        self._silent: OrderedDict[Any, float] = OrderedDict()
        self._connections = 0
        # gunicorn reads dozens of settings for each request, each through two Python calls.
        self.cfg.__dict__.update({name: each.get() for name, each in self.cfg.settings.items()})
        util.http_date = lambda: _http_date(int(time.time()))
        super().init_process()

    def load_wsgi(self) -> None:
        self.service, app = self.app.build()
        self.wsgi = lambda environ, start: self._with_body(app, environ, start)
        follow = self.service.store.news.follow_changes
        threading.Thread(target=follow, args=(self.service.live,), daemon=True).start()
        self.service.reporting.start("api")
        calm_the_collector()

    def run(self) -> None:
        super().run()
        self.service.reporting.stop()

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        self._connections += 1
        try:
            if self._connections > self.worker_connections * 0.9:
                self._close_silent(1)
            super().handle(listener, client, addr)
        finally:
            self._connections -= 1

    def handle_request(self, listener_name: Any, req: Any, sock: socket.socket, addr: Any) -> None:
        sock.settimeout(SOCKET_SECONDS)
        joined = _Joined(sock)
        try:
            try:
                super().handle_request(listener_name, req, joined, addr)
            finally:
                joined.flush()
        except TimeoutError:
            raise StopIteration from None
        sock.settimeout(None)

    @contextlib.contextmanager
    def timeout_ctx(self) -> Iterator[None]:
        """gunicorn waits for a request's headers within this."""
        this = gevent.getcurrent()
        self._silent[this] = time.monotonic()
        try:
            yield
        except _Silent:
            pass
        finally:
            self._silent.pop(this, None)

    def notify(self) -> None:
        """gunicorn calls it every second, which saves a timer for each request."""
        super().notify()
        limit = time.monotonic() - IDLE_SECONDS
        self._close_silent(sum(1 for _ in takewhile(lambda t: t < limit, self._silent.values())))

    def handle_exit(self, sig: Any, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._wind_down)

    def _wind_down(self) -> None:
        self.service.live.close()
        while True:
            gevent.sleep(0.1)
            self._close_silent(len(self._silent))

    def _close_silent(self, count: int) -> None:
        def close() -> None:
            for waiting in list(islice(self._silent, count)):
                if waiting in self._silent:
                    waiting.throw(_Silent)

        # Only gevent's hub may throw into a greenlet.
        gevent.get_hub().loop.run_callback(close)

    def _with_body(
        self, app: WSGIApplication, environ: WSGIEnvironment, start: StartResponse
    ) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "POST":
            data = None
            with self.timeout_ctx():
                data = environ["wsgi.input"].read(body.MOST_BYTES + 1)
            if data is None:
                raise TimeoutError
            environ["wsgi.input"] = io.BytesIO(data)
        return app(environ, start)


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
        self.build = build
        self._settings = {
            "bind": f"fd://{listener.detach()}",
            "workers": processes,
            "worker_class": Worker,
            "worker_connections": connections,
            "keepalive": IDLE_SECONDS,
            "graceful_timeout": STOP_SECONDS,
            "loglevel": "warning",
            "logger_class": _Logger,
            "control_socket_disable": True,
            # No proxy header means anything to gunicorn, so it need not check who sent one.
            "secure_scheme_headers": {},
            "forwarder_headers": "",
            "forwarded_allow_ips": "*",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)
