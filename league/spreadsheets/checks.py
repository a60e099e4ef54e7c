"""Checking what a table's columns were taken for against what they hold."""

import re
from itertools import pairwise

from league.names import name_key
from league.refusal import Refusal
from league.rules.effects.reading import read_effects
from league.score_sheets.other_files import SPREADSHEET, refuse_play_log
from league.spreadsheets.cells import plain_name
from league.spreadsheets.columns import chosen_columns, label_of, match_columns, meaning_of, required_columns
from league.spreadsheets.grid import DATE, RUNNING, quoted, shape_of, shown
from league.spreadsheets.layout import Layout
from league.spreadsheets.questions import Asker, Option, Question, options_for

_TOTALS = re.compile(
    r"rank(?:ing)?|pos(?:ition)?|(?:combined|total|cumulative|longest|shortest|average|avg)\b.*|.* (?:combined|total)"
    r"|(?:no|number|#) of (?:reigns|titles)|(?:title )?wins|losses|draws|win(?: pct)?|w(?: l(?: d)?)?|points"
)
_OPPONENTS = re.compile(
    r"(?:los(?:er|ing)|opponent|challenger|blue)\b.*|losers|opponents|defeated|def|beat|against|vs"
    r"|runner up|victim|foe"
    r"|(?:wrestler|competitor|participant|side|team) ?[2b]"
)
_WHEN = re.compile(rf"{DATE}|\b(?:19|20)\d\d\b(?:[-–/]\d\d\b)?|\d\d?:[\d:]+|{RUNNING}", re.IGNORECASE)
_DATED = re.compile(rf"\b(?:{DATE})\b|^(?:19|20)\d\d\b.|\((?:19|20)\d\d\)", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_KINDS_OF_BELT = re.compile(r"(?:weight )?(?:division|class|category)|brand|gender")
_NAMES = ("name", "champion", "winner", "loser", "winner_player", "loser_player")
_CALLED = {"titles": "a title history", "matches": "a log of matches"}


def check_kind_of_table(layout: Layout, kind: str, asker: Asker) -> None:
    """Asks about a table that seems to be something else, and refuses one that can only be."""
    if "name" not in layout.places or "date" in map(_words, layout.header):
        refuse_play_log(layout.header, SPREADSHEET)
    _refuse_one_column(layout)
    # Whoever names the heading of the names has seen the table.
    named = chosen_columns(layout.header, asker.answers, by_number=False).values()
    if asker.answers.get("kind") == kind or required_columns(kind)[0] in named:
        return
    if kind != "matches" and _is_log(layout):
        other, seems = "matches", "a log of match results, one row a match. If so, import it as matches"
    elif kind in _CALLED and _is_totals(layout):
        other, seems = "", "a ranking or a table of totals, not in order of date. If so, use another table"
    elif kind != "titles" and _is_history(layout):
        other, seems = "titles", "a title history. If so, import it as titles"
    else:
        return
    wanted = "title changes, one row a reign" if kind == "titles" else _CALLED.get(kind, f"a list of {kind}")
    text = f"{_where(layout)}this looks like {seems}. Or is it {wanted}?"
    asker.add(Question(text, [Option("kind", kind, f"It is {wanted}")], other_kind=other))


def check_required(layout: Layout, kind: str, asker: Asker) -> None:
    required = required_columns(kind)
    missing = [column for column in required if column not in layout.places]
    if not missing:
        return
    options = []
    for number, (heading, example, column) in enumerate(layout.columns(), 1):
        if example and column not in required:
            options.append(Option(f"column:{number}", missing[0], f"{heading}: {quoted(example)}"))
    lacks = f"no column is headed {' or '.join(map(quoted, missing))}"
    asked = f"Which holds the {label_of(missing[0]).lower()}?" if options else "Add what is missing."
    asker.add(Question(f"{_where(layout)}{lacks}. {asked}", options))


def check_columns(layout: Layout, kind: str, asker: Asker) -> None:
    """A column's cells must look like its field, and a history leaves no column of dates unread."""
    for index in range(len(layout.header)):
        column = layout.field_at(index)
        cells = [cell for cell in layout.cells_at(index) if shape_of(cell) != "blank"]
        # A second column for a field, such as the year beside a date, says nothing more.
        is_spare = not column and meaning_of(layout.header[index], kind)
        if index in layout.chosen or is_spare:
            continue
        # Where nothing else has a date, “Spring 1991” is one.
        is_dated = _is_when if column or "date" in layout.places else _has_a_date
        are_dates = kind == "titles" and sum(map(is_dated, cells)) * 2 > len(cells)
        fields = [each for each in ("date", "end") if are_dates and each not in layout.places]
        misfits = [cell for cell in cells if not _could_be(column, cell, kind)]
        if len(misfits) > 1 and len(misfits) * 2 > len(cells):
            fields += ["text"] if column == "effects" and "text" not in layout.places else []
            cause = f"its cells, such as {quoted(misfits[0])}, do not look like {label_of(column).lower()}"
            _ask_about_column(layout, index, cause, [*fields, column], asker)
        elif fields and (not column or (column in ("notes", "event", "reign") and "date" in fields)):
            cause = f"it holds dates, such as {quoted(cells[0])}"
            _ask_about_column(layout, index, cause, [*fields, column] if column else fields, asker)
        elif not column and "title" not in layout.places and _names_belts(layout, index, kind):
            _ask_about_column(layout, index, "it may say which belt a row is about", ["title"], asker)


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


def _is_when(cell: str) -> bool:
    """A date, a year or a span of them."""
    rest = _WHEN.sub("", re.sub(r"\[\w+\]", "", cell[:200]))
    return shape_of(cell) == "date" or (rest != cell and not re.search(r"\w", re.sub("to|and", "", rest)))


def _has_a_date(cell: str) -> bool:
    return _is_when(cell) or (len(cell) < 40 and bool(_YEAR.search(cell)))


def _names_belts(layout: Layout, index: int, kind: str) -> bool:
    cells = set(_keys(layout, index)) - {""}
    if kind == "titles" and len(cells) > 1 and _KINDS_OF_BELT.fullmatch(_words(layout.header[index])):
        return True
    are_belts = all(re.search(r"(?<!non)(?<!no) (?:title|belt|championship)$", cell) for cell in cells)
    return kind in _CALLED and len(cells) > (kind == "titles") and are_belts


def _could_be(column: str, cell: str, kind: str) -> bool:
    shape = shape_of(cell)
    if column in ("date", "end"):
        return not re.fullmatch(r"\d{1,3}", cell) and bool(re.search(rf"(?i)\d|{RUNNING}", cell))
    if column == "effects":
        return _is_effect(cell)
    if column in _NAMES:
        return shape not in ("date", "figure") and not (column == "champion" and _DATED.search(cell[:400]))
    if kind == "titles" and column in ("days", "defences", "reign"):
        return shape != "date" and bool(re.search(r"\d", cell))
    return shape != "date" or column not in ("event", "location", "hometown", "city", "title")


def _is_effect(cell: str) -> bool:
    """A card's own words begin with a capital. An effect with a slip in it is still an effect."""
    try:
        return bool(read_effects(cell))
    except Refusal:
        return cell[0].islower()


def _refuse_one_column(layout: Layout) -> None:
    """What would pass for a list of names is a table that has lost its separators."""
    width, body = len(layout.header), layout.body
    if any(cells[1:] for _, cells in body) or not layout.places.keys() & {"name", "champion"}:
        return
    is_unrolled = layout.separator == "\t" and 1 < width < len(body) and len(body) % width == 0
    dated = [line for line in body if _DATED.search(line[1][0][:400])]
    if lone := [line for line in body if is_unrolled or shape_of(line[1][0]) == "date"]:
        cause = "the rows do not line up, because each cell is on a line of its own"
    elif len(dated) * 2 > len(body) and not layout.header_number:
        cause = "a name and a date are run together"
    else:
        return
    number, cells = (lone or dated)[0]
    advice = "Paste the table unedited on the Spreadsheets page, or into a spreadsheet first."
    raise Refusal(f"Row {number}, {shown(cells)}: {cause}. {advice}")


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
        tell_matches = sum(bool(re.search(r"\b(?:def\.?|defeats|vs?\.?) ", cell)) for cell in named)
        are_champions = len(set(named) & set(champions)) * 2 >= len(set(named)) > 1 and cells != champions
        are_headed_so = named and _OPPONENTS.fullmatch(heading) and layout.field_at(index) != "end"
        if are_headed_so or (not layout.field_at(index) and (are_champions or tell_matches * 2 > len(cells))):
            opponents = opponents or cells
    if "champion" not in layout.places:
        return bool(opponents) and ("name" not in layout.places or "winner" in map(_words, layout.header))
    if layout.places.keys() & {"days", "reign", "end"}:
        return False
    if "challenger" in map(_words, layout.header):
        # Its champion is whoever held the belt before the match.
        return True
    belts, dates = _keys_of(layout, "title"), _keys_of(layout, "date")
    steps = []
    for at, then in pairwise(sorted(range(len(belts)), key=belts.__getitem__)):
        if belts[at] == belts[then] and "vaca" not in champions[at] + champions[then]:
            steps.append((at, then))
    # Nobody follows themselves in a history, and a belt seldom changes hands twice in a day.
    repeats = sum(champions[at] == champions[then] for at, then in steps)
    if opponents:
        # Either way round, since a file may run backwards or name whom each lost to.
        met = (champions[at] in opponents[then] or champions[then] in opponents[at] for at, then in steps)
        return repeats > 0 or not all(met)
    repeats += sum(dates[at] == dates[then] and shape_of(dates[at]) == "date" for at, then in steps)
    return any(dates) and len(steps) > 2 and repeats * 2 > len(steps)


def _is_totals(layout: Layout) -> bool:
    """Whether the columns rank the rows, or count for names that are each listed once."""
    names = list(zip(_keys_of(layout, "title"), _keys_of(layout, "champion"), strict=True))
    headings = list(map(_words, layout.header))
    has_totals = any(_TOTALS.fullmatch(words) and "defen" not in words for words in headings)
    if "champion" not in layout.places:
        return has_totals and "date" not in layout.places
    if len(names) > 1 and any(words in ("rank", "ranking", "pos", "position") for words in headings):
        return True
    if len(set(names)) < len(names) or len(names) < 2:
        return False
    counts = _keys_of(layout, "reign")[: None if any(words.endswith("reigns") for words in headings) else 1]
    counts_reigns = any(count.isdecimal() and count != "1" for count in counts)
    most_first = _falls(layout, "days") or _falls(layout, "defences")
    if any(len(date) > 3 for date in _keys_of(layout, "date")):
        return has_totals and (counts_reigns or most_first)
    return has_totals or counts_reigns or most_first or {"won", "lost"} <= set(headings)


def _falls(layout: Layout, column: str) -> bool:
    figures = [int(cell) for cell in _keys_of(layout, column) if cell.isdecimal() and len(cell) < 9]
    return len(set(figures)) > 2 and figures == sorted(figures, reverse=True)
