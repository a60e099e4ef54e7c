"""Excel workbooks. Each sheet is measured before it is read, since reading fills in its whole extent."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree

from league.refusal import Refusal
from league.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, DateCell, Line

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
            self.sheets = self._visible_sheets()
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def lines(self, name: str) -> list[Line]:
        with _damage_refused():
            failed = _failed_formulas(self._archive.read(self.sheets[name]))
            rows = self._book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        lines = {n: list(map(_text, row)) for n, row in enumerate(rows, 1) if row.count("") < len(row)}
        for number, column in failed:
            cells = lines.setdefault(number, [])
            cells += [""] * (column - len(cells))
            cells[column - 1] = _FAILED_FORMULA
        return [line for line in sorted(lines.items()) if any(map(str.strip, line[1]))]

    def _visible_sheets(self) -> dict[str, str]:
        """Their places in the archive, by their names."""
        links = ElementTree.fromstring(self._archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        parts = {}
        for sheet in ElementTree.fromstring(self._archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            target = next(targets[link] for key, link in sheet.items() if key.endswith("}id"))
            if sheet.get("state", "visible") == "visible" and "chartsheets/" not in target:
                parts[sheet.attrib["name"]] = "xl/" + target.lstrip("/").removeprefix("xl/")
        return parts


def _failed_formulas(xml: bytes) -> list[tuple[int, int]]:
    """By row and column. The sheet is refused as soon as it proves too large."""
    failed, row, column, width, height = [], 1, 0, 0, 0
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "row":
            row, column = int(element.get("r", row)) + 1, 0
            element.clear()
        elif tag == "c":
            row, column = _place(element.get("r", "")) or (row, column + 1)
            if not len(element):
                continue
            width, height = max(width, column), max(height, row)
            if width > MOST_COLUMNS or height * width > MOST_CELLS or height > 5 * MOST_ROWS:
                raise Refusal(
                    f"The sheet reaches row {height:,} and column {width:,}, which is too large to read. "
                    "Delete any stray cell that far out, or copy the table to a new workbook."
                )
            lacks_result = element.find("{*}f") is not None and not element.findtext("{*}v")
            if element.get("t") == "e" or (lacks_result and element.get("t") != "str"):
                failed.append((row, column))
    return failed


def _place(address: str) -> tuple[int, int] | None:
    found, column = re.fullmatch(r"([A-Z]+)([1-9]\d*)", address.upper()), 0
    for letter in found[1][:4] if found else "":
        column = column * 26 + ord(letter) - ord("A") + 1
    return (int(found[2]), column) if found else None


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
