import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from league.actions.deeds import Stamp
from league.actions.storage.copies import discarded
from league.exchange.spreadsheets import KINDS, import_file
from league.exchange.spreadsheets.columns import read_choices
from league.management.base import RingsideCommand
from league.management.files import matching
from league.management.terminal import AUTHOR, campaign_called
from league.refusal import Refusal

# More than either importer accepts, so that each can say so, and less than an endless stream.
_MOST_READ = 1 << 26


class Command(RingsideCommand):
    help = "Read cards, title histories or score sheets into a campaign."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        parser.add_argument("kind", metavar="KIND", choices=(*KINDS, "sheet"), help="one of %(choices)s")
        parser.add_argument(
            "files", metavar="FILE", nargs="+", help="may be a pattern; - reads standard input"
        )
        parser.add_argument("--title", metavar="NAME", help="the belt that a title history is about")
        parser.add_argument(
            "--column",
            metavar="HEADING=FIELD",
            action="append",
            help="what a spreadsheet’s column holds; its number will do for HEADING, and “none” leaves it out",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would change, and change nothing"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        campaign, files = campaign_called(options["campaign"]), matching(options["files"])
        if options["title"] and options["kind"] != "titles":
            raise Refusal("--title goes only with a title history.")
        if options["column"] and options["kind"] not in KINDS:
            raise Refusal("--column goes only with a spreadsheet.")
        options["choices"] = read_choices(options["column"], options["kind"]) if options["column"] else None
        # A dry run really imports and then takes it all back, so that each file sees the ones before it.
        with discarded(campaign) if options["dry_run"] else nullcontext():
            for count, name in enumerate(files, start=1):
                try:
                    lines, warnings = _import(Stamp(campaign, AUTHOR), _read(name), options)
                except Refusal as refusal:
                    left = f"\nStopped there, at file {count} of {len(files)}." * (len(files) > 1)
                    raise Refusal(f"{name}: {refusal}{left}") from refusal
                for warning in warnings:
                    self.stderr.write(f"Warning: {name}: {warning}", style_func=self.style.WARNING)
                progress = f"[{count}/{len(files)}] " * (len(files) > 1)
                self.stdout.write(f"{progress}{name}: " + "\n  ".join(lines))
                self.stdout.flush()
        if options["dry_run"]:
            self.stdout.write("That was a dry run: nothing was changed.")


def _read(name: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return file.read(_MOST_READ)
    except OSError as error:
        raise Refusal(f"This file cannot be read: {error.strerror}.") from None


def _import(stamp: Stamp, data: bytes, options: dict[str, Any]) -> tuple[list[str], list[str]]:
    """What to say, and the warnings."""
    if options["kind"] == "sheet":
        from league.exchange.sheets.files import import_sheet

        imported = import_sheet(stamp, data)
        return [imported.tell(dry_run=options["dry_run"]) or "Nothing was changed."], imported.warnings
    outcome = import_file(stamp, options["kind"], data, title=options["title"], choices=options["choices"])
    new_names = [f"New {plural}: {'; '.join(names)}" for plural, names in outcome.new_names.items()]
    details = [*outcome.lines, *new_names] if options["dry_run"] else []
    return [outcome.tell(dry_run=options["dry_run"]), *details], outcome.warnings
