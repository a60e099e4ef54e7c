"""WebKitGTK, driven by what is on the screen through plain WebDriver."""

import base64
import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.programs import need
from tests.real_server import free_port, is_open, wait_until

_FIND = """
const [text, within] = arguments;
const says = (element) => element?.textContent.trim().replace(/\\s+/g, " ").toLowerCase() === text.toLowerCase();
const isShown = (one) => one.getClientRects().length && !one.closest("details:not([open]) > :not(summary)");
const target = [...document.querySelectorAll(`${within} :is(a, button, label, summary)`)]
  .find((one) => isShown(one) && (says(one) || says(one.querySelector("b"))));
target?.scrollIntoView({ block: "center", behavior: "instant" });
return target && (target.querySelector("input") ?? target);
"""
# A page that is scrolling itself would move the target from under the pointer.
_AT_REST = """
const done = arguments[0];
let [last, frames] = [scrollY, 0];
(function look() {
  [last, frames] = [scrollY, scrollY === last ? frames + 1 : 0];
  if (frames > 5) done();
  else requestAnimationFrame(look);
})();
"""


@contextmanager
def webkit(folder):
    """Keeps the browser's own files in `folder`."""
    driver, xvfb = need("WebKitWebDriver", package="webkit2gtk-driver"), need("xvfb-run", package="xvfb")
    port = free_port()
    command = [xvfb, "--auto-servernum", driver, "--host=127.0.0.1", f"--port={port}"]
    own_files = dict.fromkeys(("HOME", "TMPDIR"), str(folder))
    with subprocess.Popen(command, env=os.environ | own_files, start_new_session=True) as running:
        try:
            wait_until(lambda: running.poll() is not None or is_open(port))
            yield WebKitPhone(port)
        finally:
            os.killpg(running.pid, signal.SIGTERM)


class WebKitPhone:
    def __init__(self, port):
        self._port, self._session = port, "/session"
        self._session += "/" + self._call("", {"capabilities": {}})["sessionId"]
        self._call("/window/rect", {"width": 390, "height": 800})

    def _call(self, path, arguments=None):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=90)) as link:
            body = None if arguments is None else json.dumps(arguments)
            link.request("POST" if body else "GET", self._session + path, body)
            response = link.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def run(self, script, *arguments):
        return self._call("/execute/sync", {"script": script, "args": arguments})

    def open(self, url):
        self._call("/url", {"url": url})

    def tap(self, text, *, within="body"):
        """The first visible thing to tap whose words are `text`, or that has `text` as its bold title."""
        self._call("/execute/async", {"script": _AT_REST, "args": []})
        target = self.run(_FIND, text, within)
        assert target, f"Nothing says {text!r}: {self.text()}"
        self._call(f"/element/{next(iter(target.values()))}/click", {})

    def text(self, within="body"):
        words = self.run("return document.querySelector(arguments[0])?.innerText ?? ''", within)
        return " ".join(words.lower().split())

    def sees(self, text, *, within="body"):
        try:
            wait_until(lambda: text.lower() in self.text(within))
        except AssertionError:
            raise AssertionError(f"{text!r} never showed in: {self.text()}") from None

    def snap(self, name):
        if folder := os.environ.get("RINGSIDE_SHOTS"):
            (Path(folder) / f"{name}.png").write_bytes(base64.b64decode(self._call("/screenshot")))
