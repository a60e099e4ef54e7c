"""Rows of text with fewer or more cells than their header.

People leave off a row's last cells, which is harmless. A table copied from a page as text also breaks
its rows wherever a cell has two lines, and leaves out the cells that span. The whole rows tell these apart.
"""

import re
from collections import defaultdict
from itertools import compress, pairwise

from league.phrases import counted
from league.spreadsheets.grid import GAP, RUNNING, Line, quoted, shape_of, shown
from league.spreadsheets.layout import Layout
from league.spreadsheets.questions import LEAVE_OUT, Asker

_FIGURES = re.compile(r"number|reign|days|defences|.eight|spaces|copies|.*dice|cash|payout|round|.*purse")
# How the second line of a cell begins, and a row never does.
_CONTINUES = re.compile(r"\((?!vacan)|def\.? |defeated |beat |and |& ")
_PROSE = re.compile(r"(?:\S+ ){7}.*|[a-z]\S* .*[a-z]\.|\S+ .*[a-z\d]{3}\.(?:\[\w+\])*")
_STATE = re.compile("[A-Z]{2}")
_MOST_BREAKS = 8
# How much better another reading must suit the whole rows, in a file that often stops its rows early.
_CLEARLY_BETTER = 0.9


def line_up(layout: Layout, kind: str, asker: Asker) -> None:
    """Makes each row as wide as the header. Broken rows are joined where only one reading fits."""
    if any(len(cells) != len(layout.header) for _, cells in layout.body):
        layout.body = _Aligner(layout, asker).rows()


