"""The page at which what waits on a phone leaves one address and arrives at another."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from league.web.middleware import outside_one_moment

_KEPT_BY_THE_BROWSER = f"private, max-age={365 * 24 * 60 * 60}"


@outside_one_moment
@login_not_required
@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    """It is the same for everyone, so a browser can keep it for when the address no longer answers."""
    page = render_to_string("devices/waiting.html")
    return HttpResponse(page, headers={"Cache-Control": _KEPT_BY_THE_BROWSER})
