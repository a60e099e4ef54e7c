"""Playing a log's new nights as score sheets, all as one line of the journal."""

from collections import defaultdict
from typing import Any

from league.actions.bring_in.sheets import gather_import
from league.actions.deeds import Stamp, check_stamp
from league.actions.storage.copies import discarded
from league.actions.storage.long_work import all_or_nothing
from league.exchange.match_logs.as_sheet import score_sheet
from league.exchange.match_logs.logged import LoggedNight
from league.exchange.match_logs.reading import doubts_about, players_of, read_nights
from league.exchange.match_logs.recognising import Recogniser
from league.exchange.sheets.files import play_session, replay_session
from league.exchange.sheets.parts import Reading, read_as
from league.exchange.sheets.same_night import changes_in_words, warnings_in_words
from league.exchange.sheets.session_shape import SessionSheet
from league.exchange.spreadsheets.outcome import NO_ROWS, Outcome
from league.exchange.spreadsheets.sheet import Sheet
from league.models import Entry, Session
from league.phrases import counted, listed
from league.records.cards.decks import DECKS


def import_log(stamp: Stamp, sheet: Sheet, *, dry_run: bool = False, replace: bool = False) -> Outcome:
    """With `replace`, a night that differs from the one recorded takes its place instead of being skipped."""
    campaign = stamp.campaign

    def work() -> Outcome:
        return _bring_in(stamp, sheet, replace)

    if dry_run:
        try:
            with discarded(campaign):
                outcome = work()
        finally:
            campaign.refresh_from_db()
        outcome.entry, outcome.summary = None, outcome.tell(dry_run=True)
        return outcome
    outcome = all_or_nothing(campaign, work, long=True)
    if outcome.entry:
        outcome.entry = Entry.objects.get(campaign=campaign, token=stamp.token)
    return outcome


def _bring_in(stamp: Stamp, sheet: Sheet, replacing: bool) -> Outcome:
    check_stamp(stamp)
    campaign, since = stamp.campaign, stamp.campaign.revision
    outcome = Outcome("Nothing was changed", warnings=list(sheet.warnings))
    if not (nights := read_nights(campaign, sheet, outcome.warnings)):
        return Outcome(NO_ROWS, warnings=outcome.warnings)
    records = Recogniser(campaign)
    documents = [score_sheet(night, records.identify) for night in nights]
    sheets = [read_as(SessionSheet, document) for document in documents]
    found = records.find(nights, [one.digest() for one in sheets], replacing=replacing)
    if same := [(nights[index], here.session) for index, here in sorted(found.items()) if here.same]:
        outcome.warnings.append(_already_here(same))
    added: list[LoggedNight] = []
    replaced: list[LoggedNight] = []
    remarks: list[str] = []
    for index, night in enumerate(nights):
        reading = Reading(documents[index])
        if (here := found.get(index)) is None:
            session = play_session(stamp.again(), sheets[index], reading).session
            outcome.lines.append(f"{session}, {_described(night)}")
            added.append(night)
            if twin := records.under_another_date(night, found.values()):
                outcome.warnings.append(_counts_twice(night, twin))
        elif here.same:
            continue
        elif replacing and here.session.ended:
            done = replay_session(stamp.again(), sheets[index], reading, here.session, "keep").replaced
            assert done
            outcome.lines += [f"{here.session} is replaced, {_described(night)}", *changes_in_words(done)]
            outcome.warnings += [f"{here.session}: {warning}" for warning in warnings_in_words(done)]
            replaced.append(night)
        else:
            outcome.warnings.append(_differs(night, here.session))
            outcome.replaceable += here.session.ended
        remarks += reading.warnings
    remarks += [doubt for night in (*added, *replaced) for doubt in doubts_about(night)]
    outcome.warnings += _said_once(remarks)
    if added or replaced:
        outcome.imported = _amount(added, replaced)
        outcome.summary = outcome.tell(dry_run=False)
        outcome.new_names = _new_names(stamp, since)
        outcome.entry = gather_import(stamp, since=since, summary=outcome.summary)
    return outcome


def _described(night: LoggedNight) -> str:
    return f"{night}: {counted(len(night.matches), 'match', 'matches')} between {listed(players_of(night))}"


def _amount(added: list[LoggedNight], replaced: list[LoggedNight]) -> str:
    matches = counted(sum(len(night.matches) for night in (*added, *replaced)), "match", "matches")
    instead = f", {len(replaced)} in place of {'one' if len(replaced) == 1 else 'those'} recorded"
    return f"{matches} on {counted(len(added) + len(replaced), 'night')}{instead * bool(replaced)}"


def _already_here(same: list[tuple[LoggedNight, Session]]) -> str:
    if len(same) > 3:
        return f"Skipped {len(same)} nights that are already here, from {same[0][0]} to {same[-1][0]}."
    nights = listed(f"{night} (session {session.number})" for night, session in same)
    return f"Skipped, as already here: {nights}."


def _differs(night: LoggedNight, session: Session) -> str:
    advice = "If the log is right, replace it." if session.ended else "It is still being played."
    here = f"it is already here as session {session.number}, which differs from the log"
    return f"Row {night.matches[0].row}: Skipped {night}: {here}. {advice}"


def _counts_twice(night: LoggedNight, twin: Session) -> str:
    return (
        f"Row {night.matches[0].row}: {night} has the same matches as session {twin.number}, of {twin.date}, and "
        "both count. If they are one night, void the wrong copy under its Corrections."
    )


def _said_once(warnings: list[str]) -> list[str]:
    """What is true of one night, such as that it has a fourth round, is often true of them all."""
    places = defaultdict(list)
    for warning in warnings:
        place, _, remark = warning.partition(": ")
        places[remark].append(place)
    return [f"{at[0]}{f' and {len(at) - 1} more' * (len(at) > 1)}: {remark}" for remark, at in places.items()]


def _new_names(stamp: Stamp, since: int) -> dict[str, list[str]]:
    names = {}
    for slug in ("players", "wrestlers", "events", "belts"):
        rows: Any = DECKS[slug].rows(stamp.campaign).filter(entry__revision__gt=since)
        if new := list(rows.values_list("name", flat=True)):
            names[slug] = new
    return names
