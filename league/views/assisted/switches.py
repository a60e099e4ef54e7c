"""How much help the table wants, and the rules it is helped with."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from league.actions.campaigns import set_switches
from league.models import Campaign
from league.records.order import open_session
from league.views.access import Role
from league.views.doors import back, door

_SWITCHES = ("assistant", "booking_board", "plot_hands")


@door(post=Role.PLAYER)
@require_POST
def switch(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    set_switches(campaign, **{name: request.POST[name] == "on" for name in _SWITCHES if name in request.POST})
    return back(request)


@door()
def rules(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    session = open_session(campaign)
    return render(request, "assisted/rules.html", {"house": session or campaign, "session": session})
