"""Title histories."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.records.drawings.timeline import measure_of, timeline
from league.records.history.book import open_book
from league.records.history.players import manager_tonight
from league.records.story.contenders import contenders_by_belt
from league.records.titles.lineage import Lineage
from league.views.book.paging import few, newest_first
from league.views.doors import door


@door()
def titles(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    book = open_book(campaign)
    lineages = sorted(book.lineages, key=lambda line: line.belt.retired)
    belts = [(lineage, contenders_by_belt(book)[lineage.belt.pk]) for lineage in lineages]
    return render(request, "book/titles.html", {"belts": belts, "caught_up": book.caught_up})


@door()
def title(request: HttpRequest, campaign: Campaign, belt_id: int) -> HttpResponse:
    book = open_book(campaign)
    lineage = next((line for line in book.lineages if line.belt.pk == book.box.belt_id(belt_id)), None)
    if lineage is None:
        raise Http404
    page = newest_first(request, lineage.reigns, 20)
    context = {
        "book": book,
        "lineage": lineage,
        "manager": manager_tonight(book, lineage.current.wrestler) if lineage.current else None,
        "contenders": contenders_by_belt(book)[lineage.belt.pk],
        "page": page,
        "bars": timeline(Lineage(lineage.belt, list(page)[::-1])),
        "measure": measure_of(list(page)),
        "totals": few(request, "champions", lineage.totals(), 10),
    }
    return render(request, "book/title.html", context)
