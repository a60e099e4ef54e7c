"""Putting a corrected sheet in place of a night, after the preview that any correction has."""

from typing import TYPE_CHECKING, Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.actions.amending.corrections import LaterReigns
from league.actions.deeds import Stamp
from league.actions.storage.copies import discarded
from league.forms.bring_in.sheets import ReplacementForm
from league.models import Campaign, Session
from league.records.amending.consequences import Consequences
from league.refusal import Refusal
from league.views.access import Role
from league.views.corrections.previews import preview_context
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to

if TYPE_CHECKING:
    from league.actions.amending.replacing import Replaced


@door(get=Role.OWNER, lock=False)
def replace(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    session = get_object_or_404(Session.live, campaign=campaign, number=number)
    step, form = request.POST.get("step"), ReplacementForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {
        "heading": f"Replace session {number}",
        "session": session,
        "cancel": to(campaign, "corrections", number),
    }
    if step != "edit" and form.is_valid():
        stamp, text = stamp_of(request, reason=form.cleaned_data["reason"]), form.cleaned_data["text"]
        with refusals_on(request, form, lock=False):
            context |= _preview(stamp, form, number)
            if step == "save":
                replaced, _ = _replace(stamp, text, number, form.cleaned_data["later_reigns"] or None)
                return done(request, replaced.entry, then=to(campaign, "session", number))
    page = "replacement_preview" if "changes" in context else "replacement_form"
    return form_page(request, form, f"sheets/{page}.html", online_only=True, **context)


def _preview(stamp: Stamp, form: ReplacementForm, number: int) -> dict[str, Any]:
    text, context = form.cleaned_data["text"], dict[str, Any]()

    def rehearse(choice: LaterReigns) -> Consequences:
        try:
            with discarded(stamp.campaign):
                context["replaced"], context["sheet_warnings"] = _replace(stamp, text, number, choice)
        finally:
            stamp.campaign.refresh_from_db()
        changes: Consequences = context["replaced"].changes
        return changes

    shared = preview_context(form, rehearse)
    return shared | context | {"carried": [("pasted", text), ("reason", stamp.reason)]}


def _replace(
    stamp: Stamp, text: str, number: int, choice: LaterReigns | None
) -> tuple["Replaced", list[str]]:
    from league.exchange.sheets.files import import_sheet
    from league.exchange.sheets.same_night import Replacing

    imported = import_sheet(stamp, text.encode("utf-8-sig"), replacing=Replacing(number, choice))
    if imported.replaced is None:
        raise Refusal(imported.warnings[0])
    return imported.replaced, imported.warnings
