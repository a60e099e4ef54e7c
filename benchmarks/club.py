"""A club's server with a hundred tables of five phones: first idle, and then at play."""

import asyncio
import json
import secrets
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode

from benchmarks.folders import in_folder
from benchmarks.server import Phone, cookie_header, cpu_seconds, megabytes, serving

TABLES, SAVE_EVERY = 100, 20
IDLE_SECONDS, ROUNDS_OF_SAVES = 20, 3
_SHOWN = "results showing on another phone"


class OpenPage:
    """A phone with the table open. It speaks bare HTTP, to leave the processor to the server."""

    def __init__(self, port: int, home: str, cookies: SimpleCookie) -> None:
        self._port, self._home, self._cookies = port, home, cookies
        self._revision = 0

    async def open(self) -> None:
        self._events, self._stream = await self._send("GET", "/revision/", ["Accept: text/event-stream"])
        self._revision = await self._next_event()

    async def changes(self) -> AsyncIterator[int]:
        with closing(self._stream):
            while True:
                if (revision := await self._next_event()) != self._revision:
                    self._revision = revision
                    yield revision

    async def fetch(self, path: str, header: str) -> None:
        await self._exchange("GET", path, "", header, expected=200)

    async def save(self, path: str, fields: dict[str, Any]) -> None:
        stamp = {"csrfmiddlewaretoken": self._cookies["ringside_csrf"].value, "based_on": self._revision}
        await self._exchange("POST", path, urlencode(stamp | fields), expected=302)

    async def _exchange(self, method: str, path: str, body: str, *headers: str, expected: int) -> None:
        reader, writer = await self._send(method, path, ["Connection: close", *headers], body)
        with closing(writer):
            answer = await asyncio.wait_for(reader.read(), 30)
        status = int(answer[9:12] or 0)
        if status != expected:
            raise OSError(f"{method} {path} answered {status}")

    async def _send(
        self, method: str, path: str, headers: list[str], body: str = ""
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        lines = (
            f"{method} {self._home}{path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            f"Cookie: {cookie_header(self._cookies)}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *headers,
            "",
            body,
        )
        writer.write("\r\n".join(lines).encode())
        return reader, writer

    async def _next_event(self) -> int:
        await self._events.readuntil(b"data: ")
        return int(json.loads(await self._events.readline())["revision"])


@dataclass
class _Tally:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: int = 0


@dataclass
class _Table:
    scribe: OpenPage
    others: list[OpenPage]
    results: list[dict[str, int]]
    saved_at: float | None = None


def measure(built: Path, scratch: Path) -> None:
    seating = built / "seating.json"
    if not seating.exists():
        seating.write_text(in_folder(built, "benchmarks.campaigns", "club", str(TABLES), capture=True))
    for workers in (1, 2):
        print(f"  --workers {workers}", flush=True)
        folder = shutil.copytree(built, scratch / f"club-{workers}")
        with serving(folder, "--workers", str(workers)) as (pid, port, _):
            tables = [_seated(port, table) for table in json.loads(seating.read_text())]
            asyncio.run(_night(pid, tables))


def _seated(port: int, table: dict[str, Any]) -> _Table:
    pages = []
    for name in table["players"]:
        with closing(Phone(port)) as phone:
            phone.get(f"/join/{table['invite']}/")
            phone.post(f"/join/{table['invite']}/", {"player": name})
            # This shows the welcome, which would otherwise come back with every request.
            phone.get(f"/c/{table['id']}/table/")
            pages.append(OpenPage(port, f"/c/{table['id']}", phone.cookies))
    return _Table(pages[0], pages[1:], table["results"])


async def _night(pid: int, tables: list[_Table]) -> None:
    tally, following = _Tally(), []
    for table in tables:
        for page in (table.scribe, *table.others):
            await page.open()
            following.append(asyncio.create_task(_follow(table, page, tally)))
    await _report_cost(f"{len(following)} idle phones", pid, asyncio.sleep(IDLE_SECONDS))
    luck = Random(1)
    playing = [_play(table, luck, tally) for table in tables]
    await _report_cost("at play", pid, asyncio.gather(*playing))
    await asyncio.sleep(1)
    for task in following:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    for name, times in tally.seconds.items():
        middle, slow = median(times) * 1000, quantiles(times, n=20)[-1] * 1000
        print(f"  {f'{len(times)} {name}':42}{middle:7.1f} ms median{slow:7.1f} ms at 95%")
    unseen = len(tables) * len(tables[0].others) * ROUNDS_OF_SAVES - len(tally.seconds[_SHOWN])
    print(f"  {'errors, and results never shown':42}{tally.errors + unseen:7}", flush=True)


async def _report_cost(name: str, pid: int, work: Awaitable[object]) -> None:
    began, used = time.perf_counter(), cpu_seconds(pid)
    await work
    share = (cpu_seconds(pid) - used) / (time.perf_counter() - began)
    print(f"  {name:42}{share * 100:7.1f}% of a core{megabytes(pid):6.0f} MB", flush=True)


async def _play(table: _Table, luck: Random, tally: _Tally) -> None:
    first = time.perf_counter() + luck.uniform(0, SAVE_EVERY)
    for turn, result in enumerate(table.results[:ROUNDS_OF_SAVES]):
        await asyncio.sleep(first + turn * SAVE_EVERY - time.perf_counter())
        table.saved_at = time.perf_counter()
        try:
            await table.scribe.save("/table/match/", {**result, "token": secrets.token_urlsafe()})
            tally.seconds["saves"].append(time.perf_counter() - table.saved_at)
            await table.scribe.fetch("/table/?extra", "HX-Request: true")
            tally.seconds["saves, with the next screen"].append(time.perf_counter() - table.saved_at)
        except (OSError, EOFError) as error:
            print(repr(error), file=sys.stderr)
            tally.errors += 1


async def _follow(table: _Table, page: OpenPage, tally: _Tally) -> None:
    """Timed from when the scribe began to send it until this phone has the new screen."""
    try:
        async for _ in page.changes():
            if table.saved_at and page is not table.scribe:
                await page.fetch("/table/?extra", "Ringside-Refresh: yes")
                tally.seconds[_SHOWN].append(time.perf_counter() - table.saved_at)
    except (OSError, EOFError) as error:
        print(repr(error), file=sys.stderr)
        tally.errors += 1
