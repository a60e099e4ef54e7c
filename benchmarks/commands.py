"""Importing, publishing, backing up and restoring, each as the `ringside` command that a user would run."""

import os
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.folders import CAMPAIGN, environment, in_folder


def measure(folder: Path, scratch: Path) -> None:
    sheets, archive = scratch / "sheets", scratch / "backup.ringside"
    sheets.mkdir(parents=True)
    in_folder(folder, "benchmarks.campaigns", "sheets", str(sheets))
    for empty in ("imported", "restored"):
        _run(scratch / empty, "new", CAMPAIGN, "--starter")
    for name, where, arguments in (
        (
            "importing every score sheet",
            scratch / "imported",
            ["import", CAMPAIGN, "sheet", *sorted(sheets.iterdir())],
        ),
        ("publishing the record book", folder, ["publish", CAMPAIGN, scratch / "published"]),
        ("backing up", folder, ["backup", archive]),
        ("restoring", scratch / "restored", ["restore", archive]),
    ):
        seconds, cpu_seconds, megabytes = _run(where, *arguments)
        print(f"  {name:42}{seconds:7.1f} s {cpu_seconds:7.1f} s of CPU {megabytes:7.0f} MB", flush=True)


def _run(folder: Path, *arguments: object) -> tuple[float, float, float]:
    """Its time, its time on a processor, and its peak memory."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, env=environment(folder), stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"`ringside {arguments[0]}` failed.")
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
