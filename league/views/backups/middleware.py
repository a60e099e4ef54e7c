"""When the disk will not take a save, says why and keeps what was entered."""

import logging
import sys
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from league.storage_faults import REMEDIES, storage_fault
from league.views.doors import REFUSED

INSUFFICIENT_STORAGE = 507

_log = logging.getLogger(__name__)


class StorageMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        cause = vars(request).get("storage_fault")
        return _explain(request, cause) if cause else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        cause = storage_fault(error)
        return _explain(request, cause) if cause else None


@receiver(got_request_exception)
def _note_fault_outside_the_view(request: HttpRequest | None = None, **_: Any) -> None:
    """Signing in and reading an upload happen before the view, where `process_exception` does not reach."""
    if request:
        vars(request)["storage_fault"] = storage_fault(sys.exception())


def _explain(request: HttpRequest, cause: str) -> HttpResponse:
    _log.error("Ringside cannot save: %s. %s.", cause, REMEDIES[cause])
    # A view announces success before its transaction commits.
    list(messages.get_messages(request))
    saving = request.method == "POST"
    context = {"cause": cause, "remedy": REMEDIES[cause], "saving": saving}
    # Rendered without the request, whose context would go back to the database.
    if saving and request.headers.get("HX-Request"):
        headers = {
            "HX-Retarget": "#notices",
            "HX-Reselect": ".notice",
            "HX-Reswap": "innerHTML show:window:top",
            "HX-Push-Url": "false",
        }
        notice = render_to_string("backups/not_saved.html#notice", context | {"kept": True})
        return HttpResponse(notice, status=REFUSED, headers=headers)
    fields = _fields_to_send_again(request)
    context |= {"fields": fields, "kept": bool(fields), "action": request.get_full_path()}
    return HttpResponse(render_to_string("backups/not_saved.html", context), status=INSUFFICIENT_STORAGE)


def _fields_to_send_again(request: HttpRequest) -> list[tuple[str, Any]]:
    """None for a form with a file or a password, which a page cannot or should not carry."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]
