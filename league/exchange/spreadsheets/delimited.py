"""Text files and pasted rows."""

import codecs
import re
from collections.abc import Iterator

from league.exchange.spreadsheets.grid import MOST_COLUMNS, Line, quoted
from league.refusal import Refusal

# A file of one column has no separator to find. Tab comes first so that its commas stay in the names.
SEPARATORS = "\t,;|"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SEP_LINE = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
# What Cyrillic, Japanese and old Mac files look like when they are read as Windows-1252.
_GARBLED = re.compile(r"[À-ÿ]{4}|[a-z][ŽŸŠŒ]|[A-Za-z][‚ƒ„‡ˆ‰][A-Za-z]|[ƒ‚].[ƒ‚]")
_RESAVE = "Save it as “CSV UTF-8” or as .xlsx."


def decode(data: bytes) -> str:
    """With plain newlines."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise Refusal(f"The file is not whole {encoding.upper()} text. {_RESAVE}") from None
        text = _windows_text(data, error.start)
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if re.search("[\0-\x08]", text):
        raise Refusal(f"This is not a spreadsheet or a text file. {_RESAVE}")
    return re.sub(r"\r\r?\n|\r", "\n", text)


def _unmarked(data: bytes) -> str | None:
    """UTF-16 with no byte order mark shows itself by the zero beside each Latin letter."""
    head = data[:200]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if abs(even - odd) * 4 <= len(head):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _windows_text(data: bytes, first_odd_byte: int) -> str:
    text = data.decode("cp1252", "replace")
    if "\0" in text:
        return text
    garbled = _GARBLED.search(text) or re.search("\ufffd|Ã[\xa0-¿]|â€", text)
    if garbled:
        line = text.count("\n", 0, max(garbled.start(), first_odd_byte)) + 1
        nearby = quoted(text[max(garbled.start() - 8, 0) : garbled.end() + 8])
        raise Refusal(f"Line {line}, near {nearby}: the letters are not all UTF-8 or Windows-1252. {_RESAVE}")
    return text


def declared_separator(text: str) -> tuple[str, str]:
    """The separators to try, and the text without Excel's `sep=` line."""
    if text.startswith("```") and text.rstrip().endswith("\n```"):
        # Copied from a chat, fence and all. Its lines stay, empty, so that the rows keep their numbers.
        text = text[text.index("\n") :].rstrip().removesuffix("```")
    if declared := _SEP_LINE.match(text):
        return declared[1], text[declared.end() :]
    return SEPARATORS, text


def read_lines(text: str, separator: str) -> Iterator[Line]:
    """The csv module would drop the quotes from a pasted `"Jungle" Jim`, or in strict mode refuse it."""
    sep = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{sep}\n]*+))({sep}|\n|\Z)')
    empty_rows = re.compile(rf"(?:[{sep} ]*+\n)*+")
    empty_cells = re.compile(rf"[{sep} ]*+(\n|\Z)")
    at = number = 0
    while at < len(text):
        if skipped := empty_rows.match(text, at):
            number, at = number + text.count("\n", at, skipped.end()), skipped.end()
        number += 1
        cells: list[str] = []
        while found := cell.match(text, at):
            inside, bare, ending = found.groups()
            if _left_open(inside, bare, separator):
                value = quoted(inside or bare)
                raise Refusal(f"Row {number}, {value}: a quotation mark is opened and never closed.")
            cells.append(bare if inside is None else inside.replace('""', '"'))
            at = found.end()
            if ending != separator:
                break
            if len(cells) >= MOST_COLUMNS:
                if not (rest := empty_cells.match(text, at)):
                    raise Refusal(f"Row {number} has more than {MOST_COLUMNS} columns.")
                at = rest.end()
                break
        if any(map(str.strip, cells)):
            yield number, cells


def _left_open(inside: str | None, bare: str, separator: str) -> bool:
    if inside is None:
        return bare.lstrip().startswith('"') and bare.count('"') == 1
    # The inches of a height in a later row would close it, and swallow the rows between.
    _, newline, last_line = inside.rpartition("\n")
    return bool(newline and separator in last_line and re.search(r"\d' ?\d+$", last_line[-9:]))
