"""Keeping long lists short."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

_T = TypeVar("_T")
# Each page of a list costs as much as its whole history, so in a published book the pages grow instead.
_MOST_PUBLISHED_PAGES = 3
_FEWEST_PUBLISHED_ROWS = 50
# There, "Show all" is a second copy of the whole page, which a short list is not worth.
_LONGEST_PUBLISHED_WHOLE = 30


def _is_published(request: HttpRequest) -> bool:
    return bool((visit := vars(request).get("visit")) and visit.published)


def newest_first(request: HttpRequest, oldest_first: Sequence[_T], size: int) -> Page[_T]:
    if _is_published(request):
        size = max(_FEWEST_PUBLISHED_ROWS, math.ceil(len(oldest_first) / _MOST_PUBLISHED_PAGES))
    return Paginator(oldest_first[::-1], size, orphans=size // 5).get_page(request.GET.get("page"))


@dataclass(frozen=True)
class Few(Generic[_T]):
    """The top of a list. `?all=NAME` shows the whole of it."""

    name: str
    rows: Sequence[_T]
    total: int


def few(request: HttpRequest, name: str, rows: Sequence[_T], size: int = 6) -> Few[_T]:
    longest_whole = _LONGEST_PUBLISHED_WHOLE if _is_published(request) else size + 1
    whole = request.GET.get("all") == name or len(rows) <= longest_whole
    return Few(name, rows if whole else rows[:size], len(rows))
