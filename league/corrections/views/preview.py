"""The page that shows what a change to the past would do, whichever form it came from."""

from collections.abc import Sequence
from typing import Any

from django.forms import BoundField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.corrections.queries.account import Account
from league.web.responses import REFUSED

# The page has its own. It sends every other field of the form back as it came.
_NOT_CARRIED = ("csrfmiddlewaretoken", "token", "based_on", "follows", "step", "shown", "later")


def preview_page(
    request: HttpRequest, account: Account, *, questions: Sequence[BoundField] = (), data: Any = None
) -> HttpResponse:
    """Saving from it posts the same form again, with the account's digest and any answers.

    `data` is sent in place of what was posted, such as the text of an uploaded file.
    """
    own = {*_NOT_CARRIED, *(question.name for question in questions)}
    carried = []
    for name, values in (data or request.POST).lists():
        carried += [(name, value) for value in values if name not in own]
    # A save that waited on a phone, or that the records have overtaken, must not pass for done.
    was_to_save = request.POST.get("step") == "save"
    context = {"account": account, "carried": carried, "questions": questions, "was_to_save": was_to_save}
    return render(request, "corrections/preview.html", context, status=REFUSED if was_to_save else 200)
