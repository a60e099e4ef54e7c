"""What every assisted step shows besides itself."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.assistant.rounds import idle_champions
from league.records.play.hands import load_hands
from league.records.play.ring import rolled_but_unsaved
from league.records.play.table import Table
from league.views.assisted.secrecy import hands_open_to
from league.views.doors import REFUSED


def reminders(request: HttpRequest, table: Table) -> dict[str, Any]:
    if not table.campaign.assistant:
        return {"unsaved": rolled_but_unsaved(table)}
    draws = load_hands(table).draws_due if table.campaign.plot_hands else []
    return {
        "idle_champions": idle_champions(table),
        "draws_due": draws,
        "open_hands": hands_open_to(request, table) if draws else [],
    }


def step(
    request: HttpRequest, table: Table, template: str, form: BaseForm | None = None, **context: Any
) -> HttpResponse:
    refused = request.method == "POST" and form is not None and form.errors
    context = {"table": table, "form": form, **reminders(request, table), **context}
    return render(request, f"assisted/{template}.html", context, status=REFUSED if refused else 200)
