"""Retiring, merging and deleting."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.cards.actions.cards import edit_card
from league.cards.queries.decks import deck_of
from league.cards.queries.identity import has_history
from league.cards.views.decks import page_of, standing_row
from league.corrections.actions import merging
from league.corrections.forms.results import MergeForm
from league.models import Belt, Campaign, Named
from league.phrases import listed, sentence, the_belt
from league.table.queries.table import load_scene
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, posted, refusals_on, to

_MERGEABLE = ("wrestlers", "players", "belts")
_INTRO = "The two become one, with both their histories. You can undo it from the journal."
_BELTS_INTRO = f"{_INTRO} The latest change of hands, of either belt, says who is champion."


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


@campaign_view(get=Role.OWNER)
def merge(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    if slug not in _MERGEABLE:
        raise Http404
    row = standing_row(campaign, slug, row_id)
    form = MergeForm(posted(request), campaign=campaign, row=row)
    if form.is_valid():
        other = form.cleaned_data["other"]
        duplicate, kept = (other, row) if form.cleaned_data["keep"] else (row, other)
        with refusals_on(request, form):
            held = _holders(campaign, duplicate, kept)
            entry = merging.merge(stamp_of(request), duplicate=duplicate, into=kept)
            warnings = _deposed_warnings(campaign, held, kept)
            return done(request, entry, warnings=warnings, then=page_of(campaign, kept))
    return form_page(
        request,
        form,
        heading="Merge",
        intro=_BELTS_INTRO if slug == "belts" else _INTRO,
        button="Merge",
        cancel=to(campaign, "card-options", slug, row_id),
        tab="roster",
    )


def _holders(campaign: Campaign, *rows: Named) -> set[str]:
    ids = {row.pk for row in rows if isinstance(row, Belt)}
    return {belt.holder.name for belt in load_scene(campaign).belts if belt.id in ids and belt.holder}


def _deposed_warnings(campaign: Campaign, held: set[str], kept: Named) -> list[str]:
    now = _holders(campaign, kept)
    if not (lost := sorted(held - now)):
        return []
    state = f"{listed(now)} holds it" if now else "it is vacant"
    return [f"{sentence(the_belt(kept.name))} is no longer with {listed(lost)}: {state}. You can award it."]


@campaign_view(get=Role.OWNER)
def delete(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    row = standing_row(campaign, slug, row_id)
    if request.method != "POST":
        return redirect(to(campaign, "card-options", slug, row_id))
    return done(request, merging.delete(stamp_of(request), row=row), then=to(campaign, "deck", slug))
