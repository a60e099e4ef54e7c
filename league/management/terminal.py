"""What the record-keeping commands share: finding what their arguments name, and printing rows."""

from argparse import ArgumentTypeError

from django.core.management.base import OutputWrapper

from league.exchange.csv_text import csv_text
from league.exchange.reports import Report
from league.management.files import write_output
from league.models import Campaign, Session
from league.names import name_key, storable
from league.records.order import NameOrder
from league.refusal import Refusal

AUTHOR = "Command line"


def number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def campaign_called(name: str) -> Campaign:
    if campaign := Campaign.objects.filter(key=name_key(name)).first():
        return campaign
    others = ", ".join(Campaign.objects.order_by(NameOrder()).values_list("name", flat=True))
    hint = f"There are: {others}." if others else "Make one with “ringside new”."
    raise Refusal(f"There is no campaign called “{storable(name)}”. {hint}")


def session_numbered(campaign: Campaign, wanted: int) -> Session:
    sessions = Session.live.filter(campaign=campaign).order_by("number")
    if session := sessions.filter(number=wanted).first():
        return session
    last = sessions.last()
    raise Refusal(f"{campaign} has no session {wanted}." + (f" Its last is {last.number}." if last else ""))


def show(out: OutputWrapper, report: Report, format_: str, *, output: str = "-") -> None:
    if format_ == "table":
        text = _table(report, to_file=output != "-")
    else:
        text = report.json() if format_ == "json" else csv_text([report.columns, *report.rows])
    write_output(text, output, out)


def _table(report: Report, *, to_file: bool) -> str:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, column in enumerate(report.columns):
        words = all(not isinstance(row[index], int) for row in report.rows)
        table.add_column(column, justify="left" if words else "right", overflow="fold")
    for row in report.rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = Console(force_terminal=False if to_file else None)
    if not console.is_terminal:
        # One line a row, for whatever reads the pipe.
        console.width = 10_000
    with console.capture() as captured:
        console.print(table)
    return captured.get()
