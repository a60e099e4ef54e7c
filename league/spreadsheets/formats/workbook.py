"""Excel workbooks. Each sheet is measured before it is read, since reading fills in its whole extent."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree
from xml.parsers import expat

from league.refusal import Refusal
from league.spreadsheets.grid import HEADER_DEPTH, MOST_COLUMNS, MOST_ROWS, DateCell, Line, too_many_rows

MOST_UNPACKED = 50 * 1024 * 1024
MOST_CELLS = 2_000_000
# Stands in a cell that the workbook holds no usable value for. calamine would read it as blank.
_FAILED_FORMULA = "#ERROR!"


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook

        with _damage_refused():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            if sum(part.file_size for part in self._archive.infolist()) > MOST_UNPACKED:
                raise Refusal("The workbook unpacks to more than 50 MB. Save the one sheet as CSV instead.")
            if "xl/workbook.xml" not in self._archive.namelist():
                raise Refusal("This is not an .xlsx workbook. Save it as .xlsx or as CSV.")
            # The sizes above are only what the archive claims; the checksums hold it to them.
            if self._archive.testzip():
                raise zipfile.BadZipFile
            self._parts = self._visible_sheets()
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    @property
    def sheet_names(self) -> list[str]:
        return list(self._parts)

    def lines(self, name: str) -> list[Line]:
        with _damage_refused():
            failed = _Survey(self._archive.read(self._parts[name])).failed
            rows = self._book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        lines = {
            n: [_text(cell) for cell in row] for n, row in enumerate(rows, 1) if row.count("") < len(row)
        }
        for number, column in failed:
            cells = lines.setdefault(number, [])
            cells += [""] * (column - len(cells))
            cells[column - 1] = _FAILED_FORMULA
        width = max(map(len, lines.values()), default=0)
        filled = ((number, cells) for number, cells in sorted(lines.items()) if any(map(str.strip, cells)))
        return [(number, cells + [""] * (width - len(cells))) for number, cells in filled]

    def _visible_sheets(self) -> dict[str, str]:
        links = ElementTree.fromstring(self._archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        parts = {}
        for sheet in ElementTree.fromstring(self._archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            target = next(targets[link] for key, link in sheet.items() if key.endswith("}id"))
            if sheet.get("state", "visible") == "visible" and "chartsheets/" not in target:
                parts[sheet.attrib["name"]] = "xl/" + target.lstrip("/").removeprefix("xl/")
        return parts


class _Survey:
    """Walks a sheet's XML, refusing as soon as it is too large, and notes the formulas that failed."""

    def __init__(self, xml: bytes) -> None:
        self.failed: set[tuple[int, int]] = set()
        self._filled_rows: set[int] = set()
        self._row = self._column = self._height = self._width = 0
        self._type = ""
        self._in_value = False
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._characters
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        self._in_value = tag == "v"
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "c":
            self._type, self._column = attributes.get("t", ""), self._column + 1
            if address := re.fullmatch(r"([A-Z]+)(\d+)", attributes.get("r", "").upper()):
                self._row, self._column = int(address[2]), 0
                for letter in address[1][:4]:
                    self._column = self._column * 26 + ord(letter) - ord("A") + 1
        elif tag in ("v", "is", "f") and self._row > 0 and self._column > 0:
            self._measure()
            if self._type == "e" or (tag == "f" and self._type != "str"):
                self.failed.add((self._row, self._column))

    def _characters(self, _text: str) -> None:
        if self._in_value and self._type != "e":
            self.failed.discard((self._row, self._column))

    def _measure(self) -> None:
        self._filled_rows.add(self._row)
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        if len(self._filled_rows) > MOST_ROWS + HEADER_DEPTH:
            raise too_many_rows()
        if self._width > MOST_COLUMNS or self._height * self._width > MOST_CELLS or self._row > 5 * MOST_ROWS:
            raise Refusal(
                f"The sheet reaches row {self._height:,} and column {self._width:,}, which is too large to read. "
                "Delete any stray cell that far out, or copy the table to a new workbook."
            )


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    # zipfile, zlib and expat each have their own errors, and a panic in calamine is not an Exception.
    except BaseException as error:
        raise Refusal("The workbook is damaged and cannot be opened. Save it again, or as CSV.") from error


def _text(cell: object) -> str:
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return DateCell(cell)
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
