"""TLS to a server that a Cluster or a Sentinel names by its address, and its certificate by host.

redis-py checks a certificate only against the host that it dials, and has no setting for another
name. So this overrides two of its private methods; tests/store/test_tls.py fails if they change.
"""

import socket
import ssl
from typing import Any

import redis

_WRONG_NAME = (62, 64)
"""OpenSSL's codes for a sound certificate of another host, or of another address."""


class TlsConnection(redis.SSLConnection):
    def __init__(self, *, aliases: list[str], **options: Any) -> None:
        """The certificate may name one of the `aliases` in place of the host. The one that fits
        moves to the front of that list, so that later connections need one handshake.
        """
        super().__init__(**options)
        self.aliases = aliases
        self._expected = ""

    def _connect(self) -> socket.socket:
        names = list(dict.fromkeys([*self.aliases, self.host]))
        for self._expected in names:
            try:
                secured: socket.socket = super()._connect()  # type: ignore[no-untyped-call]
            except ssl.SSLCertVerificationError as error:
                if error.verify_code not in _WRONG_NAME or len(names) == 1:
                    raise
            else:
                self.aliases[:] = dict.fromkeys([self._expected, *names])
                return secured
        raise redis.ConnectionError(
            f"the certificate of {self.host}:{self.port} is for none of {', '.join(sorted(names))}"
        )

    def _wrap_socket_with_ssl(self, sock: socket.socket) -> Any:
        dialled, self.host = self.host, self._expected
        try:
            return super()._wrap_socket_with_ssl(sock)  # type: ignore[no-untyped-call]
        finally:
            self.host = dialled
