"""Title histories from before Ringside, joined to the front of each belt's lineage.

Catch up speaks of today, so its champion and its date outrank a file's, whichever came first.
"""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from league.cards.queries.catalogue import Catalogue, load_catalogue
from league.cards.queries.decks import BELTS, WRESTLERS
from league.corrections.actions.catching_up import KIND, begun_after, is_its_own
from league.journal.actions.entries import Stamp
from league.models import PLAY_ORDER, Belt, PastReign, TitleChange
from league.phrases import counted, the_belt
from league.spreadsheets.actions import import_histories
from league.spreadsheets.newcomers import Outcome, Register, champion_line
from league.spreadsheets.sheet import Sheet
from league.spreadsheets.titles.reader import check_last_days, read_histories
from league.spreadsheets.titles.reigns import ReignRow
from league.titles.queries.overlap import before_play
from league.titles.queries.past_reigns import load_past_reigns

_COMPARED = (
    *("wrestler_id", "ring_name", "date", "date_text", "event_name", "city"),
    *("days", "defences", "note", "counted", "before_gap"),
)


class Join(NamedTuple):
    replaced: list[PastReign]
    # Today's champion as Catch up recorded them, when the file ends with someone else. Not saved.
    follower: PastReign | None
    # The first change of hands that Ringside recorded itself.
    first_change: TitleChange | None


def import_titles(stamp: Stamp, sheet: Sheet) -> Outcome:
    """Puts each belt's history in place of the one stored, if it differs."""
    asker = sheet.asker()
    belts, wrestlers = Register(stamp.campaign, BELTS), Register(stamp.campaign, WRESTLERS)
    if not (lines := read_histories(sheet.rows, belts, wrestlers, asker)):
        return Outcome(warnings=asker.warnings)
    outcome = Outcome("Nothing to change: the history is as in the campaign", warnings=asker.warnings)

    catalogue = load_catalogue(stamp.campaign, stickers=False)
    reigns: list[PastReign] = []
    replaced: list[PastReign] = []
    for line in lines:
        if not (line := _before_play(line, catalogue, outcome)):
            continue
        *before, last = (read.reign for read in line)
        joint = _join(last, before, catalogue, outcome.warnings)
        if joint.first_change is None:
            check_last_days(line[-1], outcome.warnings)
        history = [*before, last, *filter(None, [joint.follower])]
        if list(map(_facts, history)) != list(map(_facts, joint.replaced)):
            for order, reign in enumerate(history):
                reign.order = order
            outcome.lines += _described(history, joint)
            outcome.champions.append(_ending(history[-1], joint))
            reigns += history
            replaced += joint.replaced

    if reigns:
        outcome.imported = _counts([reign for reign in reigns if not reign.from_catch_up], len(wrestlers.new))
        outcome.new_names = belts.new_names() | wrestlers.new_names()
        outcome.entry = import_histories(
            stamp,
            belts=belts.new,
            wrestlers=wrestlers.new,
            reigns=reigns,
            replaced=replaced,
            summary=outcome.summary,
        )
    return outcome


def _join(last: PastReign, before: Sequence[PastReign], catalogue: Catalogue, warnings: list[str]) -> Join:
    """`last` ends the new history, after `before`. It is changed to agree with Catch up."""
    if last.belt.pk is None:
        return Join([], None, None)
    earlier = _stored(catalogue, last.belt)
    changes = TitleChange.live.filter(belt__in=catalogue.belt_family(last.belt.pk))
    first = changes.select_related("match", "session", "entry").order_by(*PLAY_ORDER).first()
    if first is None or first.session is not None:
        return Join(earlier, None, first)
    holder = catalogue.cards.get(first.wrestler_id or 0)
    told = earlier[-1] if earlier and catalogue.cards.get(earlier[-1].wrestler_id or 0) is holder else None
    since = (told.since or (told.date if is_its_own(told) else None)) if told else None
    if (holder and holder.id) == _wrestler_id(last):
        warnings += _carry_on(last, before, since, told) if holder else []
        return Join(earlier, None, first)
    if first.entry.kind != KIND:
        return Join(earlier, None, first)
    follower = PastReign(
        belt=last.belt,
        wrestler_id=holder.id if holder else None,
        ring_name=told.ring_name if told else first.ring_name,
        since=since or (told.date if told else None),
        from_catch_up=True,
    )
    warnings += _date_from_catch_up(follower, [*before, last])
    return Join(earlier, follower, first)


