"""The real server, on loopback: its start and its memory. Needs Linux's /proc."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from benchmarks.folders import environment


class Phone:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.cookies = SimpleCookie()

    def close(self) -> None:
        self._connection.close()

    def get(self, path: str) -> bytes:
        return self._send("GET", path, None)

    def post(self, path: str, fields: dict[str, Any]) -> bytes:
        csrf = {"csrfmiddlewaretoken": self.cookies["ringside_csrf"].value}
        return self._send("POST", path, urlencode(csrf | fields))

    def _send(self, method: str, path: str, body: str | None) -> bytes:
        headers = {
            "Cookie": cookie_header(self.cookies),
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "gzip",
        }
        self._connection.request(method, path, body, headers)
        response = self._connection.getresponse()
        for cookie in response.headers.get_all("Set-Cookie") or ():
            self.cookies.load(cookie)
        content = response.read()
        if response.status >= 400:
            raise OSError(f"{method} {path} answered {response.status}")
        return content


def cookie_header(cookies: SimpleCookie) -> str:
    return "; ".join(f"{name}={cookie.coded_value}" for name, cookie in cookies.items())


@contextmanager
def serving(folder: Path, *options: str) -> Iterator[tuple[int, int, Phone]]:
    """The server's process id and port, and the owner's phone."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "companion", "serve", "--no-browser", "--port", str(port), *options]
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
    with serving(folder) as (pid, _, owner):
        owner.get("/c/1/table/")
        print(f"  {'server start to the first page':42}{time.perf_counter() - began:7.1f} s")
        for page in ("", "titles/1/", "cards/1/", "records/", "sessions/1/", "journal/") * 8:
            owner.get(f"/c/1/{page}")
        print(f"  {'server memory, after the record pages':42}{megabytes(pid):7.0f} MB", flush=True)


def megabytes(pid: int) -> float:
    """The process and its workers, with pages that they share counted once."""
    return sum(_kilobytes(one, "smaps_rollup", "Pss") for one in _family(pid)) / 1024


def peak_megabytes(pid: int) -> float:
    """The most that the process, or any one of its workers, has held."""
    return max(_kilobytes(one, "status", "VmHWM") for one in _family(pid)) / 1024


def cpu_seconds(pid: int) -> float:
    """That the process and its workers have used, in their own code and in the kernel."""
    ticks = 0
    for one in _family(pid):
        after_the_name = Path(f"/proc/{one}/stat").read_text().rpartition(")")[2].split()
        ticks += int(after_the_name[11]) + int(after_the_name[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def _kilobytes(pid: int, file: str, figure: str) -> int:
    report = Path(f"/proc/{pid}/{file}").read_text()
    return int(re.findall(rf"^{figure}:\s+(\d+)", report, re.MULTILINE)[0])


def _family(pid: int) -> list[int]:
    family = [pid]
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        family += map(int, children.read_text().split())
    return family
