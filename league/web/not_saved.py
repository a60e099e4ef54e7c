"""Answers a request that could not be stored: says why, and keeps what was entered."""

import logging
import sys
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from league.storage_faults import BUSY, REMEDIES, UNREACHABLE, storage_fault
from league.web.responses import REFUSED

# In a request's META: the `NotSaved` for a body that did not arrive whole.
BODY_FAULT = "ringside.body_fault"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class NotSaved:
    """The answer to a request that could not be stored."""

    status: int
    message: str


def not_stored(cause: str) -> NotSaved:
    will_pass = cause in (BUSY, UNREACHABLE)
    status = HTTPStatus.SERVICE_UNAVAILABLE if will_pass else HTTPStatus.INSUFFICIENT_STORAGE
    return NotSaved(status, f"Ringside cannot write its records: {cause}. {REMEDIES[cause]}.")


class StorageMiddleware:
    """Explains a fault in storage, or in the request's body, in place of an error page."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if fault := request.META.get(BODY_FAULT):
            return _answer(request, fault)
        response = self.get_response(request)
        cause = vars(request).get("storage_fault")
        return _explain(request, cause) if cause else response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        cause = storage_fault(error)
        return _explain(request, cause) if cause else None


@receiver(got_request_exception)
def _note_fault_outside_the_view(request: HttpRequest | None = None, **_: Any) -> None:
    """Signing in and reading an upload are out of the reach of `process_exception`."""
    if request:
        vars(request)["storage_fault"] = storage_fault(sys.exception())


def _explain(request: HttpRequest, cause: str) -> HttpResponse:
    _log.error("Ringside cannot save: %s. %s.", cause, REMEDIES[cause])
    # A view announces success before its transaction commits.
    list(messages.get_messages(request))
    return _answer(request, not_stored(cause))


def _answer(request: HttpRequest, fault: NotSaved) -> HttpResponse:
    saving = request.method == "POST"
    context = {"words": fault.message, "saving": saving}
    # Rendered without the request, whose context would go back to the database. A 503 always gets the
    # whole page: the phone keeps what was entered, and sends it again by itself.
    if saving and request.headers.get("HX-Request") and fault.status != HTTPStatus.SERVICE_UNAVAILABLE:
        headers = {
            "HX-Retarget": "#notices",
            "HX-Reselect": ".notice",
            "HX-Reswap": "innerHTML show:window:top",
            "HX-Push-Url": "false",
        }
        notice = render_to_string("backups/not_saved.html#notice", context | {"kept": True})
        return HttpResponse(notice, status=REFUSED, headers=headers)
    fields = [] if BODY_FAULT in request.META else _fields_to_send_again(request)
    context |= {"fields": fields, "kept": bool(fields), "action": request.get_full_path()}
    return HttpResponse(render_to_string("backups/not_saved.html", context), status=fault.status)


def _fields_to_send_again(request: HttpRequest) -> list[tuple[str, Any]]:
    """None for a form with a file or a password, which a page cannot or should not carry."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    fields: list[tuple[str, Any]] = []
    for name, values in request.POST.lists():
        fields += [(name, value) for value in values]
    return fields
