"""A read-only view for a television."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import Campaign
from league.records.history.big_screen import load_billboard
from league.views.doors import door


@door()
def big_screen(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return render(request, "phones/big_screen.html", {"board": load_billboard(campaign), "stay_awake": True})
