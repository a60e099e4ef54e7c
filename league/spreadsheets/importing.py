"""Importing a deck, a title history or a log of matches. docs/spreadsheets.md describes the files."""

from league.cards.queries.decks import DECKS
from league.journal.actions.entries import Stamp
from league.journal.actions.long_work import all_or_nothing
from league.journal.queries.schema import one_moment
from league.models import Entry
from league.spreadsheets.cards import import_deck
from league.spreadsheets.newcomers import Outcome
from league.spreadsheets.questions import Answers
from league.spreadsheets.sheet import Sheet, read_sheet
from league.spreadsheets.titles.histories import import_titles


def import_file(
    stamp: Stamp,
    kind: str,
    data: bytes,
    *,
    title: str | None = None,
    answers: Answers | None = None,
    dry_run: bool = False,
    replace: bool = False,
) -> Outcome:
    """Reads the file and imports its rows. `title` and `replace` are two common answers."""
    given = {"title": title or "", "night": "replace" if replace else "", **(answers or {})}
    return import_rows(stamp, read_sheet(data, kind, given), dry_run=dry_run)


def import_rows(stamp: Stamp, sheet: Sheet, *, dry_run: bool) -> Outcome:
    """One undoable journal entry, or none if nothing changes. Raises Unanswered in place of a guess."""
    sheet.asked.settle()
    if sheet.kind == "matches":
        from league.spreadsheets.match_logs.importing import import_log

        return import_log(stamp, sheet, dry_run=dry_run)

    def work() -> Outcome:
        if sheet.kind == "titles":
            return import_titles(stamp, sheet, dry_run=dry_run)
        return import_deck(stamp, DECKS[sheet.kind], sheet, dry_run=dry_run)

    if dry_run:
        with one_moment():
            return work()
    # Even a short file is compared with the whole deck, which may be a long one.
    outcome = all_or_nothing(stamp.campaign, work, long=True)
    if outcome.entry:
        outcome.entry = Entry.objects.get(campaign=stamp.campaign, token=stamp.token)
    return outcome
