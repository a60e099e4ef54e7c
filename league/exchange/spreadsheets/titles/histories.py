"""Title histories from before Ringside, joined to the front of each belt's lineage."""

import re
from collections import Counter, defaultdict

from league.actions.bring_in.imports import import_histories
from league.actions.deeds import Stamp
from league.exchange.spreadsheets.dates import without_footnotes
from league.exchange.spreadsheets.newcomers import Register
from league.exchange.spreadsheets.numbers import read_number
from league.exchange.spreadsheets.outcome import NO_ROWS, Outcome
from league.exchange.spreadsheets.shapes import PLACEHOLDER
from league.exchange.spreadsheets.sheet import Row, Sheet
from league.exchange.spreadsheets.titles.joining import Join, join, ruling_warnings
from league.exchange.spreadsheets.titles.reigns import (
    UNNUMBERED,
    VACANCY,
    VACANCY_NOTE,
    ReignRow,
    check_days,
    check_last_days,
    oldest_first,
    read_reigns,
)
from league.models import Belt, Card, PastReign
from league.names import name_key, tidy
from league.phrases import counted, ordinal, the_belt
from league.records.cards.decks import BELTS, WRESTLERS

_COMPARED = (
    "wrestler_id",
    "ring_name",
    "date",
    "date_text",
    "event_name",
    "city",
    "days",
    "defences",
    "note",
)
_TRAILING_MARKS = re.compile(r"(?: ?(?:\[(?:\d+|[a-z]|(?:note|nb|n) ?\d+)\]|[*†‡]))+$", re.IGNORECASE)


def import_titles(stamp: Stamp, sheet: Sheet, *, title: str, dry_run: bool) -> Outcome:
    outcome = Outcome(warnings=list(sheet.warnings))
    belts = Register(stamp.campaign, BELTS, outcome.warnings)
    wrestlers = Register(stamp.campaign, WRESTLERS, outcome.warnings)
    lines: dict[str, list[ReignRow]] = defaultdict(list)
    rows = sheet.rows if title else _titles_filled_down(sheet.rows, outcome.warnings)
    for read in read_reigns(rows, outcome.warnings):
        read.reign.belt = _belt(read.row, title, belts)
        lines[read.reign.belt.key].append(read)
    if title and lines and getattr(belts.known.get(name_key(title)), "key", None) not in lines:
        outcome.warnings.append(f"The file names its own titles, so “{title}” was not used.")

    earlier: dict[int, list[PastReign]] = defaultdict(list)
    for past in PastReign.live.filter(campaign=stamp.campaign).order_by("order"):
        earlier[past.belt_id].append(past)
    reigns: list[PastReign] = []
    replaced: list[PastReign] = []
    moved: list[tuple[PastReign, int]] = []
    for line in lines.values():
        line = oldest_first(line, outcome.warnings)
        _name_champions(line, wrestlers, outcome.warnings)
        check_days(line, outcome.warnings)
        history = [read.reign for read in line]
        joint = join(history[-1], earlier[history[0].belt_id])
        if joint.is_open_ended:
            check_last_days(line[-1], outcome.warnings)
        if list(map(_facts, history)) != list(map(_facts, joint.replaced)):
            outcome.lines += _described(history, joint)
            outcome.warnings += ruling_warnings(history[-1], joint.first_change)
            reigns += history
            replaced += joint.replaced
            moved += [(joint.follower, len(history))] if joint.follower else []

    if reigns:
        outcome.imported = _counts(reigns, len(wrestlers.new))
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
            moved=moved,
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
    name = row.cells.get("title") or tidy(title)
    if not name:
        raise row.refusal(
            "title",
            "which belt is this? Fill in a title column, or name the belt (--title on the command line).",
        )
    return belts.enter(Row(row.number, {"title": name}), "title", name)


