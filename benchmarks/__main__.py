"""Builds campaigns of several sizes, and prints Ringside's figures on each."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import club, commands, long_work, server
from benchmarks.folders import in_folder

PARTS = ("pages", "corrections", "commands", "server", "load", "long-work", "odds", "computer", "balance")
# These are measured on each size of campaign.
_BY_SIZE = {"pages", "corrections", "commands", "server"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--sessions", type=int, nargs="+", default=[10, 50, 500], metavar="N")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="build the campaigns here, or reuse those there"
    )
    parser.add_argument("--nights", type=int, default=500, metavar="N", help="how many `balance` plays")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="that of its first night")
    options = parser.parse_args()
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as scratch:
        root = options.keep or Path(scratch)
        sizes = options.sessions if _BY_SIZE.intersection(options.only) else []
        for sessions in sizes:
            folder = root / str(sessions)
            print(f"\n{sessions} sessions", flush=True)
            in_folder(folder, "benchmarks.campaigns", "history", str(sessions))
            if "pages" in options.only:
                in_folder(folder, "benchmarks.pages")
            if "corrections" in options.only:
                in_folder(folder, "benchmarks.corrections")
            if "commands" in options.only:
                commands.measure(folder, Path(scratch) / f"commands-{sessions}")
            if "server" in options.only:
                server.measure_start(folder)
        if "load" in options.only:
            print("\nA club night", flush=True)
            club.measure(root / "club", Path(scratch))
        if "long-work" in options.only:
            print("\nLong work, beside another campaign's saves", flush=True)
            long_work.measure(Path(scratch) / "long-work")
        if "odds" in options.only:
            print("\nOdds", flush=True)
            commands.measure_odds()
        if "computer" in options.only:
            print("\nThe computer player", flush=True)
            in_folder(Path(scratch) / "computer", "benchmarks.computer")
        if "balance" in options.only:
            print("\nThe starter set's balance", flush=True)
            in_folder(Path(scratch) / "balance", "benchmarks.balance", str(options.nights), str(options.seed))


main()
