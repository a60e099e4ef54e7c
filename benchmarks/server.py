"""The real server, on loopback: its start, its memory, and a club night of many tables. Needs Linux's /proc."""

import json
import re
import secrets
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode, urlsplit

from benchmarks.folders import environment, in_folder

TABLES, SECONDS, SAVE_EVERY = 20, 60, 5
# As league/static/scripts/live.js does.
POLL_EVERY = 0.55


class Phone:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self._cookies = SimpleCookie()

    def get(self, path: str) -> bytes:
        return self._send("GET", path, None)

    def post(self, path: str, fields: dict[str, Any]) -> bytes:
        return self._send(
            "POST", path, urlencode({"csrfmiddlewaretoken": self._cookies["ringside_csrf"].value, **fields})
        )

    def _send(self, method: str, path: str, body: str | None) -> bytes:
        headers = {
            "Cookie": "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self._cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "identity" if path.endswith("/revision/") else "gzip",
        }
        self._connection.request(method, path, body, headers)
        response = self._connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie") or ():
            self._cookies.load(cookie)
        content = response.read()
        if response.status >= 400:
            raise OSError(f"{method} {path} answered {response.status}")
        return content


@contextmanager
def _serving(folder: Path) -> Iterator[tuple[int, int, Phone]]:
    """The server's process id and port, and the owner's phone."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "companion", "serve", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=environment(folder), stdout=subprocess.PIPE, text=True) as process:
        try:
            link = next(line.strip() for line in process.stdout or () if "/sign-in/" in line)
            owner = Phone(port)
            owner.get(urlsplit(link).path)
            yield process.pid, port, owner
        finally:
            process.terminate()


def measure_start(folder: Path) -> None:
    began = time.perf_counter()
    with _serving(folder) as (pid, _, owner):
        owner.get("/c/1/table/")
        print(f"  {'server start to the first page':42}{time.perf_counter() - began:7.1f} s")
        for page in ("", "titles/1/", "cards/1/", "records/", "sessions/1/", "journal/") * 8:
            owner.get(f"/c/1/{page}")
        print(f"  {'server memory, after the record pages':42}{_megabytes(pid):7.0f} MB", flush=True)


def _megabytes(pid: int) -> float:
    """The process and its workers, with pages that they share counted once."""
    own = re.findall(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)[0]
    children = (
        child
        for task in Path(f"/proc/{pid}/task").iterdir()
        for child in (task / "children").read_text().split()
    )
    return int(own) / 1024 + sum(_megabytes(int(child)) for child in children)


def measure_load(folder: Path) -> None:
    tables = json.loads(in_folder(folder, "benchmarks.campaigns", "club", str(TABLES), capture=True))
    seconds: dict[str, list[float]] = defaultdict(list)
    with _serving(folder) as (_, port, _):
        seats = [(_seated(port, table, name), table, name) for table in tables for name in table["players"]]
        until = time.monotonic() + SECONDS
        with ThreadPoolExecutor(len(seats)) as pool:
            errors = sum(pool.map(lambda seat: _play(seat[0], seat[1], seat[2], until, seconds), seats))
    for name, times in seconds.items():
        slow = quantiles(times, n=20)[-1]
        print(
            f"  {f'{len(times)} {name}':42}{median(times) * 1000:7.1f} ms median{slow * 1000:7.1f} ms at 95%"
        )
    print(f"  {'errors':42}{errors:7}")


def _seated(port: int, table: dict[str, Any], name: str) -> Phone:
    phone = Phone(port)
    phone.get(f"/join/{table['invite']}/")
    phone.post(f"/join/{table['invite']}/", {"player": name})
    return phone


def _play(
    phone: Phone, table: dict[str, Any], name: str, until: float, seconds: dict[str, list[float]]
) -> int:
    """Polls, and fetches the table again when it changes. The first player is the scribe. Returns the errors."""
    luck, home, errors, seen = Random(f"{table['id']}{name}"), f"/c/{table['id']}", 0, None
    results = iter(table["results"] if name == table["players"][0] else ())
    next_save = time.monotonic() + luck.uniform(1, 1 + SAVE_EVERY)
    time.sleep(luck.uniform(0, POLL_EVERY))

    def timed(what: str, path: str, fields: dict[str, Any] | None = None) -> bytes:
        began = time.perf_counter()
        answer = phone.post(home + path, fields) if fields else phone.get(home + path)
        seconds[what].append(time.perf_counter() - began)
        return answer

    while time.monotonic() < until:
        try:
            if time.monotonic() > next_save and (result := next(results, None)):
                next_save += SAVE_EVERY
                timed(
                    "saves", "/table/match/", {**result, "token": secrets.token_urlsafe(), "based_on": seen}
                )
            revision = json.loads(timed("polls", "/revision/"))["revision"]
            if seen not in (None, revision):
                timed("table screens", "/table/?extra")
            seen = revision
        except OSError as error:
            print(error, file=sys.stderr)
            errors += 1
        time.sleep(POLL_EVERY)
    return errors