class _Aligner:
    def __init__(self, layout: Layout, asker: Asker) -> None:
        self.layout, self.asker, self.width = layout, asker, len(layout.header)
        self.is_pasted = layout.separator == "\t"
        whole = [cells for _, cells in layout.body if len(cells) == self.width][:50]
        samples = [[row[at] for row in whole if row[at].strip()] for at in range(self.width)]
        self.shapes = [_wanted_shape(layout.field_at(at), cells) for at, cells in enumerate(samples)]
        self.traits = list(map(_shares_of_traits, samples))
        self.body = self._rejoined(layout.body) if self.is_pasted else layout.body
        # Whatever wrote the empty cell at the end of one row wrote them all.
        self.is_padded = any(not cells[-1].strip() for cells in whole)
        self.short_rows = sum(len(cells) < self.width for _, cells in self.body)

    def rows(self) -> list[Line]:
        rows: list[Line] = []
        carried = ""
        for number, cells in self.body:
            cells, carried = [carried + cells[0], *cells[1:]], ""
            answer = self._place_of_lone_line(number, cells, rows) if len(cells) == 1 else "keep"
            if answer == "above":
                rows[-1][1][-1] += f"\n{cells[0]}"
            elif answer == "below":
                carried = f"{cells[0]}\n"
            elif answer == "keep" and (fitted := self._fitted(number, cells)):
                rows.append((number, fitted))
        return rows

    def _place_of_lone_line(self, number: int, cells: list[str], above: list[Line]) -> str:
        """A line with no separator, which would be taken for a name."""
        text, is_last = cells[0].strip()[:400], number == self.body[-1][0]
        if self.width == 1 or self.shapes[0] != "text" or GAP.search(text) or "vaca" in text.lower():
            return "keep"
        may_go_on = "champion" in self.layout.places or (
            self.is_padded and above and above[-1][1][-1].strip()
        )
        is_rare = self.is_pasted and not is_last and self.short_rows * 2 < len(self.body)
        if not (_CONTINUES.match(text) or _PROSE.fullmatch(text) or (may_go_on and is_rare)):
            return "keep"
        labels = {"keep": "It is a row of its own"}
        if above:
            labels["above"] = "It ends the row above"
        if not is_last:
            labels["below"] = "It begins the row below"
        cause = "this line has one cell, so the rows do not line up. What is it?"
        return self.asker.ask(f"row-{number}", f"Row {number}, {shown(cells)}: {cause}", labels | LEAVE_OUT)

    def _fitted(self, number: int, cells: list[str]) -> list[str] | None:
        """None for a row that is to be left out."""
        extra = len(cells) - self.width
        plain = [*cells, *[""] * -extra][: self.width]
        if not extra or len(cells) == 1 or not self.layout.separator:
            return plain if extra < 0 else cells
        readings = self._with_gaps(cells) if extra < 0 else self._with_joins(cells)
        fewest = min(self._clashes(row) for _, row in readings.values())
        readings = {key: each for key, each in readings.items() if self._clashes(each[1]) == fewest}
        is_doubtful = fewest < self._clashes(plain) or any(map(str.strip, cells[self.width :]))
        if extra > 0 and self.layout.separator == ",":
            # A comma before a state has pushed an empty cell off the end.
            is_doubtful = is_doubtful or (bool(plain[-1]) and any(map(_STATE.fullmatch, plain)))
        if extra < 0 and not is_doubtful:
            others = [row for key, (_, row) in readings.items() if row != plain and key != "no-date"]
            is_doubtful = any(self._gain(plain, row) > self._margin(number, cells) for row in others)
        if not is_doubtful:
            return plain
        how = f"{counted(abs(extra), 'cell')} {'shorter' if extra < 0 else 'longer'} than the header"
        what = "Which is missing?" if extra < 0 else "Which cells are one?"
        asked = f"Row {number}, {shown(cells)}: this row is {how}, so the rows do not line up. {what}"
        labels = {key: label for key, (label, _) in readings.items()}
        answer = self.asker.ask(f"row-{number}", asked, labels | LEAVE_OUT)
        return readings[answer][1] if answer in readings else None

    def _with_gaps(self, cells: list[str]) -> dict[str, tuple[str, list[str]]]:
        """Each way to read a short row, with its label, by its answer."""
        missing = self.width - len(cells)
        readings: dict[str, tuple[str, list[str]]] = {}
        for at in range(len(cells), -1, -1):
            column = self.layout.field_at(at)
            if not readings or column not in ("name", "champion"):
                label = "Missing: " + " to ".join(map(self.layout.heading, sorted({at, at + missing - 1})))
                readings[f"no-{column or at + 1}"] = label, [*cells[:at], *[""] * missing, *cells[at:]]
        return readings

    def _with_joins(self, cells: list[str]) -> dict[str, tuple[str, list[str]]]:
        """Each way to read a row in which a cell holds the separator."""
        size, glue = len(cells) - self.width + 1, f"{self.layout.separator} ".lstrip("\t")
        readings = {"drop": (f"Drop {shown(cells[self.width :])}", cells[: self.width])}
        for at in range(self.width):
            joined = glue.join(filter(str.strip, cells[at : at + size]))
            label = f"{self.layout.heading(at)} is {quoted(joined)}"
            readings[f"join-{at + 1}"] = label, [*cells[:at], joined, *cells[at + size :]]
        return readings

    def _margin(self, number: int, cells: list[str]) -> float:
        """By how much another reading of a short row must be better, to be worth asking about."""
        if self.is_pasted and self.is_padded and number != self.body[-1][0]:
            return float("-inf")
        if (self.is_padded or self.short_rows == 1) and all(map(str.strip, cells)):
            # A history's cell that suits two columns equally is in doubt too.
            return -0.01 if "champion" in self.layout.places and not cells[-1].endswith("+") else 0
        return float("inf") if "name" in self.layout.places else _CLEARLY_BETTER

    def _gain(self, plain: list[str], other: list[str]) -> float:
        """How much more like the rest of their columns the cells are, in the other reading."""
        before, after = ([at for at, cell in enumerate(row) if cell.strip()] for row in (plain, other))
        gains = []
        for old, new in zip(before, after, strict=True):
            if old != new and self.traits[old] and self.traits[new]:
                traits = _traits(plain[old].strip())
                gains.append(sum(self.traits[new][trait] - self.traits[old][trait] for trait in traits))
        return sum(gains) if gains else -1

    def _clashes(self, cells: list[str]) -> int:
        return sum(map(_clashes, filter(None, cells), compress(self.shapes, cells)))

    def _rejoined(self, body: list[Line]) -> list[Line]:
        rows, at = [], 0
        while at < len(body):
            cells, taken = self._whole_row([cells for _, cells in body[at : at + _MOST_BREAKS]])
            rows.append((body[at][0], cells))
            at += taken
        return rows

    def _whole_row(self, lines: list[list[str]]) -> tuple[list[str], int]:
        """The first few lines as one row, if they must be one, and how many they are."""
        row, taken, is_proven = lines[0], 1, False
        for above, cells in pairwise(lines):
            goes_on = above[-1].endswith((" and", " &")) or bool(_CONTINUES.match(cells[0]))
            # A line alone in the first column is more often a heading.
            if len(row) + len(cells) - 1 > self.width or (len(row) in (1, self.width) and not goes_on):
                break
            row, taken = [*row[:-1], f"{row[-1]}\n{cells[0]}", *cells[1:]], taken + 1
            is_proven = is_proven or goes_on or self._clashes(cells) > 0
        is_whole = is_proven and len(row) == self.width and not self._clashes(row)
        return (row, taken) if is_whole else (lines[0], 1)


def _wanted_shape(column: str, samples: list[str]) -> str:
    """Blank if there is no telling."""
    if column:
        return "date" if column in ("date", "end") else "figure" if _FIGURES.fullmatch(column) else "text"
    usual = max(shapes := list(map(shape_of, samples)), key=shapes.count, default="blank")
    return "figure" if usual == "year" else usual


def _clashes(cell: str, wanted: str) -> bool:
    shape = shape_of(cell)
    if shape == "text":
        return wanted in ("date", "figure") and not re.search(rf"\d|{RUNNING}", cell, re.IGNORECASE)
    if shape == "year":
        return wanted == "text"
    return "blank" not in (shape, wanted) and shape != wanted


def _traits(cell: str) -> set[str]:
    """What tells one column of text from the next."""
    words = cell[:400].split()
    marks = {"comma": "," in cell, "stop": cell.endswith("."), "small": any(map(str.islower, words))}
    length = min(len(words), 3)
    return {f"{length} words", f"from {words[0]}", f"to {words[-1]}", *map(str, marks.items())}


def _shares_of_traits(samples: list[str]) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for cell in samples:
        for trait in _traits(cell.strip()):
            shares[trait] += 1 / len(samples)
    return shares