def _carry_on(
    last: PastReign, before: Sequence[PastReign], since: datetime.date | None, told: PastReign | None
) -> list[str]:
    """The file's last reign is the one that Catch up says is still running."""
    last.since = since
    warnings = _date_from_catch_up(last, before)
    # Release 0.1.0 did not note which dates came from Catch up.
    known = told.date if told and not (since or last.date) else None
    if known and last.could_begin_on(known) and not begun_after(known, before):
        last.date, last.date_text = known, ""
    if last.days is not None:
        warnings.append(
            f"The file gives {last.ring_name} {counted(last.days, 'day')}, but Catch up says that the reign is "
            "still running, so its days go on counting."
        )
        last.days = None
    return warnings


def _date_from_catch_up(reign: PastReign, before: Sequence[PastReign]) -> list[str]:
    if reign.since is None:
        return []
    said = f"Catch up has {reign.ring_name} as champion since {PastReign(date=reign.since).when}"
    if later := begun_after(reign.since, before):
        return [
            f"{said}, but in the file {later.whose} began later ({later.when}). "
            "Catch up’s date is not used: put one of them right."
        ]
    agrees = reign.could_begin_on(reign.since)
    warnings = [] if agrees else [f"{said}, and the file says {reign.when}. Catch up’s date is kept."]
    reign.date, reign.date_text = reign.since, ""
    return warnings


def _before_play(line: list[ReignRow], catalogue: Catalogue, outcome: Outcome) -> list[ReignRow]:
    """Without the rows from the first reign that the sessions have already."""
    count = before_play([read.reign for read in line], catalogue)
    if played := line[count:]:
        first, rows = played[0], counted(len(played), "row")
        remark = f"your sessions record this belt from {first.reign.whose} on, so this leaves out {rows}."
        outcome.warnings.append(first.row.about("champion", remark))
        outcome.already_played.append(first.reign)
    return line[:count]


def _wrestler_id(reign: PastReign) -> int | None:
    """0 for a wrestler who is not saved yet, to tell them from a vacancy."""
    return (reign.wrestler.pk or 0) if reign.wrestler else None


def _stored(catalogue: Catalogue, belt: Belt) -> list[PastReign]:
    """In order, after any that a merged belt's history repeats."""
    history = load_past_reigns(catalogue, [belt.pk])[belt.pk]
    listed = {reign.pk for reign in history}
    rows = PastReign.live.filter(belt__in=catalogue.belt_family(belt.pk))
    return [*(reign for reign in rows if reign.pk not in listed), *history]


def _facts(reign: PastReign) -> tuple[object, ...]:
    return tuple(getattr(reign, name) for name in _COMPARED)


def _described(history: list[PastReign], joint: Join) -> list[str]:
    belt, before = history[0].belt, joint.replaced
    lines = []
    if before:
        lines.append(
            f"Replaced: the earlier history of {the_belt(belt.name)} ({counted(len(before), 'row')})"
        )
    for reign in history:
        aside = " (kept from Catch up)" if reign.from_catch_up else "" if reign.counted else " (not counted)"
        lines.append(f"{belt.name}: {reign.ring_name or 'vacant'}, {reign.when}{aside}")
    return lines


def _ending(last: PastReign, joint: Join) -> str:
    if joint.first_change and joint.first_change.session:
        return f"{last.belt.name}: play begins with {last.ring_name or 'nobody'} as champion"
    return champion_line(last.belt.name, last.ring_name)


def _counts(reigns: list[PastReign], newcomers: int) -> str:
    belts = {reign.belt.name for reign in reigns}
    whose = the_belt(reigns[0].belt.name) if len(belts) == 1 else f"{len(belts)} titles"
    held = sum(bool(reign.ring_name) and reign.counted for reign in reigns)
    extras = (
        (sum(not reign.counted for reign in reigns), "unnumbered reign", ""),
        (sum(not reign.ring_name for reign in reigns), "vacancy", "vacancies"),
        (newcomers, "new wrestler", ""),
    )
    counts = ", ".join([counted(held, "reign"), *(counted(*extra) for extra in extras if extra[0])])
    return f"the history of {whose}: {counts}"
