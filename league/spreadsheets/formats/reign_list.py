"""A title history that is a list and not a table: each champion, then their dates, on one line or several."""

import re

from league.spreadsheets.grid import DATE, Line

_HEADER = ["No.", "Champion", "Date", "Date lost", "Days", "Location", "Notes"]
_DAY = rf"(?:{DATE}|(?:xx\.){{0,2}}(?:\d\d\.)?\d{{4}})"
_DATED = re.compile(
    rf"(?P<before>(?:[^\t,;|]|(?<=\D), (?=[^()]*\)))*?[\s(])??"
    rf"(?:(?P<won>{_DAY}) ?(?:[-–—]|to) ?(?P<lost>{_DAY}|today|present|now|current)|(?P<only>{DATE}))\)?"
    r"(?:\s*\((?P<days>[^()]*) days?\))?(?:\s+Matches)?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?:#(\d+)|(\d+)[.)])(?:\s+|$)")
_LONGEST_LINE = 400


def read_reign_list(lines: list[tuple[int, str]]) -> list[Line]:
    """As a table with a header, or nothing if the lines are no such list."""
    rows: list[Line] = []
    above: list[Line] = []
    waiting: list[tuple[int, str]] = []
    for number, text in lines:
        if not (found := len(text) < _LONGEST_LINE and _DATED.fullmatch(text)):
            waiting += [] if text == "Matches" else [(number, text)]
            continue
        name = (found["before"] or "").strip(" (:-–—•")
        # A date alone under a name could be any table, copied with one cell to a line.
        if not name and waiting and (found["won"] or "vaca" in waiting[-1][1].lower()):
            name = waiting.pop()[1]
        if waiting and _NUMBER.fullmatch(waiting[-1][1]):
            name = f"{waiting.pop()[1]} {name}"
        counted = _NUMBER.match(name)
        if not (name := name[counted.end() :] if counted else name):
            return []
        _close(rows, above, waiting)
        dates = [(date or "").replace("xx.", "") for date in (found["won"] or found["only"], found["lost"])]
        rows.append(
            (number, [counted[1] or counted[2] if counted else "", name, *dates, found["days"] or ""])
        )
    _close(rows, above, waiting)
    if len(rows) * 8 < len(lines) - len(above):
        return []
    return rows and [*above[-20:], (0, list(_HEADER)), *rows]


def _close(rows: list[Line], above: list[Line], waiting: list[tuple[int, str]]) -> None:
    """The lines after a reign's dates are where it was won, and then anything else about it."""
    texts = [text for _, text in waiting]
    if not rows:
        above += [(number, [text]) for number, text in waiting]
    elif texts and "," in texts[0] and not texts[0].endswith("."):
        rows[-1][1].extend([texts[0], " ".join(texts[1:])])
    else:
        rows[-1][1].extend(["", " ".join(texts)])
    waiting.clear()
