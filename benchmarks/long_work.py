"""Imports and photos in one campaign, while a phone in another saves through the real server."""

import datetime
import json
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import chain, cycle, islice, pairwise
from pathlib import Path
from statistics import median
from typing import Any

import yaml
from PIL import Image
from pillow_heif import register_heif_opener

from benchmarks.folders import environment, in_folder
from benchmarks.server import Phone, cookie_header, peak_megabytes, serving

_BUSY = "Table 0"
_SAVE_EVERY = 0.2
_ROWS = 20_000
# Format, mode, megapixels, grain and options. All but the last two are near their kind's limit.
_PHOTOS: dict[str, tuple[str, str, int, int, dict[str, Any]]] = {
    "phone JPEG": ("JPEG", "RGB", 108, 3000, {"quality": 75}),
    "progressive JPEG": ("JPEG", "RGB", 80, 40, {"progressive": True}),
    "PNG with transparency": ("PNG", "RGBA", 60, 40, {"compress_level": 1}),
    "WebP": ("WEBP", "RGBA", 13, 40, {"lossless": True, "method": 0}),
    "phone HEIC": ("HEIF", "RGB", 50, 40, {"enc_params": {"preset": "ultrafast"}}),
    "a larger progressive JPEG": ("JPEG", "RGB", 108, 40, {"progressive": True}),
    "a larger PNG": ("PNG", "RGBA", 100, 40, {"compress_level": 1}),
}


def measure(scratch: Path) -> None:
    folder = scratch / "data"
    scratch.mkdir(parents=True)
    in_folder(scratch / "history", "benchmarks.campaigns", "history", "10")
    in_folder(scratch / "history", "benchmarks.campaigns", "sheets", str(scratch))
    nights = [yaml.safe_load(path.read_bytes()) for path in sorted(scratch.glob("*.yaml"))]
    busy, other = json.loads(in_folder(folder, "benchmarks.campaigns", "club", "2", capture=True))

    print(f"  {'':42}{'took':>9}{'slowest save':>15}")
    with serving(folder) as (_, port, _):
        for name, arguments in _imports(scratch, nights):
            _report(name, port, other, partial(_import, folder, arguments))
    for name, path in _largest_photos(scratch):
        # A server for each, so that its peak is this photo's.
        with serving(folder) as (pid, port, owner):
            address = f"/c/{busy['id']}/roster/wrestlers/{busy['results'][0]['winner']}/photo/"
            _report(name, port, other, partial(_upload, pid, port, owner, address, path))


def _imports(scratch: Path, nights: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    dates = (datetime.date(2020, 1, 1) + datetime.timedelta(days=day) for day in range(999))

    def sheet(tree: Any) -> Path:
        date = next(dates)
        path = scratch / f"{date}.json"
        path.write_text(json.dumps(tree | {"date": str(date)}))
        return path

    sixty = [sheet(night) for night in islice(cycle(nights), 60)]
    yield "a dry run of 60 sheets", ["sheet", *sixty, "--dry-run"]
    yield "60 sheets", ["sheet", *sixty]
    matches = cycle(step for step in chain(*nights[0]["rounds"]) if "match" in step)
    for steps in (500, 1000, 2000):
        # The 30 picks count as steps, and so does each round.
        rounds = [list(islice(matches, 9)) for _ in range((steps - 30) // 10)]
        yield f"one sheet of {steps:,} steps", ["sheet", sheet(nights[0] | {"rounds": rounds})]
    for version, what in enumerate(("new", "changed")):
        rows = (f"Jobber {row},Town {version},{200 + version} lb,Power\n" for row in range(_ROWS))
        path = scratch / f"{what}.csv"
        path.write_text("name,hometown,weight,skills\n" + "".join(rows))
        yield f"a spreadsheet of {_ROWS:,} {what} cards", ["wrestlers", path]
    rows = (f"Jobber {row},Town 2,6 ft,202 lb,Speed,Tough,Loud,Chair\n" for row in range(_ROWS))
    path = scratch / "all changed.csv"
    path.write_text("name,hometown,height,weight,skills,ability,persona,item\n" + "".join(rows))
    yield "the same with seven columns changed", ["wrestlers", path]


def _report(name: str, port: int, table: dict[str, Any], work: Callable[[], str]) -> None:
    with closing(Phone(port)) as phone, ThreadPoolExecutor(1) as pool:
        phone.get(f"/join/{table['invite']}/")
        phone.post(f"/join/{table['invite']}/", {"player": table["players"][0]})
        began, working, slowest = time.perf_counter(), pool.submit(work), 0.0
        while not working.done():
            result = table["results"][0] | {"token": secrets.token_urlsafe()}
            sent = time.perf_counter()
            phone.post(f"/c/{table['id']}/table/match/", result)
            slowest = max(slowest, time.perf_counter() - sent)
            time.sleep(_SAVE_EVERY)
    took = time.perf_counter() - began
    print(f"  {name:42}{took:7.1f} s{slowest:13.2f} s  {working.result()}", flush=True)


def _import(folder: Path, arguments: list[Any]) -> str:
    command = [sys.executable, "-m", "companion", "import", _BUSY, *arguments]
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment(folder), **pipes) as process:
        finished = [time.perf_counter() for line in process.stdout or () if line.startswith(b"[")]
    if process.returncode:
        sys.exit("`ringside import` failed.")
    each = [later - earlier for earlier, later in pairwise(finished)]
    return f"{median(each):.2f} s a night" if each else ""


def _upload(pid: int, port: int, owner: Phone, address: str, photo: Path) -> str:
    owner.get(address)
    headers = {
        "Content-Type": "multipart/form-data; boundary=part-of-a-form",
        "Cookie": cookie_header(owner.cookies),
        "X-CSRFToken": owner.cookies["ringside_csrf"].value,
    }
    start = b'--part-of-a-form\r\nContent-Disposition: form-data; name="photo"; filename="photo"\r\n\r\n'
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request(
            "POST", address, start + photo.read_bytes() + b"\r\n--part-of-a-form--\r\n", headers
        )
        status = connection.getresponse().status
    outcome = {302: "stored", 422: "refused"}.get(status, f"status {status}")
    return f"{peak_megabytes(pid):.0f} MB, {outcome}"


def _largest_photos(folder: Path) -> Iterator[tuple[str, Path]]:
    register_heif_opener()
    for kind, (format_, mode, megapixels, grain, options) in _PHOTOS.items():
        unit = int((megapixels * 1e6 / 12) ** 0.5) // 2 * 2
        noise = Image.effect_noise((grain, grain), 60).convert(mode)
        path = folder / kind
        noise.resize((4 * unit, 3 * unit)).save(path, format_, **options)
        yield f"{kind}, {megapixels} MP, {path.stat().st_size / 2**20:.0f} MB", path
