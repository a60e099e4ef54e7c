"""The page of a card or a player, and two wrestlers head to head."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import CARD_DECKS
from league.models import Campaign
from league.record_book.queries import card_history, takings
from league.record_book.queries.book import Book
from league.record_book.queries.card_history import (
    effect_records,
    face_then,
    names_outgrown,
    reigns_of,
    sticker_stories,
)
from league.record_book.queries.careers import bouts, career, outcome
from league.record_book.queries.charts import money_columns, rating_chart
from league.record_book.queries.opening import open_book
from league.record_book.queries.players import player_career
from league.record_book.queries.rankings import rankings_by_id, recent_ratings
from league.record_book.queries.rivalries import rivalry
from league.record_book.queries.takings import made_in_matches, matches_in
from league.web.decorators import campaign_view
from league.web.responses import few, newest_first, numbered_session, whole_number

_MATCHES_A_PAGE = 10
_MEETINGS_A_PAGE = 20
_NIGHTS_A_PAGE = 12
_NIGHTS_CHARTED = 20
_MATCHES_IN_A_FORM_GUIDE = 10


@campaign_view()
def card(request: HttpRequest, campaign: Campaign, card_id: int) -> HttpResponse:
    book = today = open_book(campaign)
    if (number := whole_number(request.GET.get("session"))) is not None:
        as_of = numbered_session(campaign, number)
        book = Book(campaign, as_of)
    if (shown := book.catalogue.cards.get(card_id)) is None:
        raise Http404
    effects = effect_records(book, shown)
    stories = sticker_stories(book, shown, effects)
    # A sticker's own effects are told in its story.
    untold = effects
    for story in stories:
        untold = [record for record in untold if not record.is_of(story.sticker)]
    context = {
        "card": face_then(book, shown),
        "name_today": shown.name,
        "former_names": [] if book.as_of else names_outgrown(book, shown),
        "deck": CARD_DECKS[shown.kind],
        "as_of": book.as_of,
        "has_results_only": book.has_results_only,
        "nights": today.nights,
        "stickers": few(request, "stickers", stories),
        "effect_records": untold,
    }
    details = {"wrestler": _wrestler, "territory": _territory, "event": _event}[shown.kind]
    context |= details(request, book, shown)
    return render(request, f"record_book/{shown.kind}.html", context)


def _wrestler(request: HttpRequest, book: Book, wrestler: CardFace) -> dict[str, Any]:
    results = book.results_by_card[wrestler.id]
    income = takings.income(book, wrestler)
    page = newest_first(request, results, _MATCHES_A_PAGE)
    reigns = reigns_of(book, wrestler)
    latest = results[-_MATCHES_IN_A_FORM_GUIDE:]
    return {
        "belts": [belt for belt, reign in reigns if reign.current],
        "biography": book.biographies.get(wrestler.id, ""),
        "career": career(book, wrestler),
        "form_guide": [outcome(result, wrestler.id) for result in latest],
        "ranked": rankings_by_id(book).get(wrestler.id),
        "chart": rating_chart(recent_ratings(book, wrestler, _NIGHTS_CHARTED)),
        "reigns": few(request, "reigns", reigns),
        "reign_count": sum(reign.counted for _, reign in reigns),
        "income": income,
        "earned": made_in_matches(book, wrestler, income.total),
        "opponents": few(request, "opponents", card_history.head_to_head(book, wrestler)),
        "page": page,
        "bouts": bouts(book, page, wrestler=wrestler, paid=income.by_match),
    }


def _territory(request: HttpRequest, book: Book, territory: CardFace) -> dict[str, Any]:
    income = takings.income(book, territory)
    page = newest_first(request, matches_in(book, territory, income), _MATCHES_A_PAGE)
    best = max(income.by_night.values(), default=0)
    held = []
    for night in book.nights:
        if night.id in income.by_night and not night.results_only:
            take = income.by_night[night.id]
            held.append((night.number, take, take == best))
    return {
        "income": income,
        "best_night": best if held else None,
        "chart": money_columns(held[-_NIGHTS_CHARTED:]),
        "page": page,
        "bouts": bouts(book, page, paid=income.by_match),
    }


def _event(request: HttpRequest, book: Book, event: CardFace) -> dict[str, Any]:
    gate = takings.gate(book, event)
    page = newest_first(request, book.results_by_card[event.id], _MATCHES_A_PAGE)
    return {
        "at_its_event": True,
        "gate": gate,
        "purses": made_in_matches(book, event, gate.purses),
        "regulars": few(request, "wrestlers", gate.wrestlers),
        "page": page,
        "bouts": bouts(book, page),
    }


@campaign_view()
def player(request: HttpRequest, campaign: Campaign, player_id: int) -> HttpResponse:
    book = open_book(campaign)
    if (person := book.catalogue.players.get(player_id)) is None:
        raise Http404
    career = player_career(book, person)
    piles = []
    for finish in career.total.nights:
        if finish.cash is not None:
            piles.append((finish.night.number, finish.cash, finish.won))
    context = {
        "player": person,
        "career": career,
        "chart": money_columns(piles[-_NIGHTS_CHARTED:]),
        "reigns": few(request, "reigns", career.reigns),
        "wrestlers": few(request, "wrestlers", career.wrestlers),
        "page": newest_first(request, career.total.nights, _NIGHTS_A_PAGE),
    }
    return render(request, "record_book/player.html", context)


@campaign_view()
def head_to_head(request: HttpRequest, campaign: Campaign, card_id: int, other_id: int) -> HttpResponse:
    book = open_book(campaign)
    one, other = book.catalogue.cards.get(card_id), book.catalogue.cards.get(other_id)
    if not (one and other and one is not other and one.kind == other.kind == "wrestler"):
        raise Http404
    pair = rivalry(book, one, other)
    page = newest_first(request, pair.results, _MEETINGS_A_PAGE)
    context = {"pair": pair, "page": page, "bouts": bouts(book, page)}
    return render(request, "record_book/head_to_head.html", context)
