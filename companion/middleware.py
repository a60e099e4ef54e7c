from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from league.devices.views.invites import lan_addresses, lan_port

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class OwnerOnlyMiddleware(LoginRequiredMiddleware):
    """A view is the owner's alone unless it says otherwise, as a door does. The owner is the only user."""

    def process_view(self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any) -> Any:
        # Django's own loads the user before it looks at the view, which would cost every poll a query.
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, view_args, view_kwargs)
        return None


def lan_hosts(get_response: Handler) -> Handler:
    """With --lan, this computer's own addresses pass the Host check, even one it gets while serving."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if lan_port():
            try:
                request.get_host()
            except DisallowedHost:
                settings.ALLOWED_HOSTS = list({*settings.ALLOWED_HOSTS, *lan_addresses()})
        return get_response(request)

    return middleware


def page_policies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # A cached form would carry a token that has been spent.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
