"""Importing a deck, a title history or a log of matches. docs/spreadsheets.md describes the files."""

from league.cards.queries.decks import DECKS
from league.journal.actions.entries import Stamp
from league.journal.actions.long_work import all_or_nothing
from league.journal.queries.schema import one_moment
from league.models import Entry
from league.refusal import Refusal
from league.spreadsheets.cards import import_deck
from league.spreadsheets.columns import Choices, check_kind
from league.spreadsheets.newcomers import Outcome
from league.spreadsheets.sheet import read_sheet
from league.spreadsheets.titles.histories import import_titles


def import_file(
    stamp: Stamp,
    kind: str,
    data: bytes,
    *,
    title: str | None = None,
    dry_run: bool = False,
    choices: Choices | None = None,
    replace: bool = False,
) -> Outcome:
    """One undoable journal entry, or none if the file changes nothing. `title` names a history's belt.

    `replace` is for a log of matches, whose nights then take the place of recorded ones that differ.
    """
    check_kind(kind)
    if title and kind != "titles":
        raise Refusal(f"A title is named only for a title history, not for {kind}.")
    sheet = read_sheet(data, kind, choices=choices)
    if kind == "matches":
        from league.spreadsheets.match_logs.importing import import_log

        return import_log(stamp, sheet, dry_run=dry_run, replace=replace)

    def work() -> Outcome:
        if kind == "titles":
            return import_titles(stamp, sheet, title=title or "", dry_run=dry_run)
        return import_deck(stamp, DECKS[kind], sheet, dry_run=dry_run)

    if dry_run:
        with one_moment():
            return work()
    # Even a short file is compared with the whole deck, which may be a long one.
    outcome = all_or_nothing(stamp.campaign, work, long=True)
    if outcome.entry:
        outcome.entry = Entry.objects.get(campaign=stamp.campaign, token=stamp.token)
    return outcome
