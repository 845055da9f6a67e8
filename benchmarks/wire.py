"""A load client that costs little, since it shares the cores with what it measures."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import msgspec

LOOPBACK = "127.0.0.1"
_BUFFER = 1 << 22
_UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: Y2FyZHRhYmxlLWJlbmNoIQ==\r\n"
)
_PING, _PONG = 0x89, b"\x8a\x80\0\0\0\0"


class Connection:
    """One keep-alive HTTP connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader = reader
        self.writer = writer
        self.token = ""

    @classmethod
    async def open(cls, port: int, token: str = "") -> "Connection":
        connection = cls(*await asyncio.open_connection(LOOPBACK, port, limit=_BUFFER))
        connection.token = token
        return connection

    def send(self, method: str, path: str, body: bytes = b"", headers: str = "") -> None:
        if self.token:
            headers += f"Authorization: Bearer {self.token}\r\n"
        head = f"{method} {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\n{headers}"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    async def head(self) -> bytes:
        head = await self.reader.readuntil(b"\r\n\r\n")
        if head[9:10] not in b"12":
            raise RuntimeError(f"refused: {head!r} {await self.reader.read(400)!r}")
        return head

    async def call(self, method: str, path: str, body: object = None, key: str = "") -> Any:
        data = b"" if body is None else msgspec.json.encode(body)
        keyed = f"Idempotency-Key: {key}\r\n" if key else ""
        self.send(method, path, data, f"Content-Type: application/json\r\n{keyed}")
        length = (await self.head()).partition(b"Content-Length: ")[2].partition(b"\r")[0]
        return msgspec.json.decode(await self.reader.readexactly(int(length)))

    async def follow(self, path: str) -> AsyncIterator[list[bytes]]:
        """Open a stream. Each item is the `data` of the messages that came together."""
        self.send("GET", path)
        await self.head()
        return self._chunks()

    async def _chunks(self) -> AsyncIterator[list[bytes]]:
        while size := int(await self.reader.readline() or b"0", 16):
            chunk = await self.reader.readexactly(size + 2)
            yield [line[6:] for line in chunk.split(b"\n") if line.startswith(b"data: ")]

    async def upgrade(self, path: str) -> None:
        """From here on it is a WebSocket."""
        self.send("GET", path, headers=_UPGRADE)
        await self.head()

    def send_message(self, data: bytes) -> None:
        size = len(data)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.writer.write(b"\x81" + length + bytes(4) + data)

    async def message(self) -> bytes:
        while True:
            kind, size = await self.reader.readexactly(2)
            if size >= 126:
                size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
            data = await self.reader.readexactly(size)
            if kind != _PING:
                return data
            self.writer.write(_PONG)

    async def ask(self, op: str, **fields: object) -> Any:
        """A request of cardtable's socket, while nothing is pushed."""
        self.send_message(msgspec.json.encode({"op": op, "id": 0, **fields}))
        answer = msgspec.json.decode(await self.message())
        if not answer.get("ok"):
            raise RuntimeError(f"refused: {answer}")
        return answer

    def close(self) -> None:
        self.writer.close()


async def open_socket(port: int, token: str | None = None) -> Connection:
    connection = await Connection.open(port)
    await connection.upgrade("/v1/socket")
    await connection.ask("hello", token=token)
    return connection
