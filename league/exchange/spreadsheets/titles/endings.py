"""Reigns whose rows say when they ended."""

import re
from itertools import pairwise

from django.utils import timezone

from league.exchange.spreadsheets.dates import Dated
from league.exchange.spreadsheets.titles.reigns import ReignRow
from league.models import PastReign

_YEAR = re.compile(r"\d{4}|['’]\d\d|\d[-/.]\d")


def with_vacancies(line: list[ReignRow], warnings: list[str]) -> list[ReignRow]:
    """An end date leaves the belt vacant until the next reign. The champions are named already."""
    ended: list[ReignRow] = []
    for read, following in zip(line, [*line[1:], None], strict=True):
        ended.append(read)
        if not read.reign.ring_name:
            continue
        if read.end.is_before(read.dated):
            warnings.append(read.row.about("end", "this is before the reign began, so the date is not used."))
            ended += [] if following else [_vacancy(read, Dated())]
        elif read.end.parts > timezone.localdate().timetuple()[:3]:
            # Databases end a running reign in 9999.
            continue
        elif read.end.parts or (following is None and _YEAR.search(read.end.text)):
            ended += _after(read, following, warnings)
    for read, following in pairwise(ended):
        read.reign.before_gap = bool(read.gaps & following.gaps) and read.row is not following.row
    last = ended[-1]
    # Among rows that have ended, the one that has not is still running, whatever its days had come to.
    if last.reign.ring_name and (
        last.is_running or (not last.row.cells.get("end") and any(r.end.parts for r in line))
    ):
        last.reign.days = None
    return ended


def _after(read: ReignRow, following: ReignRow | None, warnings: list[str]) -> list[ReignRow]:
    if following is None or (following.reign.ring_name and read.end.is_before(following.dated)):
        return [_vacancy(read, read.end)]
    if not following.reign.ring_name and not following.dated.parts:
        following.reign.date, following.reign.date_text = read.end.date, read.end.text
    if following.dated.is_before(read.end):
        warnings.append(read.row.about("end", f"this is after row {following.row.number} begins."))
    began, end = read.reign.date, read.end.date
    if read.reign.days is None and began and end and following.reign.date != end:
        read.reign.days = (end - began).days
    return []


def _vacancy(after: ReignRow, dated: Dated) -> ReignRow:
    vacancy = PastReign(belt=after.reign.belt, date=dated.date, date_text=dated.text)
    return ReignRow(after.row, dated, vacancy, gaps=after.gaps)
