"""Voiding a whole night, or swapping two of one date, with the preview that a result's correction has."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.actions.amending.nights import rehearse_night, swap_nights, void_night
from league.forms.corrections import Reason, VoidForm
from league.models import Campaign, Entry, Session
from league.records.amending.nights import swapping_notes, voiding_notes
from league.records.play.table import load_table
from league.views.access import Role
from league.views.corrections.previews import preview_context
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to


@door(get=Role.OWNER)
def void(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = _numbered(campaign, number)
    return _correct(
        request,
        session,
        partial(void_night, session=session),
        Reason("Like “it was a practice”"),
        heading=f"Void session {number}",
        button="Void the night",
        notes=list(voiding_notes(load_table(campaign, session))),
    )


@door(get=Role.OWNER)
def swap(request: HttpRequest, campaign: Campaign, number: int, later_number: int) -> HttpResponse:
    earlier, later = _numbered(campaign, number), _numbered(campaign, later_number)
    return _correct(
        request,
        earlier,
        partial(swap_nights, earlier=earlier, later=later),
        Reason("Like “entered out of order”"),
        heading=f"Swap sessions {number} and {later_number}",
        button="Swap them",
        notes=list(swapping_notes(earlier, later)),
    )


def _numbered(campaign: Campaign, number: int) -> Session:
    return get_object_or_404(Session.live, campaign=campaign, number=number)


def _correct(
    request: HttpRequest, session: Session, change: Callable[..., Entry], reason: Reason, **context: Any
) -> HttpResponse:
    campaign, step, form = session.campaign, request.POST.get("step"), VoidForm(posted(request))
    form.fields["reason"] = reason
    context |= {"session": session, "cancel": to(campaign, "corrections", session.number)}
    if step != "edit" and form.is_valid():
        stamp = stamp_of(request, reason=form.cleaned_data["reason"])
        with refusals_on(request, form):
            # With the form's own stamp, so that a page about what is now another night is refused at once.
            context |= preview_context(
                form, lambda choice: rehearse_night(session, partial(change, stamp, later_reigns=choice))
            )
            if step == "save":
                entry = change(stamp, later_reigns=form.cleaned_data["later_reigns"] or None)
                return done(request, entry, then=to(campaign, "journal"))
        stamp.campaign.refresh_from_db()
    page = "night_preview" if "changes" in context else "night_form"
    return form_page(request, form, f"corrections/{page}.html", online_only=True, **context)
