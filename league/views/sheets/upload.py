from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.actions.deeds import Stamp
from league.exchange.sheets.document import sheet_text
from league.forms.bring_in.sheets import SheetsForm
from league.models import Campaign, Session
from league.records.play.galaxy import games_of
from league.refusal import Refusal
from league.views.access import Role, visit_of
from league.views.doors import REFUSED, door, posted

if TYPE_CHECKING:
    from league.exchange.sheets.files import Imported


@dataclass(frozen=True)
class Attempt:
    name: str
    imported: "Imported | None" = None
    refusal: str = ""
    # The nights that it may be a corrected copy of, and its text, for the answer to send again.
    same_nights: list[Session] = field(default_factory=list)
    text: str = ""


@door(get=Role.OWNER, lock=False)
def sheets(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The page's script sends one file at a time, to show progress. Without it they all come at once."""
    form = SheetsForm(posted(request), request.FILES or None)
    attempts = _import(request, form.sheets()) if form.is_valid() else []
    refused = bool(form.errors) or any(attempt.refusal for attempt in attempts)
    context = {
        "form": form if refused else SheetsForm(),
        "attempts": attempts,
        "sessions": Session.live.filter(campaign=campaign).order_by("-date", "-number"),
        "games": games_of(campaign).reverse(),
    }
    template = "sheets/sheets.html" + "#attempts" * ("one_of_several" in request.POST)
    return render(request, template, context, status=REFUSED if refused else 200)


def _import(request: HttpRequest, files: list[tuple[str, bytes]]) -> list[Attempt]:
    from league.exchange.sheets.files import import_sheet
    from league.exchange.sheets.same_night import SameNight

    visit, ask = visit_of(request), "ask" in request.POST
    attempts = []
    for name, data in files:
        try:
            # A sheet sent twice is known by its content, so the form's token is not needed.
            attempts.append(Attempt(name, import_sheet(Stamp(visit.campaign, visit.author), data, ask=ask)))
        except SameNight as same:
            return [
                *attempts,
                Attempt(name, refusal=str(same), same_nights=same.nights, text=sheet_text(data)),
            ]
        except Refusal as refusal:
            visit.campaign.refresh_from_db()
            return [*attempts, Attempt(name, refusal=str(refusal))]
    return attempts
