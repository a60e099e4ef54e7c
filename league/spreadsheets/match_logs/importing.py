"""Playing a log's new nights as score sheets, all as one line of the journal."""

from collections import defaultdict
from typing import Any

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import DECKS
from league.corrections.past import Change
from league.journal.actions.entries import Stamp
from league.models import Campaign, Session
from league.phrases import counted, listed
from league.score_sheets.actions import gather_import
from league.score_sheets.files import play_session, replay_session
from league.score_sheets.parts import read_as
from league.score_sheets.reading import Reading
from league.score_sheets.session_shape import SessionSheet
from league.spreadsheets.match_logs.as_sheets import added_to, score_sheet
from league.spreadsheets.match_logs.names import with_settled_names
from league.spreadsheets.match_logs.reader import LoggedNight, players_of, read_nights
from league.spreadsheets.match_logs.recorded import Found, Recogniser
from league.spreadsheets.match_logs.rows import NAMED
from league.spreadsheets.newcomers import Outcome, champion_line
from league.spreadsheets.questions import Asker
from league.spreadsheets.sheet import Sheet
from league.titles.queries.champions import load_belts


def import_log(stamp: Stamp, sheet: Sheet, change: Change) -> Outcome:
    campaign, since, asker = stamp.campaign, stamp.campaign.revision, sheet.asker()
    if not (written := read_nights(campaign, sheet.rows, asker)):
        return Outcome(warnings=asker.warnings)
    outcome = Outcome("Nothing was changed", warnings=asker.warnings)
    nights, records = with_settled_names(campaign, written, asker), Recogniser(campaign)
    digests = [_digests(*spellings, records) for spellings in zip(written, nights, strict=True)]
    found = records.find(nights, digests, replacing=asker.answers.get("night") == "replace")
    if same := [(nights[index], here.session) for index, here in sorted(found.items()) if here.same]:
        outcome.warnings.append(_already_here(same))
    plans = [_plan(night, found.get(index), found, records, asker) for index, night in enumerate(nights)]
    asker.settle()
    added: list[LoggedNight] = []
    replaced: list[LoggedNight] = []
    remarks: list[str] = []
    for index, (night, plan) in enumerate(zip(nights, plans, strict=True)):
        if plan == "skip":
            continue
        if plan == "add":
            night = LoggedNight(night.date, night.label, records.to_add(night, found[index].session))
            reading = Reading(added_to(found[index].session, night, records))
        else:
            reading = Reading(score_sheet(night, records.identify))
        played = read_as(SessionSheet, reading.document)
        if plan == "new":
            session = play_session(stamp.again(), played, reading).session
            outcome.lines.append(f"{session}, {_described(night)}")
        else:
            session = found[index].session
            replay_session(stamp.again(), played, reading, session, change)
            what = "is added to" if plan == "add" else "is replaced"
            outcome.lines.append(f"{session} {what}, {_described(night)}")
        (replaced if plan == "replace" else added).append(night)
        remarks += [*reading.warnings, *_unpaid(night)]
    outcome.warnings += _said_once(remarks)
    if added or replaced:
        outcome.imported = _amount(added, replaced)
        outcome.new_names = _new_names(stamp, since)
        outcome.entry = gather_import(stamp, since=since, summary=outcome.summary)
    return outcome


def champions_today(campaign: Campaign) -> list[str]:
    belts = load_belts(campaign, load_catalogue(campaign, stickers=False))
    return [champion_line(belt.name, belt.holder.name) for belt in belts if belt.holder]


def _digests(written: LoggedNight, settled: LoggedNight, records: Recogniser) -> set[str]:
    """A night may have come in before one of its players was renamed."""
    spellings = [settled] if written == settled else [settled, written]
    return {read_as(SessionSheet, score_sheet(night, records.identify)).digest() for night in spellings}


def _plan(
    night: LoggedNight, here: Found | None, found: dict[int, Found], records: Recogniser, asker: Asker
) -> str:
    """What to do with the night: `new`, `skip`, `add` or `replace`."""
    row = min(match.row for match in night.matches)
    labels = {"new": "It is another night", "skip": "Leave it out"}
    if here is None:
        if (twin := records.under_another_date(night, found.values())) is None:
            return "new"
        cause = f"has the same matches as session {twin.number}, of {twin.date}. Would it count twice?"
    elif here.same:
        return "skip"
    elif not here.session.ended:
        cause = f"differs from session {here.session.number}, which is still being played. Is it that night?"
    else:
        cause = f"is already here as session {here.session.number}, which differs. What is to be done?"
        labels = {"replace": f"Replace session {here.session.number}"} | labels
        if more := records.to_add(night, here.session):
            labels = {"add": f"Add {counted(len(more), 'match', 'matches')} to it"} | labels
    return asker.ask(f"night-{row}", f"Row {row}: {night} {cause}", labels)


def _unpaid(night: LoggedNight) -> list[str]:
    remark = "The winner has no purse, and so gets nothing in that night’s standings."
    unpaid = [match for match in night.matches if match.winner_purse is None and not match.no_contest]
    return [f"Row {match.row}: {remark}" for match in unpaid if night.has_purses]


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


def _said_once(warnings: list[str]) -> list[str]:
    """What is true of one night, such as that it has a fourth round, is often true of them all."""
    places = defaultdict(list)
    for warning in warnings:
        place, _, remark = warning.partition(": ")
        places[remark].append(place)
    return [f"{at[0]}{f' and {len(at) - 1} more' * (len(at) > 1)}: {remark}" for remark, at in places.items()]


def _new_names(stamp: Stamp, since: int) -> dict[str, list[str]]:
    names = {}
    for slug in NAMED:
        rows: Any = DECKS[slug].rows(stamp.campaign).filter(entry__revision__gt=since)
        if new := list(rows.values_list("name", flat=True)):
            names[slug] = new
    return names
