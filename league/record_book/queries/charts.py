"""Line and column charts, laid out for templates to draw as SVG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, count

from league.phrases import dollars
from league.record_book.queries.book import Book
from league.record_book.queries.players import campaign_standings
from league.table.queries.standings import pile_counts
from league.table.queries.table import Table

# The picture is 340 units wide; the templates say so too.
_LEFT, _RIGHT, _TOP = 34, 336, 8
_ROOM_FOR_NAMES = 80
_LABEL_HEIGHT = 13
_NAME_LETTERS = 8
_NIGHTS_RACED = 60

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


def _scale(
    low: int, high: int, bottom: int, label: Callable[[int], str]
) -> tuple[Callable[[int], float], list[Tick]]:
    """From a value to its height, with a few gridlines on round numbers."""
    step: int = next(
        size for power in count() for m in (1, 2, 5) if (size := m * 10**power) * 5 >= high - low
    )
    floor = low // step * step
    ceiling = max(-(-high // step) * step, floor + step)

    def height(value: int) -> float:
        return round(bottom - (value - floor) / (ceiling - floor) * (bottom - _TOP), 1)

    return height, [Tick(height(level), label(level)) for level in range(floor, ceiling + 1, step)]


def _line_chart(
    rows: list[_Series],
    marks: dict[int, str],
    bottom: int,
    label: Callable[[int], str],
) -> Chart:
    everything = [value for _, values in rows for value in values]
    height, levels = _scale(min(everything), max(everything), bottom, label)
    right = _RIGHT - (_ROOM_FOR_NAMES if rows[0][0] else _LEFT)
    stride = (right - _LEFT) / (len(rows[0][1]) - 1)
    lines = []
    label_heights = _spread([height(values[-1]) for _, values in rows], bottom)
    for (whose, values), label_y in zip(rows, label_heights, strict=True):
        points = " ".join(f"{_LEFT + i * stride:.1f},{height(value)}" for i, value in enumerate(values))
        name = whose if len(whose) <= _NAME_LETTERS else whose[: _NAME_LETTERS - 1] + "…"
        lines.append(Line(points, height(values[-1]), label_y, name, label(values[-1])))
    return Chart(
        bottom, right, levels, [Tick(round(_LEFT + i * stride, 1), text) for i, text in marks.items()], lines
    )


def _spread(wanted: list[float], bottom: int) -> list[float]:
    """Moves labels apart until none overlaps, keeping them in the picture."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed = list(wanted)
    last = float(_TOP - _LABEL_HEIGHT)
    for below, index in zip(reversed(range(len(order))), order, strict=True):
        last = placed[index] = min(max(wanted[index], last + _LABEL_HEIGHT), bottom - below * _LABEL_HEIGHT)
    return [round(y, 1) for y in placed]


def _sparse(labels: list[str]) -> dict[int, str]:
    """Counting back from the latest, as many as fit."""
    return {i: labels[i] for i in range(len(labels) - 1, -1, -(len(labels) // 8 + 1))}


def cash_chart(table: Table) -> Chart | None:
    """Each player's cash when the draft ended, then after everything that moved money."""
    if table.session.results_only:
        return _piles_chart(table)
    players = table.seats.values()
    ledger = (line for player in players for line in player.ledger)
    moments = sorted({(line.round_number, line.position) for line in ledger if line.round_number})
    if not moments:
        return None
    step_of = {moment: step for step, moment in enumerate(moments, start=1)}
    rows: list[_Series] = []
    for player in players:
        moved = [0] * (len(moments) + 1)
        for line in player.ledger:
            step = -1 if line.round_number is None else step_of.get((line.round_number, line.position), 0)
            moved[step] += line.amount
        rows.append((player.name, list(accumulate(moved))))
    starts = {number: step for step, (number, _) in reversed(list(enumerate(moments)))}
    return _line_chart(rows, {step: f"R{number}" for number, step in starts.items()}, 170, dollars)


def _piles_chart(table: Table) -> Chart | None:
    """The piles of those who stayed, in each round in which all of them were counted."""
    piles = {p.name: {count.round_number: count.cash for count in pile_counts(p)} for p in table.players}
    rounds = [n for n in range(table.round.number + 1) if all(n in counts for counts in piles.values())]
    if len(rounds) < 2:
        return None
    rows = [(name, [counts[number] for number in rounds]) for name, counts in piles.items()]
    marks = {step: f"R{number}" if number else "Draft" for step, number in enumerate(rounds)}
    return _line_chart(rows, marks, 170, dollars)


def race_chart(numbers: list[int], rows: list[_Series]) -> Chart | None:
    """A value for each row after each of these sessions."""
    if len(numbers) < 2:
        return None
    return _line_chart(rows, _sparse([f"S{number}" for number in numbers]), 170 if len(rows) > 1 else 90, str)


def nights_won_chart(book: Book) -> Chart | None:
    """The five leaders' totals over the latest nights."""
    numbers = [night.number for night in book.nights if night.ended]
    rows: list[_Series] = []
    for total in campaign_standings(book)[:5]:
        won = {finish.night.number for finish in total.nights if finish.won}
        rows.append((total.player.name, list(accumulate(int(n in won) for n in numbers))[-_NIGHTS_RACED:]))
    return race_chart(numbers[-_NIGHTS_RACED:], rows)


def money_columns(nights: list[tuple[int, int, bool]]) -> Chart | None:
    """From (session number, dollars, whether to pick it out)."""
    amounts = [amount for _, amount, _ in nights]
    if len(nights) < 2 or not any(amounts):
        return None
    bottom = 100
    height, levels = _scale(min(0, *amounts), max(0, *amounts), bottom, dollars)
    stride = (_RIGHT - _LEFT) / max(len(nights), 6)
    columns = [
        Column(
            x=round(_LEFT + (i + 0.12) * stride, 1),
            y=height(max(amount, 0)),
            width=round(stride * 0.76, 1),
            height=round(abs(height(amount) - height(0)), 1),
            caption=f"Session {number}: {dollars(amount)}",
            starred=starred,
        )
        for i, (number, amount, starred) in enumerate(nights)
    ]
    labels = _sparse([f"S{number}" for number, _, _ in nights])
    marks = [Tick(round(_LEFT + (i + 0.5) * stride, 1), text) for i, text in labels.items()]
    return Chart(bottom, _RIGHT, levels, marks, columns=columns)
