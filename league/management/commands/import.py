import re
import shlex
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

from league.cards.card_sets.importing import import_card_set
from league.cards.card_sets.reader import read_card_set
from league.decoding import accented_names, decode, is_unicode
from league.journal.actions.entries import Stamp
from league.journal.actions.long_work import discarded
from league.management.base import AUTHOR, RingsideCommand, campaign_called, matching, number, read_input
from league.refusal import Refusal
from league.spreadsheets.columns import KINDS, column_called
from league.spreadsheets.importing import import_file
from league.spreadsheets.layout import is_workbook
from league.spreadsheets.questions import TOPICS, Option, Unanswered

_MOST_ASKED = 20
_REPLACE_HINT = "With --replace, a night takes the place of the one with its date and players."
_WHICH_NIGHT = (
    "Most of the matches are the same too, so nothing was saved. Give --replace if "
    "this is a corrected copy, or --answer night=new if it is another night."
)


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
            "--cell", metavar="ROW:FIELD=VALUE", action="append", help="put one cell of a spreadsheet right"
        )
        parser.add_argument(
            "--answer", metavar="QUESTION=ANSWER", action="append", help="as a refusal spells it out"
        )
        parser.add_argument("--encoding", metavar="NAME", default="", help="such as mac_roman or cp1250")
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
            choices=("follow", "keep", "drop"),
            metavar="follow|keep",
            help="whether later belts follow an earlier night or history (default: follow)",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would change, and change nothing"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        campaign, files = campaign_called(options["campaign"]), matching(options["files"])
        _check_options(options)
        options["answers"] = _answers(options, several_files=len(files) > 1)
        # A dry run imports and then takes it all back, so each file sees the ones before it.
        with discarded(campaign) if options["dry_run"] else nullcontext():
            for count, name in enumerate(files, start=1):
                try:
                    data = read_input(name)
                    stamp = Stamp(campaign, AUTHOR, keeps_later=options["later_reigns"] == "keep")
                    lines, warnings = _import(stamp, data, options)
                except Refusal as refusal:
                    message = f"{name}: {_with_flags(refusal)}"
                    if len(files) > 1:
                        message += f"\nStopped there, at file {count} of {len(files)}."
                    raise Refusal(message) from refusal
                for warning in [*_about_encoding(data, options["encoding"]), *warnings]:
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
    for flag in ("column", "cell", "answer"):
        if options[flag] and kind not in KINDS and (kind, options[flag]) != ("sheet", ["night=new"]):
            raise Refusal(f"--{flag} goes only with a spreadsheet.")
    if options["replace"] and kind not in ("sheet", "matches"):
        raise Refusal("--replace goes only with a score sheet or a log of matches.")
    if options["session"] is not None and not (options["replace"] and kind == "sheet"):
        raise Refusal("--session goes only with a score sheet and --replace.")


def _answers(options: dict[str, Any], *, several_files: bool) -> dict[str, str]:
    answers = {"encoding": options["encoding"]}
    for typed in options["column"] or ():
        heading, _, field = typed.rpartition("=")
        if not heading.strip():
            raise Refusal(f"“{typed}” does not name a column. Write HEADING=FIELD, such as Who=name.")
        answers[f"column:{heading.strip()}"] = column_called(field.strip(), options["kind"])
    for typed in options["cell"] or ():
        if not (cell := re.fullmatch(r"(\d+):([^=]+)=(.*)", typed, re.DOTALL)):
            raise Refusal(f"“{typed}” does not name a cell. Write ROW:FIELD=VALUE, such as 4:date=1991.")
        answers[f"cell:{cell[1]}:{column_called(cell[2], options['kind'])}"] = cell[3]
    for typed in options["answer"] or ():
        key, _, answer = typed.lower().partition("=")
        if not answer:
            raise Refusal(f"“{typed}” is no answer. Write QUESTION=ANSWER, such as dates=day-first.")
        if key.partition("-")[0] not in TOPICS:
            raise Refusal(f"There is no question called “{key}”. Run it without that answer to see them.")
        answers[key] = answer
    if several_files and any(re.match(r"cell:|\w+-\d", key) for key in answers):
        raise Refusal("An answer about a row goes with one file. Import that file by itself.")
    return answers


def _with_flags(refusal: Refusal) -> str:
    """The refusal, and what to type to get past it."""
    if not isinstance(refusal, Unanswered):
        return f"{refusal} The option for that is {refusal.flag}." if refusal.flag else str(refusal)
    lines = []
    for question in refusal.questions[:_MOST_ASKED]:
        lines.append(question.text)
        lines += [f"  {_flag(option)}  ({option.label})" for option in question.options]
        if question.typed:
            lines.append(f"  {_flag(question.typed._replace(value='VALUE'))}  (Type it)")
    if more := refusal.questions[_MOST_ASKED:]:
        lines.append(f"And {len(more)} more. A question without its row number answers all such questions.")
    if any(option.key in ("header", "kind") for option in refusal.questions[0].options):
        lines.append("  --column HEADING=FIELD  (Say what a column holds)")
    return "\n".join([*lines, "Nothing was saved. Run it again with an answer to each question."])


def _flag(option: Option) -> str:
    name, _, place = option.key.partition(":")
    if name == "title":
        return f"--title {shlex.quote(option.value)}"
    return f"--{name} {place}={option.value}" if place else f"--answer {name}={option.value}"


def _about_encoding(data: bytes, encoding: str) -> list[str]:
    if encoding or is_workbook(data) or is_unicode(data):
        return []
    names = "; ".join(accented_names(decode(data)))
    return [
        f"This is not Unicode, so it was read as Windows-1252: {names}. If those "
        "are wrong, undo the import and give --encoding, such as mac_roman, cp850 or cp1250."
    ]


def _import(stamp: Stamp, data: bytes, options: dict[str, Any]) -> tuple[list[str], list[str]]:
    """What to say, and the warnings."""
    if options["encoding"] and options["kind"] not in KINDS:
        data = decode(data, options["encoding"]).encode("utf-8-sig")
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
        answers=options["answers"],
        replace=options["replace"],
    )
    new_names = [f"New {plural}: {'; '.join(names)}" for plural, names in outcome.new_names.items()]
    # A log makes cards in passing, so a misspelt name would otherwise go unseen.
    details = [*outcome.lines, *new_names] if options["dry_run"] or options["kind"] == "matches" else []
    if outcome.account:
        details += outcome.account.lines()
    outcome.is_dry_run = options["dry_run"]
    return [outcome.summary, *details, *outcome.champions], outcome.warnings


def _import_sheet(stamp: Stamp, data: bytes, options: dict[str, Any]) -> tuple[list[str], list[str]]:
    from league.score_sheets.files import import_sheet
    from league.score_sheets.same_night import Replacing, SameNight

    wish = Replacing(options["session"]) if options["replace"] else None
    try:
        imported = import_sheet(stamp, data, replacing=wish, ask=not options["answer"])
    except SameNight as same:
        if same.seems_a_copy:
            raise Refusal(f"{same} {_WHICH_NIGHT}") from None
        imported = import_sheet(stamp, data)
    lines, warnings = [imported.tell(dry_run=options["dry_run"])], imported.warnings
    if imported.account:
        lines += imported.account.lines()
    if imported.could_replace:
        return lines, [*warnings, _REPLACE_HINT]
    return lines, list(warnings)
