"""What every command shares: finding the campaign, naming and writing files, and printing.

PowerShell expands no patterns and re-encodes what `>` redirects, so commands expand
patterns and write files themselves.
"""

import glob
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, OutputWrapper

from league.backups import snapshots
from league.journal.queries.order import NameOrder
from league.models import Campaign, Session
from league.names import counting_order, name_key, storable
from league.refusal import Refusal
from league.spreadsheets.csv_text import FOR_EXCEL, csv_text
from league.spreadsheets.reports import Report

AUTHOR = "Command line"
# More than any importer accepts, so that each can say so, and less than an endless stream.
_MOST_READ = 1 << 26


class RingsideCommand(BaseCommand):
    """A subcommand of `ringside`. A refusal is one line on standard error, and status 1."""

    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--traceback",
        "--verbosity",
        "--version",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with snapshots.taken_at_the_end():
                return super().execute(*args, **options)
        except Refusal as refusal:
            self.stderr.write(str(refusal))
            raise SystemExit(1) from refusal


def number(text: str) -> int:
    """An argparse type for a whole number."""
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def records_location() -> str:
    """Where the records are kept, for a message."""
    if os.environ.get("DATABASE_URL"):
        return "the database at DATABASE_URL"
    return str(settings.RINGSIDE_DATA)


def campaign_called(name: str) -> Campaign:
    if campaign := Campaign.objects.filter(key=name_key(name)).first():
        return campaign
    others = ", ".join(Campaign.real.order_by(NameOrder()).values_list("name", flat=True))
    hint = f"There are: {others}." if others else "Make one with “ringside new”."
    raise Refusal(f"There is no campaign called “{storable(name)}”. {hint}")


def session_numbered(campaign: Campaign, wanted: int) -> Session:
    sessions = Session.live.filter(campaign=campaign).order_by("number")
    if session := sessions.filter(number=wanted).first():
        return session
    last = sessions.last()
    hint = f" Its last is {last.number}." if last else ""
    raise Refusal(f"{campaign} has no session {wanted}.{hint}")


def matching(names: list[str]) -> list[str]:
    """The names, with each pattern replaced by its files. A real file's name is no pattern."""
    found = []
    for name in names:
        if os.path.lexists(name) or set(name).isdisjoint("*?["):
            found.append(name)
        else:
            found += _files_like(name)
    return found


def _files_like(pattern: str) -> list[str]:
    folder, name = os.path.split(os.path.expanduser(pattern))  # noqa: PTH111
    if Path(folder).is_dir():
        folder = glob.escape(folder)
    # Path.glob takes no absolute pattern, and would match hidden files, which a shell does not.
    matches = glob.glob(os.path.join(folder, name))  # noqa: PTH118, PTH207
    if files := [match for match in matches if not Path(match).is_dir()]:
        return sorted(files, key=counting_order)
    raise Refusal(f"No file matches {pattern}.")


def read_input(name: str) -> bytes:
    """The file of that name, or with `-` standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return file.read(_MOST_READ)
    except OSError as error:
        raise Refusal(f"This file cannot be read: {error.strerror}.") from None


def add_output_option(parser: ArgumentParser) -> None:
    parser.add_argument("--output", metavar="FILE", default="-", help="write this file, in UTF-8")


def write_output(text: str, name: str, stdout: OutputWrapper, *, is_csv: bool = False) -> None:
    """To the file of that name, or with `-` to standard output."""
    if name == "-":
        stdout.write(text, ending="")
        return
    try:
        path_to_write(name).write_bytes(text.encode(FOR_EXCEL if is_csv else "utf-8"))
    except OSError as error:
        raise Refusal(f"Ringside cannot write {name}: {error.strerror}.") from error


def path_to_write(name: str) -> Path:
    """Refuses the name of one of Ringside's own files."""
    # Path's own methods raise RuntimeError for an unknown ~user and for a link that leads to itself.
    path = Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111
    if path.parent == settings.RINGSIDE_DATA and path.name.startswith(("ringside.sqlite3", "secret-key")):
        raise Refusal(f"{name} is one of Ringside’s own files. Choose another name.")
    return path


def show(out: OutputWrapper, report: Report, format_: str, *, output: str = "-") -> None:
    """Writes a report as a table, as JSON or as CSV."""
    if format_ == "table":
        text = _table(report, to_file=output != "-")
    elif format_ == "json":
        text = report.json()
    else:
        text = csv_text([report.columns, *report.rows])
    write_output(text, output, out, is_csv=format_ == "csv")


def _table(report: Report, *, to_file: bool) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, column in enumerate(report.columns):
        has_figures = any(isinstance(row[index], int) for row in report.rows)
        table.add_column(column, justify="right" if has_figures else "left", overflow="fold")
    for row in report.rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = Console(force_terminal=False if to_file else None)
    if not console.is_terminal:
        # One line a row, for whatever reads the pipe.
        console.width = 10_000
    with console.capture() as captured:
        console.print(table)
    return captured.get()
