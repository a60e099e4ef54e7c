"""The one page that lists the ways to bring records in and take them out."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.exchange.samples.starter import lacks_starter_cards
from league.models import Campaign
from league.views.access import Role
from league.views.doors import door


@door(get=Role.OWNER)
def import_export(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "bring_in/menu.html", {"lacks_starter": lacks_starter_cards(campaign)})
