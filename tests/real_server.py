"""`ringside serve` as its own process, on a free loopback port, with its own data folder."""

import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
_PATIENCE = 90
_SET_UP = (
    "import django; django.setup(); from companion.database import bring_up_to_date; bring_up_to_date(); "
    "from league.models import *; from tests.cast import Group\n"
)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


class Stream:
    """An open page's stream of revisions. Pass `link` to go through a proxy."""

    def __init__(self, server, headers, *, campaign=1, link=None):
        self._link = link or HTTPConnection("127.0.0.1", server.port, timeout=_PATIENCE)
        self._link.request(
            "GET", f"/c/{campaign}/revision/", headers={"Accept": "text/event-stream", **headers}
        )
        self.response = self._link.getresponse()
        self._last = None

    def next_revision(self):
        """Skips repeats, up to a point. None once the server has ended the stream."""
        events = (line for line in self.response if line.startswith(b"data:"))
        for _, event in zip(range(6), events, strict=False):
            if (revision := json.loads(event[5:])["revision"]) != self._last:
                self._last = revision
                return revision
        assert self.response.isclosed(), "The stream only repeats itself."
        return None

    def close(self):
        self._link.close()


class RealServer:
    """Uses SQLite unless `environment` is given a DATABASE_URL. Change `environment` before `start`."""

    def __init__(self, folder):
        self.data, self.log = folder / "data", folder / "server.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {
            k: v
            for k, v in os.environ.items()
            if not k.startswith(("RINGSIDE_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE"))
        }
        self.environment = inherited | {
            "RINGSIDE_DATA": str(self.data),
            "DJANGO_SETTINGS_MODULE": "companion.settings",
            "PYTHONPATH": str(ROOT),
        }
        self.process = None
        self.program = ["-m", "companion"]
        self.options = ()
        self.owner_link = None

    def start(self, *options):
        """Returns once the server has printed the owner's link."""
        self.options = options
        command = [sys.executable, *self.program, "serve", "--no-browser", "--port", str(self.port)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *options], env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        deadline = time.monotonic() + _PATIENCE
        while not (link := re.search(r"(/sign-in/[\w-]+/)\n", self.output())):
            assert self.process.poll() is None, self.output()
            assert time.monotonic() < deadline, self.output()
            time.sleep(0.02)
        self.owner_link = self.url + link[1]
        return self

    def kill(self):
        """As a power cut would: the whole process group, with no chance to tidy up."""
        if self.process is None:
            return
        if os.name == "nt":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], capture_output=True)
        elif self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.process = None
        wait_until(lambda: not self.is_listening())

    def restart(self):
        self.kill()
        return self.start(*self.options)

    def workers(self):
        """Their process ids. Needs Linux."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        found = []
        for pid in (pid for children in lists for pid in children.read_text().split()):
            # From Python 3.14, multiprocessing keeps a child of its own beside them.
            with suppress(OSError):
                if b"resource_tracker" not in Path(f"/proc/{pid}/cmdline").read_bytes():
                    found.append(int(pid))
        return found

    def is_listening(self):
        return is_open(self.port)

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def command(self, *arguments):
        """Runs `ringside ARGUMENTS` on the server's data, whether or not it is serving."""
        return self.run("-m", "companion", *arguments)

    def python(self, code):
        """Runs code on the server's data, with the models and `Group` imported. Returns what it printed."""
        if not self.data.exists() and "DATABASE_URL" not in self.environment:
            self.data.mkdir()
            (self.data / "ringside.sqlite3").write_bytes(_empty_database())
        finished = self.run("-c", _SET_UP + code)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout.strip()

    def owner(self):
        caller = Caller(self.url)
        caller.get(self.owner_link.removeprefix(self.url))
        return caller

    def run(self, *arguments):
        return subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )


@cache
def _empty_database():
    """Migrating takes three times as long as the rest of a start, so it is done once."""
    with tempfile.TemporaryDirectory() as folder:
        maker = RealServer(Path(folder))
        assert maker.command("verify").returncode == 0
        with closing(sqlite3.connect(maker.data / "ringside.sqlite3")) as database:
            return database.serialize()


class Caller:
    """Plain HTTP with cookies. Follows redirects, and returns (status, text) whatever the status."""

    def __init__(self, url):
        self.url = url
        self.cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    @property
    def cookie_header(self):
        return {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)}

    def get(self, path, headers=None):
        return self._send(Request(self.url + path, headers=headers or {}))

    def head(self, path, headers):
        """The headers of the first answer. Sends no cookie of its own, and follows no redirect."""
        with closing(HTTPConnection(self.url.removeprefix("http://"), timeout=_PATIENCE)) as connection:
            connection.request("HEAD", path, headers=headers)
            return connection.getresponse().headers

    def post(self, path, fields):
        """Get a page with a form first, for its CSRF cookie."""
        csrf = next(cookie.value for cookie in self.cookies if cookie.name == "ringside_csrf")
        body = urlencode({"csrfmiddlewaretoken": csrf, **fields}, doseq=True).encode()
        return self._send(Request(self.url + path, body))

    def _send(self, request):
        try:
            with self._opener.open(request, timeout=_PATIENCE) as response:
                return response.status, response.read().decode(errors="replace")
        except HTTPError as error:
            with error:
                return error.code, error.read().decode()
