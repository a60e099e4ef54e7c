"""Checking what a table's columns were taken for against what they hold."""

import re
from itertools import pairwise

from league.names import name_key
from league.refusal import Refusal
from league.rules.effects.reading import read_effects
from league.score_sheets.other_files import SPREADSHEET, refuse_play_log
from league.spreadsheets.cells import plain_name
from league.spreadsheets.columns import column_answers, label_of, match_columns, required_columns
from league.spreadsheets.grid import DATE, RUNNING, quoted, shape_of, shown
from league.spreadsheets.layout import Layout
from league.spreadsheets.questions import Asker, Option, Question, options_for

_TOTALS = re.compile(
    r"rank(?:ing)?|(?:combined|total|cumulative|longest|shortest|average|avg)\b.*|.* (?:combined|total)"
    r"|(?:no|number|#) of (?:reigns|titles)|(?:title )?wins|losses|draws|win(?: pct)?|w(?: l(?: d)?)?|points"
)
_OPPONENTS = re.compile(
    r"(?:los(?:er|ing)|opponent|challenger|blue)\b.*|losers|opponents|defeated|def|beat|against|vs"
    r"|(?:wrestler|competitor|participant|side|team) ?[2b]"
)
_WHEN = re.compile(rf"{DATE}|\b(?:19|20)\d\d\b(?:[-–]\d\d\b)?|\d\d?:[\d:]+|{RUNNING}", re.IGNORECASE)
_NAMES = ("name", "champion", "winner", "loser", "winner_player", "loser_player")
_CALLED = {"titles": "a title history", "matches": "a log of matches"}


def check_kind_of_table(layout: Layout, kind: str, asker: Asker) -> None:
    """Asks about a table that seems to be something else, and refuses one that can only be."""
    if "name" not in layout.places or "date" in map(_words, layout.header):
        refuse_play_log(layout.header, SPREADSHEET)
    _refuse_one_column(layout)
    # Whoever names the heading of the names has seen the table.
    named = [column for name, column in column_answers(asker.answers).items() if not name.isdecimal()]
    if asker.answers.get("kind") == kind or required_columns(kind)[0] in named:
        return
    if kind != "matches" and _is_log(layout):
        other, seems = "matches", "a log of match results, one row a match. If so, import it as matches"
    elif kind in _CALLED and _is_totals(layout):
        other, seems = "", "a ranking or a table of totals, one row a wrestler. If so, use another table"
    elif kind != "titles" and _is_history(layout):
        other, seems = "titles", "a title history. If so, import it as titles"
    else:
        return
    wanted = "title changes, one row a reign" if kind == "titles" else _CALLED.get(kind, f"a list of {kind}")
    text = f"{_where(layout)}this looks like {seems}. Or is it {wanted}?"
    asker.add(Question(text, [Option("kind", kind, f"It is {wanted}")], other_kind=other))


def ask_for_missing_columns(layout: Layout, kind: str, asker: Asker) -> None:
    required = required_columns(kind)
    missing = [column for column in required if column not in layout.places]
    options = []
    for index in range(len(layout.header)) if missing else ():
        example = next(filter(None, layout.cells_at(index)), "")
        if example and layout.field_at(index) not in required:
            options.append(
                Option(f"column:{index + 1}", missing[0], f"{layout.heading(index)}: {quoted(example)}")
            )
    if missing:
        lacks = f"no column is headed {' or '.join(map(quoted, missing))}"
        asked = f"Which holds the {label_of(missing[0]).lower()}?" if options else "Add what is missing."
        asker.add(Question(f"{_where(layout)}{lacks}. {asked}", options))


