"""A phone with the table open. It speaks bare HTTP, so that 500 of them leave the processor to the server."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import closing
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode


class OpenPage:
    def __init__(self, port: int, home: str, cookies: SimpleCookie) -> None:
        self._port, self._home, self._cookies = port, home, cookies
        self._revision = 0

    async def open(self) -> None:
        self._events, self._stream = await self._send("GET", "/revision/", "Accept: text/event-stream")
        self._revision = await self._next_event()

    async def changes(self) -> AsyncIterator[int]:
        with closing(self._stream):
            while True:
                if (revision := await self._next_event()) != self._revision:
                    self._revision = revision
                    yield revision

    async def fetch(self, path: str) -> None:
        await self._exchange("GET", path, "", expected=200)

    async def save(self, path: str, fields: dict[str, Any]) -> None:
        stamp = {"csrfmiddlewaretoken": self._cookies["ringside_csrf"].value, "based_on": self._revision}
        await self._exchange("POST", path, urlencode(stamp | fields), expected=302)

    async def _exchange(self, method: str, path: str, body: str, *, expected: int) -> None:
        reader, writer = await self._send(method, path, "Connection: close", body)
        with closing(writer):
            status = int((await asyncio.wait_for(reader.read(), 30))[9:12] or 0)
        if status != expected:
            raise OSError(f"{method} {path} answered {status}")

    async def _send(
        self, method: str, path: str, header: str, body: str = ""
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        lines = (
            f"{method} {self._home}{path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            "Cookie: " + "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self._cookies.items()),
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            header,
            "",
            body,
        )
        writer.write("\r\n".join(lines).encode())
        return reader, writer

    async def _next_event(self) -> int:
        await self._events.readuntil(b"data: ")
        return int(json.loads(await self._events.readline())["revision"])
