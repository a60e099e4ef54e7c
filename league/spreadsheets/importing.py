"""Importing a deck, a title history or a log of matches. docs/reference/spreadsheets.md describes the files."""

import dataclasses

from league.cards.queries.decks import DECKS
from league.corrections.past import changing_the_past
from league.journal.actions.entries import Stamp
from league.journal.actions.long_work import all_or_nothing, discarded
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

    def work() -> Outcome:
        if not sheet.rows:
            return Outcome(warnings=sheet.asked.warnings)
        if sheet.kind in DECKS:
            return import_deck(stamp, DECKS[sheet.kind], sheet, dry_run=dry_run)
        return _change_the_past(dataclasses.replace(stamp, previewed=None) if dry_run else stamp, sheet)

    if dry_run:
        # What a history or a log changes is found by importing it.
        with one_moment() if sheet.kind in DECKS else discarded(stamp.campaign):
            outcome = work()
        outcome.entry, outcome.is_dry_run = None, True
        return outcome
    # Even a short file is compared with the whole deck, which may be a long one.
    outcome = all_or_nothing(stamp.campaign, work, long=True)
    if outcome.entry:
        outcome.entry = Entry.objects.get(campaign=stamp.campaign, token=stamp.token)
    return outcome


def _change_the_past(stamp: Stamp, sheet: Sheet) -> Outcome:
    from league.spreadsheets.match_logs.importing import champions_today, import_log

    is_log = sheet.kind == "matches"
    with changing_the_past(stamp) as change:
        outcome = import_log(stamp, sheet, change) if is_log else import_titles(stamp, sheet)
        change.entry, change.confirmed = outcome.entry, outcome.already_played
    if is_log and outcome.entry:
        outcome.champions = champions_today(stamp.campaign)
    # A history that only adds reigns has listed them itself.
    if change.account and (is_log or change.account.reaches_later or change.account.takes_away):
        outcome.account = change.account
    return outcome