def check_columns(layout: Layout, kind: str, asker: Asker) -> None:
    """A column's cells must look like its field, and a history leaves no column of dates unread."""
    for index in range(len(layout.header)):
        column = layout.field_at(index)
        cells = [cell for cell in layout.cells_at(index) if shape_of(cell) != "blank"]
        # A second column for a field, such as the year beside a date, says nothing more.
        if (
            index in layout.chosen
            or not cells
            or (not column and match_columns([layout.header[index]], kind))
        ):
            continue
        dates = [cell for cell in cells if _is_when(cell)]
        are_dates = kind == "titles" and len(dates) * 2 > len(cells)
        misfits = [cell for cell in cells if not _could_be(column, cell, kind)]
        if are_dates and column in ("event", "reign") and "date" not in layout.places:
            # “Won at” and “Reign” head dates in some files.
            layout.places["date"] = layout.places.pop(column)
        elif column == "effects" and "text" not in layout.places and len(misfits) * 2 > len(cells):
            cause = f"Ringside cannot carry out {quoted(misfits[0])}, which may be the card’s own words"
            _ask_about_column(layout, index, cause, ["text", "effects"], asker)
        elif len(misfits) > 1 and len(misfits) * 2 > len(cells):
            cause = f"its cells, such as {quoted(misfits[0])}, do not look like {label_of(column).lower()}"
            _ask_about_column(layout, index, cause, [*_unused_dates(layout) * are_dates, column], asker)
        elif are_dates and not column and _unused_dates(layout):
            _ask_about_column(
                layout, index, f"it holds dates, such as {quoted(dates[0])}", _unused_dates(layout), asker
            )


def starts_totals(cells: list[str]) -> bool:
    """The header of the table that follows a title history on its page."""
    words = list(map(_words, cells[:4]))
    return words[0] == "rank" or sum(bool(_TOTALS.fullmatch(word)) for word in words) > 1


def _where(layout: Layout) -> str:
    return f"Row {layout.header_number}, {shown(layout.header)}: " if layout.header_number else "Row 1: "


def _ask_about_column(layout: Layout, index: int, cause: str, fields: list[str], asker: Asker) -> None:
    labels = {column: label_of(column) for column in fields} | {"none": "Do not read it"}
    text = f"Row {layout.header_number or 1}, column {quoted(layout.heading(index))}: {cause}. What is it?"
    asker.add(Question(text, options_for(f"column:{index + 1}", labels)))


def _unused_dates(layout: Layout) -> list[str]:
    return [column for column in ("date", "end") if column not in layout.places]


def _is_when(cell: str) -> bool:
    """A date, a year or a span of them."""
    rest = _WHEN.sub("", re.sub(r"\[\w+\]", "", cell[:200]))
    return shape_of(cell) == "date" or (rest != cell and not re.search(r"\w", re.sub("to|and", "", rest)))


def _could_be(column: str, cell: str, kind: str) -> bool:
    shape = shape_of(cell)
    if column in ("date", "end"):
        return not re.fullmatch(r"\d{1,3}", cell) and bool(re.search(rf"(?i)\d|{RUNNING}", cell))
    if column == "effects":
        return _is_effect(cell)
    if column in _NAMES:
        return shape not in ("date", "figure")
    if kind == "titles" and column in ("days", "defences", "reign"):
        return shape != "date" and bool(re.search(r"\d", cell))
    return shape != "date" or column not in ("event", "location", "hometown", "city", "title")


def _is_effect(cell: str) -> bool:
    """A card's own words begin with a capital. An effect with a slip in it is still an effect."""
    try:
        read_effects(cell)
    except Refusal:
        return cell[0].islower()
    return True


def _refuse_one_column(layout: Layout) -> None:
    """What would pass for a list of names has dates in it."""
    if any(len(cells) > 1 for _, cells in layout.body) or not layout.places.keys() & {"name", "champion"}:
        return
    width, body = len(layout.header), layout.body
    is_unrolled = layout.separator == "\t" and 1 < width < len(body) and len(body) % width == 0
    if lone := [line for line in body if is_unrolled or shape_of(line[1][0]) == "date"]:
        raise Refusal(
            f"Row {lone[0][0]}, {shown(lone[0][1])}: the rows do not line up, because each cell is on a line "
            "of its own. Paste the table unedited on the Spreadsheets page, or into a spreadsheet first."
        )
    pattern = re.compile(rf"\b(?:{DATE})\b|^(?:19|20)\d\d\b.|\((?:19|20)\d\d\)", re.IGNORECASE)
    dated = [line for line in body if pattern.search(line[1][0][:400])]
    if len(dated) * 2 > len(body) and not layout.header_number:
        raise Refusal(
            f"Row {dated[0][0]}, {shown(dated[0][1])}: a name and a date are run together. "
            "Put a comma or a tab between the cells of each row, under a header such as “Champion, Date”."
        )


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", name_key(heading[:80])))


