"""Text whose rows have fewer cells than its header.

People leave off a row's last cells, which is harmless. A table copied from a page as text also breaks its rows
wherever a cell has two lines, and leaves out the cells that span. What the cells hold tells these apart.
"""

import re
from collections import Counter
from itertools import pairwise
from statistics import fmean

from league.phrases import counted
from league.refusal import Refusal
from league.spreadsheets.grid import DATE, GAP, PROMOTION, Line, Shape, shape_of, shown

_DATES = ("date", "end")
_FIGURES = (
    *("number", "reign", "days", "defences", "height", "weight", "spaces", "copies", "dice", "cash"),
    *("payout", "winner_dice", "loser_dice", "round", "winner_purse", "loser_purse"),
)
# How the second line of a cell begins, and a row never does.
_CONTINUES = re.compile(r"\((?!vacan)|def\.? |defeated |beat |and |& ")
_PROSE = re.compile(r"(?:\S+ ){7}.*|[a-z]\S* .*|\S+ .*[a-z\d]{3}\.(?:\[\w+\])*")
# Kinds of text that tell one column from the next: a town with its state, and a sentence.
_LOOKS = (re.compile(r"[A-Z][\w .'-]+, [A-Z][\w ,]+"), re.compile(r".*[a-z\d]{3}\.(?:\[\w+\])*", re.DOTALL))
_DATED_NAME = re.compile(rf"\b(?:{DATE})\b|^(?:19|20)\d\d\b|\((?:19|20)\d\d\)", re.IGNORECASE)
_MOST_BREAKS = 8
_ADVICE = "Paste the table unedited on the Spreadsheets page, or into a spreadsheet first."


def lined_up(
    body: list[Line], places: dict[str, list[int]], width: int, warnings: list[str], *, tabs: bool
) -> list[Line]:
    """Broken rows are joined where only one reading fits. Any other row that is out of line is refused."""
    if all(len(cells) >= width for _, cells in body):
        return body
    table = _Columns(body, places, width)
    table.refuse_one_cell_a_line(body, tabs=tabs)
    if tabs:
        body = table.rejoined(body, warnings)
    short = [line for line in body if len(line[1]) < width]
    # Whatever wrote the empty cell at the end of one row wrote them all, though the text's own end may be trimmed.
    padded = tabs and any(len(cells) == width and not cells[-1].strip() for _, cells in body)
    mostly_whole = width > 2 and len(short) * 2 < len(body) and all(len(cells) == 1 for _, cells in short)
    # In a list of cards a bare name is usual, so it is doubted only under a cell that it could carry on.
    doubted = {below[0] for above, below in pairwise(body) if padded and above[1][-1].strip()}
    all_whole = table.is_history and (padded or mostly_whole)
    for line in short:
        if len(line[1]) == 1:
            astray = tabs and table.is_stray_text(
                line[1][0], among_whole_rows=(all_whole or line[0] in doubted) and line is not body[-1]
            )
        else:
            astray = table.is_shifted(line[1]) or (tabs and table.has_text_out_of_place(line[1]))
            astray = astray or (padded and line is not body[-1])
        if astray:
            raise _out_of_line(line, width)
    if tabs and len(short) * 2 <= len(body):
        warnings += [
            f"Row {number}, {shown(cells)}, has fewer cells than the header. They were read from the left."
            for number, cells in short
            if number != body[-1][0] and (len(cells) > 1 or table.shapes[0] == "text")
        ]
    return body


def one_cell_a_line(line: Line) -> Refusal:
    return Refusal(
        f"Row {line[0]}, {shown(line[1])}: the rows do not line up, because each cell is on a line of its own. "
        f"{_ADVICE}"
    )


def refuse_cells_run_together(body: list[Line]) -> None:
    """Most lines of what would pass for a list of names hold a date."""
    dated = [line for line in body if _DATED_NAME.search(line[1][0][:400])]
    if len(dated) * 2 > len(body):
        raise Refusal(
            f"Row {dated[0][0]}, {shown(dated[0][1])}: a name and a date are run together. "
            "Put a comma or a tab between the cells of each row, under a header such as “Champion, Date”."
        )


def _out_of_line(line: Line, width: int) -> Refusal:
    number, cells = line
    missing = "one cell" if width - len(cells) == 1 else f"{width - len(cells)} cells"
    return Refusal(
        f"Row {number}, {shown(cells)}: the rows do not line up. This one is {missing} short of the header, as "
        f"when a cell holds a line break or is merged with another. Put the row right, on one line. {_ADVICE}"
    )