def _name_champions(line: list[ReignRow], wrestlers: Register[Card], warnings: list[str]) -> None:
    times: Counter[str] = Counter()
    numbered = any(read_number(read.row.cells.get("number", "")) for read in line)
    for order, read in enumerate(line):
        row, reign = read.row, read.reign
        reign.order = order
        name = _champion(row, wrestlers)
        if not name and not VACANCY_NOTE.search(row.cells.get("notes", "")):
            raise row.refusal("champion", "a name is needed. Write Vacant for a vacancy.")
        if not name or VACANCY.fullmatch(name):
            if name_key(name) not in ("", "vacant", "vacated", "vacancy"):
                reign.note = f"{name}: {reign.note}" if reign.note else name
            continue
        if PLACEHOLDER.fullmatch(name) and name_key(name) not in wrestlers.known:
            warnings.append(
                row.about("champion", "this is read as a wrestler’s name. Write Vacant for a vacancy.")
            )
        if numbered and UNNUMBERED.fullmatch(row.cells["number"]):
            remark = "the file does not count this reign, but Ringside does. Remove the row if it should not."
            warnings.append(row.about("champion", remark))
        reign.wrestler = wrestler = wrestlers.enter(row, "champion", name)
        # A former ring name stays on the reign that was won under it.
        reign.ring_name = wrestler.name if name_key(name) == wrestler.key else name
        times[wrestler.key] += 1
        stated = read_number(without_footnotes(row.cells.get("reign", "")))
        if stated and stated != times[wrestler.key]:
            remark = f"this is the {ordinal(times[wrestler.key])} reign listed for {name}."
            warnings.append(row.about("reign", f"{remark} If they also went by another name, merge the two."))


def _champion(row: Row, wrestlers: Register[Card]) -> str:
    """Without footnote marks, or the count in `Rex Granite (2)`, unless a card really has that name."""
    written = tidy(row.cells["champion"])[:1000]
    if not written.strip("-–—"):
        return ""
    unmarked = _TRAILING_MARKS.sub("", _without_sort_key(written))
    uncounted = re.sub(r" ?\(\d\d?\)", "", unmarked)
    return next(
        (name for name in (written, uncounted) if name_key(name) in wrestlers.known), unmarked or written
    )


def _without_sort_key(name: str) -> str:
    """A sortable web table hides `Granite, Rex` in front of `Rex Granite`, and a copy runs the two together."""
    family, _, rest = name.partition(", ")
    given = rest[: max(rest.rfind(f" {family}"), 0) // 2]
    return rest[len(given) :] if given and rest.startswith(f"{given}{given} {family}") else name


def _facts(reign: PastReign) -> tuple[object, ...]:
    return tuple(getattr(reign, name) for name in _COMPARED)


def _described(history: list[PastReign], joint: Join) -> list[str]:
    belt, before = history[0].belt, joint.replaced
    lines = []
    if before:
        lines.append(
            f"Replaced: the earlier history of {the_belt(belt.name)} ({counted(len(before), 'row')})"
        )
    for reign in [*history, *filter(None, [joint.follower])]:
        when = f"{reign.date.day} {reign.date:%B %Y}" if reign.date else reign.date_text or "date unknown"
        kept = " (kept from Catch up)" if reign is joint.follower else ""
        lines.append(f"{belt.name}: {reign.ring_name or 'vacant'}, {when}{kept}")
    return lines


def _counts(reigns: list[PastReign], newcomers: int) -> str:
    belts = {reign.belt.name for reign in reigns}
    whose = the_belt(reigns[0].belt.name) if len(belts) == 1 else f"{len(belts)} titles"
    held = sum(bool(reign.ring_name) for reign in reigns)
    extras = ((len(reigns) - held, "vacancy", "vacancies"), (newcomers, "new wrestler", ""))
    counts = ", ".join([counted(held, "reign"), *(counted(*extra) for extra in extras if extra[0])])
    return f"the history of {whose}: {counts}"
