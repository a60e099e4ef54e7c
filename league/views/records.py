from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.models import Campaign, Session
from league.views.doors import door, to


@door()
def home(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return redirect(to(campaign, "table"))


@door()
def records(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    sessions = Session.live.filter(campaign=campaign).order_by("-date", "-number")
    return render(request, "records.html", {"sessions": sessions})