class _Columns:
    def __init__(self, body: list[Line], places: dict[str, list[int]], width: int) -> None:
        self.width, self.is_history = width, "champion" in places
        whole = [cells for _, cells in body if len(cells) == width][:50]
        # The share of each column's cells that have each look.
        self.looks = {
            look: [fmean(bool(look.fullmatch(row[at][:400])) for row in whole) for at in range(width)]
            for look in (_LOOKS if whole else ())
        }
        self.shapes = [_usual_shape([cells[index] for cells in whole]) for index in range(width)]
        for column, indexes in places.items():
            for index in indexes:
                self.shapes[index] = (
                    "date" if column in _DATES else "figure" if column in _FIGURES else "text"
                )

    def refuse_one_cell_a_line(self, body: list[Line], *, tabs: bool) -> None:
        if len(body) < self.width or any(len(cells) > 1 for _, cells in body):
            return
        if any(shape_of(cells[0]) == "date" for _, cells in body) or (tabs and len(body) % self.width == 0):
            raise one_cell_a_line(body[0])

    def is_shifted(self, cells: list[str]) -> bool:
        """A date or a figure is to the left of a column where it belongs."""
        missing = self.width - len(cells)
        return any(
            any(_fits(shape, wanted) for wanted in self.shapes[index + 1 : index + 1 + missing])
            for index, shape in enumerate(map(shape_of, cells))
            if shape not in ("text", "blank") and not _fits(shape, self.shapes[index])
        )

    def has_text_out_of_place(self, cells: list[str]) -> bool:
        """Words stand for a reign's date or number, or a cell looks only like those in a column to its right."""
        if (
            self.is_history
            and self.looks
            and any(
                shape != "text" and _clashes(cell, shape)
                for cell, shape in zip(cells, self.shapes, strict=False)
            )
        ):
            return True
        missing = self.width - len(cells)
        for look, alike in self.looks.items():
            for index, cell in enumerate(cells[1:], 1):
                to_the_right = max(alike[index + 1 : index + 1 + missing])
                if look.fullmatch(cell[:400]) and not alike[index] and to_the_right > 0.5:
                    return True
        return False

    def is_stray_text(self, cell: str, *, among_whole_rows: bool) -> bool:
        """A line with no tab, which would be taken for a name."""
        if self.shapes[0] != "text" or GAP.search(cell) or PROMOTION.search(cell[:400]):
            return False
        if shape_of(cell) == "date" or _CONTINUES.match(cell) or _PROSE.fullmatch(cell.strip()[:400]):
            return True
        return among_whole_rows and "vaca" not in cell.lower()

    def rejoined(self, body: list[Line], warnings: list[str]) -> list[Line]:
        rows, joined, at = [], [], 0
        while at < len(body):
            number, cells = body[at]
            taken = 1
            if whole := self._whole_row([cells for _, cells in body[at : at + _MOST_BREAKS]]):
                cells, taken = whole
                joined.append(number)
            rows.append((number, cells))
            at += taken
        if joined:
            warnings.append(
                f"Line breaks inside cells had split {counted(len(joined), 'row')}, starting with row "
                f"{joined[0]}. The pieces were joined again."
            )
        return rows

    def _whole_row(self, lines: list[list[str]]) -> tuple[list[str], int] | None:
        """The first few lines as one row, and how many they are."""
        row, taken = lines[0], 1
        for cells in lines[1:]:
            fits = len(row) + len(cells) - 1 <= self.width
            continues = _goes_on(row, cells)
            # A line alone in the first column is more often a heading.
            if not fits or (len(row) in (1, self.width) and not continues):
                break
            row, taken = [*row[:-1], f"{row[-1]}\n{cells[0]}", *cells[1:]], taken + 1
        if taken == 1 or len(row) != self.width:
            return None
        pieces = lines[:taken]
        proven = any(_goes_on(above, cells) or self.is_shifted(cells) for above, cells in pairwise(pieces))
        return (row, taken) if self._clashes(row) == 0 and (proven or self._clashes(pieces[-1][:1])) else None

    def _clashes(self, cells: list[str]) -> int:
        """Cells with no digit in a column of dates or figures, and dates in any other."""
        return sum(_clashes(cell, wanted) for cell, wanted in zip(cells, self.shapes, strict=False))


def _goes_on(above: list[str], below: list[str]) -> bool:
    return above[-1].endswith((" and", " &")) or bool(_CONTINUES.match(below[0]))


def _clashes(cell: str, wanted: Shape) -> bool:
    if wanted in ("date", "figure"):
        return shape_of(cell) == "text" and not re.search(r"\d|present|current", cell, re.IGNORECASE)
    return wanted == "text" and shape_of(cell) == "date"


def _usual_shape(cells: list[str]) -> Shape:
    """Blank if there is no telling."""
    shapes = Counter(shape for shape in map(shape_of, cells) if shape != "blank")
    usual = shapes.most_common(1)[0][0] if shapes else "blank"
    return "figure" if usual == "year" else usual


def _fits(shape: Shape, wanted: Shape) -> bool:
    return shape == wanted or (shape == "year" and wanted in ("date", "figure"))
