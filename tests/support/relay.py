"""A TCP relay in front of a test's own Redis, which can lose the reply to a command that ran, or
lead new connections to another server.
"""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self.port}"
        self.dropped = 0
        self._lock = threading.Lock()
        self._marker, self._to_drop = b"", 0
        threading.Thread(target=self._accept, daemon=True).start()

    def lead_to(self, port):
        """Connections that are open stay where they are."""
        self._target = ("127.0.0.1", port)

    def drop_replies(self, marker, count=1):
        """To the next commands that hold these bytes. The connection closes in their place."""
        self._marker, self._to_drop = marker, count

    @property
    def armed(self):
        return self._to_drop > 0

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client):
        marked = threading.Event()

        def mark(data):
            if self.armed and self._marker in data:
                marked.set()
            return True

        def passes(data):
            with self._lock:
                lost = marked.is_set() and self.armed and not data.startswith(b"-")
                marked.clear()
                self._to_drop -= lost
                self.dropped += lost
            return not lost

        with client, suppress(OSError), socket.create_connection(self._target) as server:
            back = threading.Thread(target=_copy, args=(server, client, passes), daemon=True)
            back.start()
            _copy(client, server, mark)
            back.join()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()


def _copy(source, sink, passes):
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while (data := source.recv(1 << 16)) and passes(data):
            sink.sendall(data)
    for end in (source, sink):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
