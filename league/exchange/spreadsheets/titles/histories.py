"""Title histories from before Ringside, joined to the front of each belt's lineage."""

from collections import defaultdict

from league.actions.bring_in.imports import import_histories
from league.actions.deeds import Stamp
from league.exchange.spreadsheets.newcomers import Register
from league.exchange.spreadsheets.outcome import NO_ROWS, Outcome
from league.exchange.spreadsheets.sheet import Row, Sheet
from league.exchange.spreadsheets.titles.champions import name_champions
from league.exchange.spreadsheets.titles.endings import with_vacancies
from league.exchange.spreadsheets.titles.joining import Join, join, ruling_warnings
from league.exchange.spreadsheets.titles.reigns import (
    ReignRow,
    check_days,
    check_last_days,
    oldest_first,
    read_reigns,
)
from league.models import Belt, PastReign
from league.names import tidy
from league.phrases import counted, the_belt
from league.records.cards.box import Box, load_box
from league.records.cards.decks import BELTS, WRESTLERS
from league.records.titles.merged import load_past_reigns
from league.refusal import Refusal

_COMPARED = (
    *("wrestler_id", "ring_name", "date", "date_text", "event_name", "city"),
    *("days", "defences", "note", "counted", "before_gap"),
)


def import_titles(stamp: Stamp, sheet: Sheet, *, title: str, dry_run: bool) -> Outcome:
    outcome = Outcome(warnings=list(sheet.warnings))
    belts = Register(stamp.campaign, BELTS, outcome.warnings)
    wrestlers = Register(stamp.campaign, WRESTLERS, outcome.warnings)
    lines: dict[str, list[ReignRow]] = defaultdict(list)
    rows = sheet.rows if title else _titles_filled_down(sheet.rows, outcome.warnings)
    for read in read_reigns(rows, outcome.warnings):
        read.reign.belt = _belt(read.row, title, belts)
        lines[read.reign.belt.key].append(read)
    if title and lines and getattr(belts.find(title), "key", None) not in lines:
        outcome.warnings.append(f"The file names its own titles, so “{title}” was not used.")

    box = load_box(stamp.campaign, stickers=False)
    reigns: list[PastReign] = []
    replaced: list[PastReign] = []
    for line in lines.values():
        line = oldest_first(line, outcome.warnings)
        name_champions(line, wrestlers, outcome.warnings)
        line = with_vacancies(line, outcome.warnings)
        check_days(line, outcome.warnings)
        *before, last = (read.reign for read in line)
        joint = join(last, _stored(box, last.belt), before=before, box=box)
        outcome.warnings += joint.warnings
        if joint.is_open_ended:
            check_last_days(line[-1], outcome.warnings)
        history = [*before, last, *filter(None, [joint.follower])]
        if list(map(_facts, history)) != list(map(_facts, joint.replaced)):
            for order, reign in enumerate(history):
                reign.order = order
            outcome.lines += _described(history, joint)
            outcome.warnings += ruling_warnings(last, joint.first_change)
            reigns += history
            replaced += joint.replaced

    if reigns:
        outcome.imported = _counts([reign for reign in reigns if not reign.from_catch_up], len(wrestlers.new))
        outcome.summary = outcome.tell(dry_run=dry_run)
    else:
        outcome.summary = "Nothing to change: the history is as in the campaign" if lines else NO_ROWS
    outcome.new_names = belts.new_names() | wrestlers.new_names()
    if reigns and not dry_run:
        outcome.entry = import_histories(
            stamp,
            belts=belts.new,
            wrestlers=wrestlers.new,
            reigns=reigns,
            replaced=replaced,
            summary=outcome.summary,
        )
    return outcome


def _titles_filled_down(rows: list[Row], warnings: list[str]) -> list[Row]:
    """Merged cells name a belt only on its first row."""
    filled: list[Row] = []
    for row in rows:
        above = filled[-1].cells.get("title") if filled else ""
        filled.append(
            Row(row.number, {**row.cells, "title": above}) if above and not row.cells["title"] else row
        )
    if filled != rows:
        warnings.append("Rows with no title were read as belonging to the title above them.")
    return filled


def _belt(row: Row, title: str, belts: Register[Belt]) -> Belt:
    name = belts.undecorated(row.cells.get("title", "")) or tidy(title)
    if not name:
        raise Refusal(
            row.about("title", "which belt is this? Fill in a title column, or name the belt."),
            flag="--title",
        )
    return belts.enter(Row(row.number, {"title": name}), "title", name)


def _stored(box: Box, belt: Belt) -> list[PastReign]:
    """In order, after any that a merged belt's history repeats."""
    if belt.pk is None:
        return []
    history = load_past_reigns(box, [belt.pk])[belt.pk]
    listed = {reign.pk for reign in history}
    rows = PastReign.live.filter(belt__in=box.belt_family(belt.pk))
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
