"""Text files and pasted rows."""

import csv
import io
import re
from collections.abc import Iterator

from league.refusal import Refusal
from league.spreadsheets.cells import without_markup
from league.spreadsheets.grid import MOST_COLUMNS, Line

# A file of one column has no separator. Tab comes first so that its commas stay in the names.
_SEPARATORS = "\t,;|"
_SEP_LINE = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
# A height's inches, which close no quotation that was opened lines before.
_INCHES = r"(?<!\d'\d)(?<!\d'\d\d)"


def separators_to_try(text: str) -> tuple[list[str], str]:
    """The likeliest first, and the text without a chat's fence or Excel's `sep=` line."""
    # The fence leaves an empty line, so that the rows keep their numbers.
    text = re.sub(r"\A```\w*$|^```\s*\Z", "", text, flags=re.MULTILINE)
    if declared := _SEP_LINE.match(text):
        return [declared[1]], text[declared.end() :]
    lines = [line for line in text[:20_000].split("\n") if line.strip()]

    def is_rare(separator: str) -> bool:
        return sum(separator in line for line in lines) * 4 <= len(lines) * 3

    return list(_SEPARATORS) if "\t" in text else sorted(_SEPARATORS, key=is_rare), text


def read_lines(text: str, separator: str) -> Iterator[Line]:
    """The rows that are not empty. A Markdown table is read as it would be shown."""
    is_markdown = separator == "|" and re.search(r"(?m)^[ |:]*-[-: ]*\|[-:| ]*$", text[:20_000])
    rows = csv.reader(
        io.StringIO(_properly_quoted(text, re.escape(separator))),
        delimiter=separator,
        skipinitialspace=separator != " ",
        escapechar="\\" if is_markdown else None,
    )
    try:
        for number, cells in enumerate(rows, 1):
            if "".join(cells[MOST_COLUMNS:]).strip():
                raise Refusal(f"Row {number} has more than {MOST_COLUMNS} columns.")
            # The line under the header of a Markdown table is as good as empty.
            if not re.fullmatch(r"[\s:]*(?:-[-\s:]*)?", "".join(cells)):
                yield number, list(map(without_markup if is_markdown else str, cells[:MOST_COLUMNS]))
    except csv.Error:
        raise Refusal(f"Line {rows.line_num} has a cell that is too long to read.") from None


def _properly_quoted(text: str, sep: str) -> str:
    """The csv module would drop the marks from `"Jungle" Jim`, and let a lone one swallow rows."""
    doubles_them = re.search(rf'(?<![\\{sep}\n])""|""(?![{sep}\n]|\Z)', text)
    if not doubles_them and re.search(rf'\\"(?:[^"{sep}\n]|"(?:[{sep}\n]|\Z))', text):
        text = text.replace('\\"', '""')
    closed = rf'"(?:[^"\n]++|"")*+"|"(?:[^"]++|"")*+{_INCHES}"'
    cell = rf'(?:^|(?<={sep})) *+(?:({closed}) *+(?={sep}|$)|("[^{sep}\n]*))'
    return re.sub(cell, _in_quotes, text, flags=re.MULTILINE)


def _in_quotes(cell: re.Match[str]) -> str:
    return cell[1] or '"' + cell[2].replace('"', '""') + '"'
