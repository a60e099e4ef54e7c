"""The Roster tab: each deck's cards, and adding or editing one."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.actions.cards import add_card, edit_card
from league.exchange.samples.starter import effects_on_offer
from league.forms.cards import CardForm, RenamingForm
from league.models import Belt, Campaign, Card, Named
from league.records.cards.decks import DECKS, Deck, deck_of
from league.records.cards.near_names import near_duplicates
from league.records.play.current_state import load_scene
from league.views.access import Role, visit_of
from league.views.doors import REFUSED, done, door, form_page, posted, refusals_on, stamp_of, to


def deck_named(slug: str) -> Deck[Any]:
    if slug not in DECKS:
        raise Http404
    return DECKS[slug]


def standing_row(campaign: Campaign, slug: str, row_id: int) -> Any:
    """A merged row's id gives the one it was merged into."""
    row = get_object_or_404(deck_named(slug).rows(campaign), pk=row_id)
    while survivor := getattr(row, "merged_into", None):
        row = survivor
    return row


def page_of(campaign: Campaign, row: Named) -> str:
    if isinstance(row, Card | Belt):
        return to(campaign, "card" if isinstance(row, Card) else "title", row.pk)
    return to(campaign, "deck", deck_of(row).slug)


@door()
def deck(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    shown = deck_named(slug)
    scene = load_scene(campaign)
    if shown.model is Card:
        rows: list[Any] = scene.box.deck(shown.noun, retired=True)
    else:
        rows = [row for row in shown.rows(campaign) if not getattr(row, "merged_into_id", None)]
    rows.sort(key=lambda row: row.retired)
    worn = [(row, [b for b in scene.belts if b.holder is row and not b.retired]) for row in rows]
    offered = len(effects_on_offer(campaign)) if visit_of(request).is_owner and shown.effect_fields else 0
    context = {"deck": shown, "decks": DECKS.values(), "rows": worn, "offered": offered}
    return render(request, "cards/deck.html", context)


@door(get=Role.PLAYER, post=Role.PLAYER)
def new(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    shown = deck_named(slug)
    form = CardForm(posted(request), campaign=campaign, deck=shown)
    if form.is_valid():
        with refusals_on(request, form):
            row = add_card(stamp_of(request), deck=shown, values=form.cleaned_data)
            warnings = near_duplicates(campaign, [row])
            return done(request, row.entry, warnings=warnings, then=to(campaign, "deck", slug))
    return form_page(
        request,
        form,
        heading=f"New {shown.noun}",
        intro="Only the name is needed." if shown.fields else "",
        button=f"Add {shown.noun}",
        cancel=to(campaign, "deck", slug),
        tab="roster",
    )


@door(get=Role.PLAYER, post=Role.PLAYER)
def edit(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    shown, row = deck_named(slug), standing_row(campaign, slug, row_id)
    form = CardForm(posted(request), campaign=campaign, deck=shown, row=row)
    renaming, page = RenamingForm(posted(request), row=row), page_of(campaign, row)
    if form.is_valid() and renaming.is_valid():
        with refusals_on(request, form):
            entry = edit_card(
                stamp_of(request), row=row, values=form.cleaned_data, misspelt=renaming.misspelt
            )
            warnings = near_duplicates(campaign, [row] if "name" in form.changed_data else [])
            return done(request, entry, warnings=[*warnings, *form.effect_warnings], then=page)
    response = form_page(
        request,
        form,
        "bring_in/edit.html",
        renaming=renaming,
        heading=f"Edit {shown.noun}",
        button="Save",
        cancel=page,
        tab="roster",
        row=row,
        slug=slug,
    )
    if renaming.errors:
        response.status_code = REFUSED
    return response
