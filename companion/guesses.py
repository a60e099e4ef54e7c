"""Limits wrong guesses at the password and at each kind of link, for each address they come from."""

import datetime
import ipaddress
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from companion.models import Guess

MOST_GUESSES = 10
WINDOW = datetime.timedelta(minutes=5)


class GuessLimitMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], args: Any, secrets: dict[str, Any]
    ) -> HttpResponse | None:
        if not hasattr(view, "limits_guesses") or not (secrets or request.method == "POST"):
            return None
        # A guess dated in the future was made before the clock was set back.
        Guess.objects.exclude(made_at__range=(timezone.now() - WINDOW, timezone.now() + WINDOW)).delete()
        source = {"address": _address(request), "route": view.__name__}
        # Written before it is judged, so that guesses sent all at once count each other.
        guess = Guess.objects.create(**source)
        if Guess.objects.filter(**source).count() <= MOST_GUESSES:
            vars(request)["guess"] = guess
            return None
        guess.delete()
        response = render(request, "429.html", {"minutes": WINDOW.seconds // 60}, status=429)
        response["Retry-After"] = WINDOW.seconds
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code < 400 and (guess := vars(request).get("guess")):
            guess.delete()
        return response


def _address(request: HttpRequest) -> str:
    text = request.META.get("REMOTE_ADDR", "")
    if settings.RINGSIDE_URL:
        # The proxy adds the last one. Anything before it is only the visitor's word.
        text = request.headers.get("X-Forwarded-For", text).rpartition(",")[2].strip()
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return ""
    if isinstance(address, ipaddress.IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
