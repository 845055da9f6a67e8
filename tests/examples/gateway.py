"""An HTTP proxy that fails as a real one does while the server behind it restarts."""

import socket
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Gateway(ThreadingHTTPServer):
    """Each request whose path holds `marker` uses up one of `faults`: a status to answer with, or
    "cut", which lets the request through and hangs up halfway through its answer.
    """

    def __init__(self, base, marker, faults=()):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.target = urlsplit(base).netloc
        self.marker, self.faults = marker, list(faults)
        self.answered = []
        self.streams = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def restart(self, *faults):
        """Drop the open streams, and fail the next requests."""
        self.faults += faults
        while self.streams:
            with suppress(OSError):
                self.streams.pop().shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_):
        self.restart()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def relay(self):
        gateway, self.close_connection = self.server, True
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        marked = gateway.marker in self.path and self.command != "OPTIONS"
        fault = gateway.faults.pop(0) if marked and gateway.faults else None
        if isinstance(fault, int):
            self.send_error(fault)
            return
        with closing(HTTPConnection(gateway.target)) as upstream, suppress(OSError, HTTPException):
            upstream.request(self.command, self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            if marked:
                gateway.answered.append(answer.status)
            if answer.chunked:
                gateway.streams.append(self.connection)
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() != "connection":
                    self.send_header(name, value)
            self.send_header("Connection", "close")
            self.end_headers()
            if answer.chunked:
                while data := answer.read1():
                    self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
                self.wfile.write(b"0\r\n\r\n")
            else:
                data = answer.read()
                self.wfile.write(data[: len(data) // 2] if fault == "cut" else data)

    do_GET = do_POST = do_OPTIONS = relay  # noqa: N815

    def log_message(self, *_):
        pass
