"""Importing, publishing, backing up and restoring, each as a user runs it; and the odds."""

import os
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.folders import CAMPAIGN, environment, in_folder
from league.rules.effects.reading import stored_effects
from league.rules.match.forecast import Forecast
from league.rules.match.known import HouseRules, Known, Setting, Source, Wrestler


def measure(folder: Path, scratch: Path) -> None:
    sheets, archive = scratch / "sheets", scratch / "backup.ringside"
    sheets.mkdir(parents=True)
    in_folder(folder, "benchmarks.campaigns", "sheets", str(sheets))
    imported, restored = scratch / "imported", scratch / "restored"
    for empty in (imported, restored):
        _run(empty, "new", CAMPAIGN, "--starter")
    every_sheet = sorted(sheets.iterdir())
    _report("importing every score sheet", imported, "import", CAMPAIGN, "sheet", *every_sheet)
    _report("publishing the record book", folder, "publish", CAMPAIGN, scratch / "published")
    _report("backing up", folder, "backup", archive)
    _report("restoring", restored, "restore", archive)


def measure_odds() -> None:
    """For a great many dice, as the assistant and `ringside odds` work them out."""
    # With no effect that sways the result, there is a quicker way.
    red = Wrestler("Red", 1, sources=(Source("card", "Card", stored_effects(["you win ties"])),))
    setting = Setting(red, Wrestler("Blue", 2), rules=HouseRules(die_sides=20))
    began = time.perf_counter()
    Forecast(Known(setting)).chances(40, 40)
    print(f"  {'40 twenty-sided dice on each side':42}{time.perf_counter() - began:7.2f} s")


def _report(name: str, folder: Path, *arguments: object) -> None:
    seconds, cpu_seconds, megabytes = _run(folder, *arguments)
    figures = f"{seconds:7.1f} s {cpu_seconds:7.1f} s of CPU {megabytes:7.0f} MB"
    print(f"  {name:42}{figures}", flush=True)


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