def _keys(layout: Layout, index: int) -> list[str]:
    return [name_key(plain_name(cell)) for cell in layout.cells_at(index)]


def _keys_of(layout: Layout, column: str) -> list[str]:
    """Blanks, for a column that the table lacks."""
    return _keys(layout, layout.places.get(column, [len(layout.header)])[0])


def _is_history(layout: Layout) -> bool:
    columns = match_columns(layout.header, "titles").keys()
    # Its champions would pass for a roster, and the places where they won for their hometowns.
    if "name" in layout.places:
        return {"champion", "date", "days", "reign"} <= columns
    return "champion" in map(_words, layout.header) and len(columns) > 1


def _is_log(layout: Layout) -> bool:
    """Whether it has opponents, and they are not each the champion before."""
    champions = _keys_of(layout, "champion")
    opponents: list[str] = []
    for index, heading in enumerate(map(_words, layout.header)):
        cells = _keys(layout, index)
        named = [cell for cell in cells if cell[:1].isalpha() and shape_of(cell) == "text"]
        tell_matches = sum(bool(re.search(r" (?:def\.?|defeats|vs?\.?) ", cell)) for cell in named)
        are_champions = len(set(named) & set(champions)) * 2 >= len(set(named)) > 1 and cells != champions
        are_headed_so = named and _OPPONENTS.fullmatch(heading) and layout.field_at(index) != "end"
        if are_headed_so or (not layout.field_at(index) and (are_champions or tell_matches * 2 > len(cells))):
            opponents = opponents or cells
    if "champion" not in layout.places:
        return bool(opponents) and ("name" not in layout.places or "winner" in map(_words, layout.header))
    if layout.places.keys() & {"days", "reign", "end"}:
        return False
    rows = zip(
        _keys_of(layout, "title"), champions, opponents or champions, _keys_of(layout, "date"), strict=True
    )
    steps = [pair for pair in pairwise(sorted(rows, key=lambda row: row[0])) if pair[0][0] == pair[1][0]]
    steps = [(one, other) for one, other in steps if "vaca" not in one[1] + other[1]]
    if opponents:
        # Either way round, since a file may run backwards or name whom each lost to.
        return not all(
            one[1] != other[1] and (one[1] in other[2] or other[1] in one[2]) for one, other in steps
        )
    # Nobody follows themselves in a history, and a belt seldom changes hands twice in a day.
    repeats = sum(
        shape_of(one[3]) == "date" and (one[1] == other[1] or one[3] == other[3]) for one, other in steps
    )
    return len(steps) > 2 and repeats * 2 > len(steps)


def _is_totals(layout: Layout) -> bool:
    """Whether nobody is listed twice, and the columns count or rank them."""
    names = list(zip(_keys_of(layout, "title"), _keys_of(layout, "champion"), strict=True))
    headings = list(map(_words, layout.header))
    has_totals = any(_TOTALS.fullmatch(words) and "defen" not in words for words in headings)
    if "champion" not in layout.places:
        return has_totals and "date" not in layout.places
    if len(set(names)) < len(names) or len(names) < 2:
        return False
    counts = _keys_of(layout, "reign")[: None if any(words.endswith("reigns") for words in headings) else 1]
    counts_reigns = any(count.isdecimal() and count != "1" for count in counts)
    if any(len(date) > 3 for date in _keys_of(layout, "date")):
        return has_totals and counts_reigns
    days = [int(cell) for cell in _keys_of(layout, "days") if cell.isdecimal() and len(cell) < 9]
    is_ranked = len(days) > 3 and days == sorted(set(days), reverse=True)
    return has_totals or counts_reigns or is_ranked or {"won", "lost"} <= set(headings)
