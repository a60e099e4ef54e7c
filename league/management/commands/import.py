import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from league.cards.card_sets.importing import import_card_set
from league.cards.card_sets.reader import read_card_set
from league.journal.actions.entries import Stamp
from league.journal.actions.long_work import discarded
from league.management.base import AUTHOR, RingsideCommand, campaign_called, matching, number
from league.refusal import Refusal
from league.spreadsheets.columns import KINDS, read_choices
from league.spreadsheets.importing import import_file

# More than either importer accepts, so that each can say so, and less than an endless stream.
_MOST_READ = 1 << 26
_REPLACE_HINT = "With --replace, a night takes the place of the one with its date and players."


class Command(RingsideCommand):
    help = "Read cards, title histories, logs of matches or score sheets into a campaign."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN")
        parser.add_argument(
            "kind", metavar="KIND", choices=("cards", *KINDS, "sheet"), help="one of %(choices)s"
        )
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
            "--replace", action="store_true", help="put a night in place of the one with its date and players"
        )
        parser.add_argument(
            "--session",
            type=number,
            metavar="N",
            help="the night that a sheet replaces, if there are several",
        )
        parser.add_argument(
            "--later-reigns",
            choices=("keep", "drop"),
            help="what becomes of title changes that rested on the night that a sheet replaces (default: keep)",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would change, and change nothing"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        campaign, files = campaign_called(options["campaign"]), matching(options["files"])
        _check_options(options)
        columns = options["column"]
        options["choices"] = read_choices(columns, options["kind"]) if columns else None
        # A dry run imports and then takes it all back, so each file sees the ones before it.
        with discarded(campaign) if options["dry_run"] else nullcontext():
            for count, name in enumerate(files, start=1):
                try:
                    lines, warnings = _import(Stamp(campaign, AUTHOR), _read(name), options)
                except Refusal as refusal:
                    message = f"{name}: {refusal}"
                    if refusal.flag:
                        message += f" The option for that is {refusal.flag}."
                    if len(files) > 1:
                        message += f"\nStopped there, at file {count} of {len(files)}."
                    raise Refusal(message) from refusal
                for warning in warnings:
                    self.stderr.write(f"Warning: {name}: {warning}", style_func=self.style.WARNING)
                progress = f"[{count}/{len(files)}] " if len(files) > 1 else ""
                self.stdout.write(f"{progress}{name}: " + "\n  ".join(lines))
                self.stdout.flush()
        if options["dry_run"]:
            self.stdout.write("That was a dry run: nothing was changed.")


def _check_options(options: dict[str, Any]) -> None:
    kind = options["kind"]
    if options["title"] and kind != "titles":
        raise Refusal("--title goes only with a title history.")
    if options["column"] and kind not in KINDS:
        raise Refusal("--column goes only with a spreadsheet.")
    if options["replace"] and kind not in ("sheet", "matches"):
        raise Refusal("--replace goes only with a score sheet or a log of matches.")
    of_a_replacement = options["session"] is not None or options["later_reigns"]
    if of_a_replacement and not (options["replace"] and kind == "sheet"):
        raise Refusal("--session and --later-reigns go only with a score sheet and --replace.")


def _read(name: str) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            return file.read(_MOST_READ)
    except OSError as error:
        raise Refusal(f"This file cannot be read: {error.strerror}.") from None


def _import(stamp: Stamp, data: bytes, options: dict[str, Any]) -> tuple[list[str], list[str]]:
    """What to say, and the warnings."""
    if options["kind"] == "sheet":
        return _import_sheet(stamp, data, options)
    if options["kind"] == "cards":
        imported = import_card_set(stamp, read_card_set(data))
        return imported.tell(dry_run=options["dry_run"]), imported.warnings
    outcome = import_file(
        stamp,
        options["kind"],
        data,
        title=options["title"],
        choices=options["choices"],
        replace=options["replace"],
    )
    new_names = [f"New {plural}: {'; '.join(names)}" for plural, names in outcome.new_names.items()]
    # A log makes cards in passing, so a misspelt name would otherwise go unseen.
    details = [*outcome.lines, *new_names] if options["dry_run"] or options["kind"] == "matches" else []
    warnings = list(outcome.warnings)
    if outcome.replaceable:
        warnings.append(_REPLACE_HINT)
    return [outcome.tell(dry_run=options["dry_run"]), *details], warnings


def _import_sheet(stamp: Stamp, data: bytes, options: dict[str, Any]) -> tuple[list[str], list[str]]:
    from league.score_sheets.files import import_sheet
    from league.score_sheets.same_night import Replacing, changes_in_words, warnings_in_words

    wish = Replacing(options["session"], options["later_reigns"] or "keep") if options["replace"] else None
    imported = import_sheet(stamp, data, replacing=wish)
    lines, warnings = [imported.tell(dry_run=options["dry_run"])], imported.warnings
    if replaced := imported.replaced:
        return [*lines, *changes_in_words(replaced)], [*warnings, *warnings_in_words(replaced)]
    if imported.could_replace:
        return lines, [*warnings, _REPLACE_HINT]
    return lines, list(warnings)
