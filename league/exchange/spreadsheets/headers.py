"""A header that takes up several lines: in two tiers, or with line breaks in its cells."""

from collections.abc import Iterator
from typing import NamedTuple

from league.exchange.spreadsheets.columns import joined_header, match_columns
from league.exchange.spreadsheets.shapes import shape_of

_MOST_LINES = 5


class Header(NamedTuple):
    cells: list[str]
    # The indexes of its first and last lines.
    first: int
    last: int


def whole_header(rows: list[list[str]], at: int, kind: str, *, tabs: bool) -> Header:
    """`rows[at]` is the line most like a header. Only text with tabs has breaks that are not in quotes."""
    plain = [Header(rows[at], at, at), *_with_lower_tier(Header(rows[at], at, at), rows, kind)]
    broken = _with_breaks(plain[0], rows, kind) if tabs else []

    def widest_below(header: Header) -> int:
        return max(map(len, rows[header.last + 1 :]), default=0)

    def ends_a_heading(header: Header) -> bool:
        """“Days” and “held” make one heading, where “Name” and “Rex” do not."""
        word, *others = rows[header.last]
        return (
            header.last > at
            and not others
            and word.islower()
            and bool(match_columns(header.cells[-1:], kind))
        )

    def merit(header: Header) -> tuple[int, ...]:
        is_wide_enough = len(header.cells) >= widest_below(header)
        known, distinct = len(match_columns(header.cells, kind)), len(set(header.cells))
        return is_wide_enough, known, distinct, ends_a_heading(header), header.first - header.last

    likely = (
        each
        for each in broken
        if ends_a_heading(each) or len(rows[at]) < len(each.cells) == widest_below(each)
    )
    return max([plain[-1], *likely], key=merit)


def _with_breaks(line: Header, rows: list[list[str]], kind: str) -> list[Header]:
    """Every way in which the lines around this one could belong to it."""
    readings = [line]
    if line.first:
        readings.append(Header(_across_a_break(rows[line.first - 1], line.cells), line.first - 1, line.last))
    # The list grows as it is walked, so each reading is extended in its turn.
    for header in readings:
        below = header.last + 1
        if below - line.first >= _MOST_LINES or not _could_be_headings(rows[below : below + 1]):
            continue
        readings.append(Header(_across_a_break(header.cells, rows[below]), header.first, below))
        readings += _with_lower_tier(header, rows, kind)
        if _could_be_headings(rows[below + 1 : below + 2]):
            readings += _with_lower_tier(header, rows, kind, broken=True)
    return readings[1:]


def _with_lower_tier(
    header: Header, rows: list[list[str]], kind: str, *, broken: bool = False
) -> Iterator[Header]:
    last = header.last + 1 + broken
    if kind == "titles" and last < len(rows):
        lower = _across_a_break(rows[last - 1], rows[last]) if broken else rows[last]
        if cells := joined_header(header.cells, lower, kind):
            yield Header(cells, header.first, last)


def _across_a_break(upper: list[str], lower: list[str]) -> list[str]:
    return [*upper[:-1], f"{upper[-1]}\n{lower[0]}", *lower[1:]]


def _could_be_headings(rows: list[list[str]]) -> bool:
    return bool(rows) and all(shape_of(cell) in ("text", "blank") for cell in rows[0])
