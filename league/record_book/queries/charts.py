"""Line and column charts, laid out for templates to draw as SVG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from league.phrases import dollars
from league.record_book.queries.book import Book
from league.record_book.queries.players import campaign_standings
from league.table.queries.piles import pile_counts
from league.table.queries.table import Table

# The picture is 340 units wide; the templates say so too.
_LEFT, _RIGHT, _TOP = 34, 336, 8
_ROOM_FOR_NAMES = 80
_LABEL_HEIGHT = 13
_NAME_LETTERS = 8
_NIGHTS_RACED = 60
_LEADERS_RACED = 5
# Where the bottom edge is, on a chart of several lines, of one, and of columns.
_TALL, _SHORT, _COLUMNS_BOTTOM = 170, 90, 100
_MOST_GRID_STEPS = 5

# A line's name, which is blank if it is the only one, and its values.
_Series = tuple[str, list[int]]


@dataclass(frozen=True)
class Tick:
    at: float
    label: str


@dataclass(frozen=True)
class Line:
    points: str
    end_y: float
    label_y: float
    name: str
    figure: str


@dataclass(frozen=True)
class Column:
    x: float
    y: float
    width: float
    height: float
    caption: str
    starred: bool


@dataclass(frozen=True)
class Chart:
    bottom: int
    right: int
    levels: list[Tick]
    marks: list[Tick]
    lines: Sequence[Line] = ()
    columns: Sequence[Column] = ()


def cash_chart(table: Table) -> Chart | None:
    """Each player's cash when the draft ended, then after everything that moved money."""
    if table.session.results_only:
        return _piles_chart(table)
    moments = _moments_with_payments(table)
    if not moments:
        return None
    step_of = {moment: step for step, moment in enumerate(moments, start=1)}
    rows: list[_Series] = []
    for player in table.seats.values():
        moved = [0] * (len(moments) + 1)
        for line in player.ledger:
            if line.round_number is None:
                moved[-1] += line.amount
            else:
                moved[step_of.get((line.round_number, line.position), 0)] += line.amount
        rows.append((player.name, list(accumulate(moved))))
    first_steps = {}
    for step in reversed(range(len(moments))):
        round_number, _ = moments[step]
        first_steps[round_number] = step
    marks = {step: f"R{number}" for number, step in first_steps.items()}
    return _line_chart(rows, marks, _TALL, dollars)


def _moments_with_payments(table: Table) -> list[tuple[int, int]]:
    """Each as a round and a position, in order, without the draft."""
    moments = set()
    for player in table.seats.values():
        for line in player.ledger:
            if line.round_number:
                moments.add((line.round_number, line.position))
    return sorted(moments)


def _piles_chart(table: Table) -> Chart | None:
    """The piles of those who stayed, in each round in which all of them were counted."""
    piles = {}
    rounds = list(range(table.round.number + 1))
    for player in table.players:
        counts = {count.round_number: count.cash for count in pile_counts(player)}
        piles[player.name] = counts
        rounds = [number for number in rounds if number in counts]
    if len(rounds) < 2:
        return None
    rows = []
    for name, counts in piles.items():
        rows.append((name, [counts[number] for number in rounds]))
    labels = [f"R{number}" if number else "Draft" for number in rounds]
    return _line_chart(rows, dict(enumerate(labels)), _TALL, dollars)


def rating_chart(ratings: dict[int, int]) -> Chart | None:
    """One wrestler's rating, from its value by session number."""
    return _session_chart(list(ratings), [("", list(ratings.values()))])


def nights_won_chart(book: Book) -> Chart | None:
    """The five leaders' totals over the latest nights."""
    numbers = [night.number for night in book.nights if night.ended]
    rows: list[_Series] = []
    for total in campaign_standings(book)[:_LEADERS_RACED]:
        won = {finish.night.number for finish in total.nights if finish.won}
        so_far = list(accumulate(int(number in won) for number in numbers))
        rows.append((total.player.name, so_far[-_NIGHTS_RACED:]))
    return _session_chart(numbers[-_NIGHTS_RACED:], rows)


