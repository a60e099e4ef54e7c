"""Goals offered on the start page. They are fetched when asked for, so that page never opens the record book."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.forms.play.sessions import SEATS
from league.models import Campaign
from league.models.campaigns import NAME_LENGTH
from league.names import tidy
from league.records.history.book import open_book
from league.records.story.goal_offers import offer_goals
from league.views.access import Role
from league.views.doors import door


@door(get=Role.PLAYER)
def offers(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    names = {seat: tidy(request.GET.get(f"player_{seat}", ""))[:NAME_LENGTH] for seat in SEATS}
    offered = offer_goals(open_book(campaign), list(dict.fromkeys(filter(None, names.values()))))
    seats = [(f"goal_{seat}", name, offered.get(name, [])) for seat, name in names.items()]
    return render(request, "goals/offers.html#seats", {"seats": seats, "nobody": not offered})
