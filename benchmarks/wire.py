"""A load client that costs little, since it shares the cores with what it measures."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import msgspec

LOOPBACK = "127.0.0.1"
_BUFFER = 1 << 22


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

    async def call(self, method: str, path: str, body: object = None) -> Any:
        data = b"" if body is None else msgspec.json.encode(body)
        self.send(method, path, data, "Content-Type: application/json\r\n")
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

    def close(self) -> None:
        self.writer.close()
