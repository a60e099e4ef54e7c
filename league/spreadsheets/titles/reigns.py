"""The rows of a title history, as people keep them and as Wikipedia prints them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from league.models import PastReign
from league.models.campaigns import NAME_LENGTH
from league.models.cards import TEXT_LENGTH
from league.names import tidy
from league.spreadsheets.cells import plain_name, read_number, without_references
from league.spreadsheets.dates import Dated, read_dates, without_footnotes
from league.spreadsheets.grid import DATE, GAP, PLACEHOLDER, RUNNING, quoted, shape_of
from league.spreadsheets.questions import LEAVE_OUT, Asker
from league.spreadsheets.sheet import Row

VACANCY = re.compile(
    r"\(?(?:(?:the )?(?:title|belt|championship)s? (?:was |were )?)?"
    r"(?:vacant|vacated|vacancy|stripped|held[ -]up|deactivated|inactive"
    r"|relinquished|forfeited|abandoned|retired|unified|discontinued|no champions?)\)?\.?"
    r"(?: ?[(:,–—].*| - .*| (?:by|after|due|when|on|in|with|of|for) .*)?",
    re.IGNORECASE,
)
# In the notes of a row with no champion.
VACANCY_NOTE = re.compile(r"vacat|vacan|stripped|held[ -]up|deactivated|abandoned", re.IGNORECASE)
# In the number column, for a reign that the promotion did not recognise.
UNNUMBERED = re.compile(r"[-–—†‡*]+")
# What a sortable web table hides in front of a number.
_SORT_KEY = re.compile(r"^(?:\d{19}♠?|&\d{23}) ?(?=.)")
# After a hyphen, two digits up to 12 are a month.
_END = rf"{DATE}|\d{{4}}|(?<=–)\d\d|1[3-9]|[2-9]\d|{RUNNING}|$"
_SPAN = re.compile(rf"({DATE}|\b[12]\d{{3}})(?:\s*(?:[-–—]|to|/(?=\d\d$))\s*({_END}))?", re.IGNORECASE)
_HEADING = re.compile(
    r"\b(?:era|years|\d+s|\d{4}|titles?|belt|championships?|division)\b|:$"
    r"|(?:federation|alliance|association|wrestling) .*\(\w+\)$",
    re.I,
)
_MOST_COUNTED = 999_999


@dataclass(frozen=True)
class ReignRow:
    row: Row
    dated: Dated
    # Not saved, and with no belt or wrestler yet.
    reign: PastReign
    end: Dated = field(default_factory=Dated)
    # Its end is given as “present”, or the like.
    is_running: bool = False
    # The numbers of the rows beside it that say the history is unrecorded.
    gaps: frozenset[int] = frozenset()


def read_reigns(rows: list[Row], asker: Asker) -> list[ReignRow]:
    """In the file's order. A row with several spans of dates is as many reigns."""
    reigns: list[Row] = []
    # By the index of the reign above, and of the one below.
    gaps: dict[int, set[int]] = defaultdict(set)
    numbered = sum(bool(row.cells.get("number")) for row in rows) * 2 > len(rows)
    belt: dict[str, str] = {}
    for row in rows:
        row = _with_a_champion(Row(row.number, belt | row.cells, row.unread), asker)
        role = _role_of_a_lone_name(row, numbered, asker)
        if role != "keep":
            belt = {"title": row.cells["champion"].strip("#: ")} if role == "belt" else belt
        elif remark := _remark(row):
            for beside in (len(reigns) - 1, len(reigns)) if GAP.search(remark) else ():
                gaps[beside].add(row.number)
            asker.warnings.append(f"Row {row.number}, {quoted(remark)}, is a remark, and was not read.")
        elif not (reigns and _agree(reigns[-1], row, "champion", "title")):
            reigns += _one_for_each_span(row)
        elif _goes_on(reigns[-1], row):
            asker.warnings.append(f"Row {row.number} is more about the reign above, which counts once.")
            reigns[-1] = _with_notes_of(reigns[-1], row)
        elif not _is_a_defence(row, asker):
            reigns += _one_for_each_span(row)
    running = [
        bool(re.fullmatch(RUNNING, without_footnotes(row.cells.get("end", "")), re.I)) for row in reigns
    ]
    ends = [(Row(row.number, {}) if runs else row, "end") for row, runs in zip(reigns, running, strict=True)]
    dates = read_dates([*((row, "date") for row in reigns), *ends], asker)
    lines = []
    for at, row in enumerate(reigns):
        began, end = dates[at], dates[len(reigns) + at]
        _check_dates(row, began, end, asker)
        lines.append(ReignRow(row, began, _reign(row, began, asker), end, running[at], frozenset(gaps[at])))
    return lines


def _with_a_champion(row: Row, asker: Asker) -> Row:
    """“Unknown” may be a masked wrestler, or say that nobody knows."""
    champion = row.cells["champion"]
    if not (PLACEHOLDER.fullmatch(champion) and champion.strip("-–—− ")):
        return row
    meanings = {"wrestler": champion, "vacant": "Vacant", "gap": "History is unrecorded"}
    labels = {"wrestler": "A wrestler’s name", "vacant": "A vacancy", "gap": "A gap in the history"}
    answer = row.ask(asker, "champion", "champion", "what does this stand for?", labels)
    return Row(row.number, {**row.cells, "champion": meanings[answer]})


def _check_dates(row: Row, began: Dated, end: Dated, asker: Asker) -> None:
    for column, dated in (("date", began), ("end", end)):
        if len(dated.text) > NAME_LENGTH:
            raise row.refusal(column, "this is too long to be a date.")
        if dated.text and not dated.parts:
            # “Summer of 1987” is as much as anyone knows.
            if not re.fullmatch(r"\D*\d{4}\D*", dated.text):
                row.ask(asker, "text", column, "this cannot be read as a date.", {"keep": "Keep it as text"})
            asker.warnings.append(row.about(column, "this is not a date, so no days are counted from it."))
    if end.is_before(began):
        asker.add(row.question("end", "this is before the reign began."))


