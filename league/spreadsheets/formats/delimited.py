"""Text files and pasted rows."""

import re
from collections.abc import Iterator

from league.refusal import Refusal
from league.spreadsheets.grid import MOST_COLUMNS, Line, quoted

# A file of one column has no separator to find. Tab comes first so that its commas stay in the names.
SEPARATORS = "\t,;|"
_SEP_LINE = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)


def declared_separator(text: str) -> tuple[str, str]:
    """The separators to try, and the text without Excel's `sep=` line."""
    if text.startswith("```") and text.rstrip().endswith("\n```"):
        # Copied from a chat, fence and all. Its lines stay, empty, so that the rows keep their numbers.
        text = text[text.index("\n") :].rstrip().removesuffix("```")
    if declared := _SEP_LINE.match(text):
        return declared[1], text[declared.end() :]
    return SEPARATORS, text


def commonest_separator(text: str, separators: str) -> str:
    """For text with no known heading. A list of names has none, though some of the names may hold a comma."""
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    used = (sep for sep in separators if sum(sep in line for line in lines) * 4 > len(lines) * 3)
    return separators[0] if "\t" in text else next(used, separators[0])


def is_markdown(text: str) -> bool:
    return bool(re.search(r"(?m)^[ |:]*-[-: ]*\|[-:| ]*$", text[:20_000]))


def read_lines(text: str, separator: str) -> Iterator[Line]:
    """The csv module would drop the quotes from a pasted `"Jungle" Jim`, or in strict mode refuse it."""
    sep = re.escape(separator)
    quote = '\\"' if _escapes_with_backslashes(text, sep) else '""'
    in_quotes = r'[^"\\]++|\\.' if quote != '""' else '[^"]++|""'
    # Markdown writes a bar inside a cell as `\|`.
    unquoted = r"(?:\\\||[^|\n])*+" if separator == "|" else rf"[^{sep}\n]*+"
    cell = re.compile(rf'(?: *+"((?:{in_quotes})*+)" *+|({unquoted}))({sep}|\n|\Z)')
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
            cells.append(bare if inside is None else inside.replace(quote, '"'))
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


def _escapes_with_backslashes(text: str, sep: str) -> bool:
    """As databases and scripts do, where a spreadsheet would double the quotation mark."""
    doubled = re.search(rf'(?<![\\{sep}\n])""|""(?![{sep}\n]|\Z)', text)
    return not doubled and bool(re.search(rf'\\"(?:[^"{sep}\n]|"(?:[{sep}\n]|\Z))', text))


def _left_open(inside: str | None, bare: str, separator: str) -> bool:
    if inside is None:
        return bare.lstrip().startswith('"') and bare.count('"') == 1
    # The inches of a height in a later row would close it, and swallow the rows between.
    _, newline, last_line = inside.rpartition("\n")
    return bool(newline and separator in last_line and re.search(r"\d' ?\d+$", last_line[-9:]))
