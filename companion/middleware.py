"""What guards every request: its host, who may see it, its headers, and wrong guesses."""

import datetime
import ipaddress
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from companion.models import Guess
from league.admin.access import is_for_organisers
from league.devices.network import lan_addresses, lan_port

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
MOST_GUESSES = 10
WINDOW = datetime.timedelta(minutes=5)


def lan_hosts(get_response: Handler) -> Handler:
    """With --lan, this computer's addresses pass the Host check, even one that is new."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if lan_port():
            try:
                request.get_host()
            except DisallowedHost:
                settings.ALLOWED_HOSTS = list({*settings.ALLOWED_HOSTS, *lan_addresses()})
        return get_response(request)

    return middleware


def page_policies(get_response: Handler) -> Handler:
    """Adds the content security policy, and keeps pages out of caches."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # A cached form would carry a token that has been spent.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class OwnerOnlyMiddleware(LoginRequiredMiddleware):
    """A view is the owner's alone unless its decorator says otherwise.

    The owner is the only user. The admin judges for itself which organisers may enter.
    """

    def process_view(self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any) -> Any:
        # Django's own loads the user first, which would cost every poll a query.
        if getattr(view_func, "login_required", True) and not is_for_organisers(request):
            return super().process_view(request, view_func, view_args, view_kwargs)
        return None


class GuessLimitMiddleware(MiddlewareMixin):
    """Limits wrong guesses at the password and at each kind of link, for each address."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], args: Any, secrets: dict[str, Any]
    ) -> HttpResponse | None:
        if not hasattr(view, "limits_guesses") or not (secrets or request.method == "POST"):
            return None
        # A guess dated in the future was made before the clock was set back.
        now = timezone.now()
        Guess.objects.exclude(made_at__range=(now - WINDOW, now + WINDOW)).delete()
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
