"""A read-only view for a television."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from league.commentary.queries.big_screen import load_billboard
from league.models import Campaign
from league.web.decorators import campaign_view


@campaign_view()
def big_screen(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.headers.get("HX-Request"):
        # It has scripts and styles of its own, and htmx would swap in only its body.
        return HttpResponseClientRedirect(request.path)
    context = {"board": load_billboard(campaign)}
    return render(request, "commentary/big_screen.html", context)
