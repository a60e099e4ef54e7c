"""Running the site's own views as a spectator, with no sign-in, cookie or device."""

from pathlib import Path

from django.contrib.auth.models import AnonymousUser
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from league.models import Campaign
from league.records.history.book import keep_book_open
from league.views.access import SPECTATOR_NAME, Role, Visit
from league.views.publishing.contents import Item, item_at


class Spectator:
    """Use one inside the `one_moment` that read its campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.home = reverse("home", args=[campaign.pk])
        keep_book_open(self.campaign)

    def open(self, item: Item) -> tuple[Item, HttpResponse]:
        """Where it led, and what was there."""
        assert item.route is not None
        request = self._request(item)
        arguments = {name: value for name, value in item.route.kwargs.items() if name != "campaign_id"}
        # Past the door, which `item_at` has found open to spectators.
        view = vars(item.route.func)["__wrapped__"]
        try:
            response: HttpResponse = view(request, self.campaign, **arguments)
        except Http404:
            return item, render(request, "book/missing.html")
        if "Location" not in response:
            return item, response
        if onward := item_at(response["Location"], home=self.home):
            return self.open(onward)
        return item, render(request, "book/missing.html")

    def _request(self, item: Item) -> HttpRequest:
        request = HttpRequest()
        request.method, request.user = "GET", AnonymousUser()
        request.path = request.path_info = item.path
        vars(request).update(
            GET=QueryDict(item.query),
            visit=Visit(self.campaign, Role.SPECTATOR, SPECTATOR_NAME, published=True),
        )
        return request


def static_file(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()
