"""Uploading and downloading score sheets, and putting a corrected one in place of a night."""

import dataclasses
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify

from league.corrections.queries.account import Account, NeedsPreview
from league.corrections.views.preview import preview_page
from league.galaxy.queries import games_of
from league.journal.actions.entries import new_token
from league.models import Campaign, Session
from league.refusal import Refusal
from league.score_sheets.document import sheet_text
from league.score_sheets.forms import ReplacementForm, SheetsForm
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import (
    REFUSED,
    done,
    form_page,
    named_file,
    numbered_session,
    posted,
    refusals_on,
    to,
)

if TYPE_CHECKING:
    from league.score_sheets.files import Imported


@dataclass(frozen=True)
class Attempt:
    name: str
    imported: "Imported | None" = None
    refusal: str = ""
    # The nights that it may be a corrected copy of, and its text, for the answer to send again.
    same_nights: list[Session] = field(default_factory=list)
    text: str = ""
    # What it would change in the nights after it, which the person is to see first.
    account: Account | None = None


@campaign_view(get=Role.ORGANISER, lock=False)
def sheets(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The page's script sends one file at a time, to show progress. Without it they all come at once."""
    form = SheetsForm(posted(request), request.FILES or None)
    files = form.sheets() if form.is_valid() else []
    attempts = _import(request, files)
    refused = bool(form.errors) or any(attempt.refusal for attempt in attempts)
    context = {
        "form": form if refused else SheetsForm(),
        "attempts": attempts,
        "not_tried": [name for name, _ in files[len(attempts) :]],
        "sessions": Session.live.filter(campaign=campaign).order_by("-date", "-number"),
        "games": games_of(campaign).reverse(),
    }
    template = "score_sheets/sheets.html"
    if "one_of_several" in request.POST:
        template += "#attempts"
    return render(request, template, context, status=REFUSED if refused else 200)


def _import(request: HttpRequest, files: list[tuple[str, bytes]]) -> list[Attempt]:
    """Stops at the first that is refused."""
    from league.score_sheets.files import import_sheet
    from league.score_sheets.same_night import SameNight

    ask = "ask" in request.POST
    attempts: list[Attempt] = []
    for name, data in files:
        try:
            # A sheet sent twice is known by its content, so the form's token is not needed.
            stamp = dataclasses.replace(stamp_of(request), token=new_token(), based_on=None)
            imported = import_sheet(stamp, data, ask=ask)
        except NeedsPreview as unseen:
            refusal = "It comes before nights that are recorded already."
            return [*attempts, Attempt(name, refusal=refusal, text=sheet_text(data), account=unseen.account)]
        except SameNight as same:
            question = Attempt(name, refusal=str(same), same_nights=same.nights, text=sheet_text(data))
            return [*attempts, question]
        except Refusal as refusal:
            return [*attempts, Attempt(name, refusal=str(refusal))]
        attempts.append(Attempt(name, imported))
    return attempts


@campaign_view()
def session(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    from league.score_sheets.files import session_sheet

    night = numbered_session(campaign, number)
    return _attachment(campaign, f"session-{number}", session_sheet(night))


@campaign_view()
def game(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    from league.score_sheets.files import game_sheet

    played = get_object_or_404(games_of(campaign), number=number)
    return _attachment(campaign, f"galaxy-{number}", game_sheet(played))


def _attachment(campaign: Campaign, what: str, text: str) -> HttpResponse:
    name = f"{slugify(campaign.name, allow_unicode=True)[:40] or 'ringside'}-{what}.yaml"
    return named_file(name, text, "application/yaml; charset=utf-8")


@campaign_view(get=Role.ORGANISER, lock=False)
def replace(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Previews a corrected sheet in place of the night, and then saves it."""
    from league.score_sheets.files import import_sheet
    from league.score_sheets.same_night import Replacing

    session, step = numbered_session(campaign, number), request.POST.get("step")
    form = ReplacementForm(posted(request), request.FILES or None)
    if step != "edit" and form.is_valid():
        stamp, text = stamp_of(request, reason=form.cleaned_data["reason"]), form.cleaned_data["text"]
        with refusals_on(request, form, lock=False):
            try:
                wish = Replacing(number, must_be_seen=True)
                imported = import_sheet(stamp, text.encode("utf-8-sig"), replacing=wish)
            except NeedsPreview as unseen:
                data = request.POST.copy()
                data["pasted"] = text
                return preview_page(request, unseen.account, data=data)
            if not imported.account:
                raise Refusal(imported.warnings[0])
            messages.success(request, imported.account.summary)
            return done(request, None, then=to(campaign, "session", number))
    context = {"heading": f"Replace session {number}", "cancel": to(campaign, "corrections", number)}
    return form_page(request, form, "score_sheets/replacement_form.html", session=session, **context)
