"""A player's page, and two wrestlers head to head."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.records.drawings.charts import money_columns
from league.records.history.book import open_book
from league.records.history.bouts import bouts
from league.records.history.players import player_career
from league.records.history.rivalries import rivalry
from league.views.book.paging import few, newest_first
from league.views.doors import door


@door()
def player(request: HttpRequest, campaign: Campaign, player_id: int) -> HttpResponse:
    book = open_book(campaign)
    if (person := book.box.players.get(player_id)) is None:
        raise Http404
    career = player_career(book, person)
    nights = career.total.nights
    context = {
        "player": person,
        "career": career,
        "chart": money_columns([(f.night.number, f.cash, f.won) for f in nights if f.cash is not None][-20:]),
        "reigns": few(request, "reigns", career.reigns),
        "wrestlers": few(request, "wrestlers", career.wrestlers),
        "page": newest_first(request, nights, 12),
    }
    return render(request, "book/player.html", context)


@door()
def head_to_head(request: HttpRequest, campaign: Campaign, card_id: int, other_id: int) -> HttpResponse:
    book = open_book(campaign)
    one, other = book.box.cards.get(card_id), book.box.cards.get(other_id)
    if one is None or other is None or one is other or {one.kind, other.kind} != {"wrestler"}:
        raise Http404
    pair = rivalry(book, one, other)
    page = newest_first(request, pair.results, 20)
    return render(request, "book/head_to_head.html", {"pair": pair, "page": page, "bouts": bouts(book, page)})
