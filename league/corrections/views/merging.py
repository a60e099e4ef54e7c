"""Retiring, merging and deleting."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.cards.actions.cards import edit_card
from league.cards.queries.decks import deck_of
from league.cards.queries.identity import has_history
from league.cards.views.decks import page_of, standing_row
from league.corrections.actions import merging
from league.corrections.forms.nights import MergeForm
from league.corrections.past import changing_the_past
from league.models import Campaign
from league.table.queries.table import load_scene
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, posted, refusals_on, to

_MERGEABLE = ("wrestlers", "players", "belts")
_INTRO = "The two become one, with both their histories. You can undo it from the journal."


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def options(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    """The page that offers all three. Posting to it retires the row, or brings it back."""
    row = standing_row(campaign, slug, row_id)
    belts = load_scene(campaign).belts if slug == "wrestlers" else []
    held = [belt for belt in belts if belt.holder and belt.holder.id == row.pk and not belt.retired]
    if request.method == "POST":
        retired = request.POST.get("retired") == "yes"
        entry = edit_card(stamp_of(request), row=row, values={"retired": retired})
        warnings = [f"{row} still holds {belt.title}." for belt in held if row.retired]
        return done(request, entry, warnings=warnings, then=page_of(campaign, row))
    context = {
        "row": row,
        "deck": deck_of(row),
        "page": page_of(campaign, row),
        "mergeable": slug in _MERGEABLE,
        "has_history": has_history(row),
    }
    return render(request, "corrections/options.html", {"heading": "Tidy up", "tab": "roster", **context})


@campaign_view(get=Role.ORGANISER)
def merge(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    if slug not in _MERGEABLE:
        raise Http404
    row = standing_row(campaign, slug, row_id)
    form = MergeForm(posted(request), campaign=campaign, row=row)
    if form.is_valid() and request.POST.get("step") != "edit":
        other = form.cleaned_data["other"]
        duplicate, kept = (other, row) if form.cleaned_data["keep"] else (row, other)
        with refusals_on(request, form):
            stamp = stamp_of(request)
            with changing_the_past(stamp) as change:
                change.entry = merging.merge(stamp, duplicate=duplicate, into=kept)
            return done(request, change.entry, then=page_of(campaign, kept))
    return form_page(
        request,
        form,
        heading="Merge",
        intro=_INTRO,
        button="Merge",
        cancel=to(campaign, "card-options", slug, row_id),
        tab="roster",
    )


@campaign_view(get=Role.ORGANISER)
def delete(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    row = standing_row(campaign, slug, row_id)
    if request.method != "POST":
        return redirect(to(campaign, "card-options", slug, row_id))
    return done(request, merging.delete(stamp_of(request), row=row), then=to(campaign, "deck", slug))