def _agree(one: Row, other: Row, *columns: str) -> bool:
    return all(one.cells.get(column) == other.cells.get(column) for column in columns)


def _goes_on(first: Row, row: Row) -> bool:
    """A web table may spread one reign over two rows, with its champion and number spanning both."""
    if number := row.cells.get("number"):
        return number.isdecimal() and _agree(first, row, "number")
    return shape_of(row.cells.get("date", "")) == "date" and _agree(first, row, "date", "days", "reign")


def _is_a_defence(row: Row, asker: Asker) -> bool:
    remarks = " ".join([row.cells.get("notes", ""), *row.unread.values()]).lower()
    # A list of each year's champion says nothing that shows a new reign.
    marks_reigns = row.cells.keys() & {"reign", "end", "days"}
    is_yearly = shape_of(row.cells.get("date", "")) == "year" and not marks_reigns
    if not (is_yearly or re.search("retain|defen[cds]", remarks)):
        return False
    cause = "they are champion already. Is this a new reign, or only a defence?"
    return row.ask(asker, "row", "champion", cause, {"keep": "It is a new reign"} | LEAVE_OUT) == "skip"


def _with_notes_of(first: Row, row: Row) -> Row:
    notes = dict.fromkeys(filter(None, (first.cells.get("notes"), row.cells.get("notes"))))
    return Row(first.number, {**first.cells, "notes": " ".join(notes)})


def _one_for_each_span(row: Row) -> list[Row]:
    """`May 1991 to June 1992` in one cell, or `1984-1986, 1988-1991`."""
    text = without_footnotes(row.cells.get("date", "")[:400])
    spans = _SPAN.findall(text)
    is_only_spans = re.fullmatch(r"(?:[\s,;&()]|and)*", _SPAN.sub("", text))
    has_several = any(end for _, end in spans) or (spans[1:] and all(len(start) == 4 for start, _ in spans))
    if row.cells.get("end") or not (is_only_spans and has_several):
        return [row]
    rows = []
    for start, end in spans:
        end = start[:2] + end if len(end) == 2 else end
        # The days and defences of several reigns belong to none of them.
        totals = dict.fromkeys(("days", "defences", "reign", "number") if spans[1:] else (), "")
        rows.append(Row(row.number, {**row.cells, **totals, "date": start, "end": end}))
    return rows


def _role_of_a_lone_name(row: Row, numbered: bool, asker: Asker) -> str:
    """`keep` for a reign, `belt` for a heading that names one, or `skip`."""
    champion = row.cells["champion"]
    if not champion or not row.has_only("champion", "title"):
        return "keep"
    may_be_heading = numbered or _HEADING.search(champion[:400])
    if not may_be_heading or VACANCY.fullmatch(plain_name(champion)) or _remark(row):
        return "keep"
    cause = "this row has nothing but a name. Is it a reign, or a heading?"
    labels = {"keep": "It is a reign", "belt": "It names the belt of the rows below"}
    return row.ask(asker, "row", "champion", cause, labels | LEAVE_OUT)


def _remark(row: Row) -> str:
    """The text of a heading or a note between the reigns."""
    champion = row.cells["champion"]
    filled = Counter(cell for cell in row.cells.values() if not PLACEHOLDER.fullmatch(cell))
    if VACANCY.fullmatch(plain_name(champion)):
        return ""
    spans_columns = filled[champion] > 2 or (filled[champion] and champion == row.cells.get("date"))
    if spans_columns or GAP.search(champion):
        return champion
    aside = row.cells.get("number") or row.cells.get("notes", "")
    return aside if not filled[champion] and list(filled) == [aside] else ""


def _reign(row: Row, dated: Dated, asker: Asker) -> PastReign:
    for column in ("event", "location"):
        if not dated.parts and shape_of(row.cells.get(column, "")) == "date":
            row.ask(asker, "text", column, "this is a date, in a row that has none.", {"keep": "Keep it"})
    notes = [_text(row, "notes", TEXT_LENGTH)]
    counts: dict[str, int | None] = {}
    for column in ("days", "defences"):
        text = _SORT_KEY.sub("", without_footnotes(row.cells.get(column, "")))
        text = re.sub(r"^(?:<|less than) ?1\b", "0", text, flags=re.IGNORECASE)
        figure, running = re.subn(r" ?\+$|(?<=\d)\+(?= days)", "", text)
        number = read_number(re.sub(r"(?<=\d)\.(?=\d{3}\b)(?!000)", "", figure))
        if number is None or not 0 <= number <= _MOST_COUNTED:
            number = None
            if not PLACEHOLDER.fullmatch(text):
                row.ask(
                    asker, "text", column, "this is not a whole number.", {"keep": "Keep it in the notes"}
                )
                notes.append(f"({column.title()}: {text[:NAME_LENGTH]})")
        counts[column] = None if running and column == "days" else number
    return PastReign(
        date=dated.date,
        date_text=dated.text,
        event_name=tidy(without_references(_text(row, "event", NAME_LENGTH))),
        city=tidy(without_references(_text(row, "location", NAME_LENGTH))),
        note=" ".join(filter(None, notes)),
        **counts,
    )


def _text(row: Row, column: str, most: int) -> str:
    text = row.cells.get(column, "")
    if len(text) > most:
        raise row.refusal(column, f"it can have {most} characters at most, and has {len(text)}.")
    return "" if PLACEHOLDER.fullmatch(text) else text
