"""A club's server with a hundred tables of five phones: first idle, and then at play."""

import asyncio
import json
import secrets
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from benchmarks.folders import in_folder
from benchmarks.open_page import OpenPage
from benchmarks.server import Phone, cpu_seconds, megabytes, serving

TABLES, SAVE_EVERY = 100, 20
IDLE_SECONDS, ROUNDS_OF_SAVES = 20, 3
_SHOWN = "results showing on another phone"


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
            asyncio.run(_night(pid, [_seated(port, table) for table in json.loads(seating.read_text())]))


def _seated(port: int, table: dict[str, Any]) -> _Table:
    pages = []
    for name in table["players"]:
        with closing(Phone(port)) as phone:
            phone.get(f"/join/{table['invite']}/")
            phone.post(f"/join/{table['invite']}/", {"player": name})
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
    await _report_cost("at play", pid, asyncio.gather(*(_play(table, luck, tally) for table in tables)))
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
            await table.scribe.fetch("/table/?extra")
            tally.seconds["saves, with the next screen"].append(time.perf_counter() - table.saved_at)
        except (OSError, EOFError) as error:
            print(repr(error), file=sys.stderr)
            tally.errors += 1


async def _follow(table: _Table, page: OpenPage, tally: _Tally) -> None:
    """Timed from when the scribe began to send it until this phone has the new screen."""
    try:
        async for _ in page.changes():
            if table.saved_at and page is not table.scribe:
                await page.fetch("/table/?extra")
                tally.seconds[_SHOWN].append(time.perf_counter() - table.saved_at)
    except (OSError, EOFError) as error:
        print(repr(error), file=sys.stderr)
        tally.errors += 1