def money_columns(nights: list[tuple[int, int, bool]]) -> Chart | None:
    """A column for each session number, its dollars and whether to pick it out."""
    amounts = [amount for _, amount, _ in nights]
    if len(nights) < 2 or not any(amounts):
        return None
    low, high = min(0, *amounts), max(0, *amounts)
    height, levels = _scale(low, high, _COLUMNS_BOTTOM, dollars)
    stride = (_RIGHT - _LEFT) / max(len(nights), 6)
    columns = [
        Column(
            x=round(_LEFT + (index + 0.12) * stride, 1),
            y=height(max(amount, 0)),
            width=round(stride * 0.76, 1),
            height=round(abs(height(amount) - height(0)), 1),
            caption=f"Session {number}: {dollars(amount)}",
            starred=starred,
        )
        for index, (number, amount, starred) in enumerate(nights)
    ]
    marks = []
    for index, text in _session_marks([number for number, _, _ in nights]).items():
        marks.append(Tick(round(_LEFT + (index + 0.5) * stride, 1), text))
    return Chart(_COLUMNS_BOTTOM, _RIGHT, levels, marks, columns=columns)


def _session_chart(numbers: list[int], rows: list[_Series]) -> Chart | None:
    """A value for each row after each of these sessions."""
    if len(numbers) < 2:
        return None
    bottom = _TALL if len(rows) > 1 else _SHORT
    return _line_chart(rows, _session_marks(numbers), bottom, str)


def _session_marks(numbers: list[int]) -> dict[int, str]:
    """Labels by index, counting back from the latest, as many as fit."""
    gap = len(numbers) // 8 + 1
    return {index: f"S{numbers[index]}" for index in range(len(numbers) - 1, -1, -gap)}


def _line_chart(
    rows: list[_Series],
    marks: dict[int, str],
    bottom: int,
    label: Callable[[int], str],
) -> Chart:
    low = min(min(values) for _, values in rows)
    high = max(max(values) for _, values in rows)
    height, levels = _scale(low, high, bottom, label)
    first_name, first_values = rows[0]
    right = _RIGHT - (_ROOM_FOR_NAMES if first_name else _LEFT)
    stride = (right - _LEFT) / (len(first_values) - 1)
    xs = [round(_LEFT + step * stride, 1) for step in range(len(first_values))]
    label_heights = _spread([height(values[-1]) for _, values in rows], bottom)
    lines = []
    for (name, values), label_y in zip(rows, label_heights, strict=True):
        points = [f"{x},{height(value)}" for x, value in zip(xs, values, strict=True)]
        if len(name) > _NAME_LETTERS:
            name = name[: _NAME_LETTERS - 1] + "…"
        last = values[-1]
        lines.append(Line(" ".join(points), height(last), label_y, name, label(last)))
    ticks = [Tick(xs[step], text) for step, text in marks.items()]
    return Chart(bottom, right, levels, ticks, lines)


def _scale(
    low: int,
    high: int,
    bottom: int,
    label: Callable[[int], str],
) -> tuple[Callable[[int], float], list[Tick]]:
    """From a value to its height, with a few gridlines on round numbers."""
    step = _grid_step(high - low)
    floor = low // step * step
    ceiling = max(ceil(high / step) * step, floor + step)

    def height(value: int) -> float:
        return round(bottom - (value - floor) / (ceiling - floor) * (bottom - _TOP), 1)

    levels = range(floor, ceiling + 1, step)
    return height, [Tick(height(level), label(level)) for level in levels]


def _grid_step(span: int) -> int:
    """The least of 1, 2, 5, 10, 20, 50 and so on that covers the span in a few steps."""
    power = 1
    while True:
        for step in (power, 2 * power, 5 * power):
            if step * _MOST_GRID_STEPS >= span:
                return step
        power *= 10


def _spread(wanted: list[float], bottom: int) -> list[float]:
    """Moves labels apart until none overlaps, keeping them in the picture."""
    top_first = sorted(range(len(wanted)), key=lambda index: wanted[index])
    placed = list(wanted)
    y = float(_TOP - _LABEL_HEIGHT)
    for done, index in enumerate(top_first, start=1):
        lowest = bottom - (len(wanted) - done) * _LABEL_HEIGHT
        y = min(max(wanted[index], y + _LABEL_HEIGHT), lowest)
        placed[index] = round(y, 1)
    return placed
