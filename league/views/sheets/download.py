from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.text import slugify

from league.models import Campaign, Session
from league.records.play.galaxy import games_of
from league.views.doors import door
from league.views.files import named_file


@door()
def session(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    from league.exchange.sheets.files import session_sheet

    night = get_object_or_404(Session.live, campaign=campaign, number=number)
    return _attachment(campaign, f"session-{number}", session_sheet(night))


@door()
def game(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    from league.exchange.sheets.files import game_sheet

    played = get_object_or_404(games_of(campaign), number=number)
    return _attachment(campaign, f"galaxy-{number}", game_sheet(played))


def _attachment(campaign: Campaign, what: str, text: str) -> HttpResponse:
    name = f"{slugify(campaign.name, allow_unicode=True)[:40] or 'ringside'}-{what}.yaml"
    return named_file(name, text, "application/yaml; charset=utf-8")
