"""For a device that cannot scan an invite, such as an app on an iPhone's Home Screen."""

import re

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.views.reading import outside_one_moment
from league.views.sign_in import turned_away

_LINK = re.compile(r"/(join|watch|sign-in)/([\w-]+)", re.ASCII | re.IGNORECASE)
_ROUTES = {"join": "join", "watch": "watch", "sign-in": "owner-link"}


@outside_one_moment
@login_not_required
def typed_invite(request: HttpRequest) -> HttpResponse:
    """Only leads to the link's own page on this server, which judges the code and limits guesses."""
    typed = request.GET.get("invite", "")[:500]
    # The page that turns it away shows it again, to be put right.
    again = {"invite": typed}
    if link := _LINK.search(typed):
        return redirect(reverse(_ROUTES[link[1].lower()], args=[link[2]], query=again))
    if code := re.fullmatch(r"/?([A-Za-z0-9]+)/?", "".join(typed.split())):
        return redirect(reverse("join", args=[code[1]], query=again))
    return turned_away(request, "That is not an invite. Type the link under the code on the Invite page.")
