"""A small reverse proxy on loopback, which serves one site under one path and nothing else."""

import contextlib
import threading
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

_PER_HOP = ("connection", "keep-alive", "transfer-encoding")


class Proxy(ThreadingHTTPServer):
    """`strays` are the paths asked for outside the prefix. `admits` judges a request by its path
    and its Authorization header.
    """

    request_queue_size = 64

    def __init__(self, site_url, *, strips):
        super().__init__(("127.0.0.1", 0), _Forwarding)
        self.site, self.strips, self.strays = urlsplit(site_url), strips, []
        self.admits = lambda _path, _authorization: True
        self.url = f"http://127.0.0.1:{self.server_port}{self.site.path}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Forwarding(BaseHTTPRequestHandler):
    def forward(self):
        proxy, prefix = self.server, self.server.site.path
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not f"{self.path}/".startswith(f"{prefix}/"):
            proxy.strays.append(self.path)
            self.send_error(404)
        elif not proxy.admits(self.path, self.headers.get("Authorization", "")):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="cards"')
            self.end_headers()
        else:
            path = self.path.removeprefix(prefix) if proxy.strips else self.path
            with contextlib.suppress(OSError, HTTPException):
                self._relay(path or "/", body)

    def _relay(self, path, body):
        with contextlib.closing(HTTPConnection(self.server.site.netloc)) as site:
            site.request(self.command, path, body or None, dict(self.headers))
            with site.getresponse() as answer:
                self.send_response_only(answer.status)
                for name, value in answer.getheaders():
                    if name.lower() not in _PER_HOP:
                        self.send_header(name, value)
                self.end_headers()
                while data := answer.read1():
                    self.wfile.write(data)

    do_GET = do_POST = do_DELETE = forward  # noqa: N815

    def log_message(self, *_):
        pass
