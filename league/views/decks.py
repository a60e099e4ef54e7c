"""The Roster tab: each deck's cards, and adding or editing one."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.actions.cards import add_card, edit_card
from league.forms.cards import CardForm
from league.models import Campaign, Card
from league.records.decks import DECKS, Deck
from league.records.scene import load_scene
from league.views.access import Role
from league.views.doors import done, door, form_page, posted, refusals_on, stamp_of, to


def deck_named(slug: str) -> Deck[Any]:
    if slug not in DECKS:
        raise Http404
    return DECKS[slug]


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
    return render(request, "deck.html", {"deck": shown, "decks": DECKS.values(), "rows": worn})


@door(get=Role.PLAYER, post=Role.PLAYER)
def new(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    shown = deck_named(slug)
    form = CardForm(posted(request), campaign=campaign, deck=shown)
    if form.is_valid():
        with refusals_on(request, form):
            row = add_card(stamp_of(request), deck=shown, values=form.cleaned_data)
            return done(request, row.entry, then=to(campaign, "deck", slug))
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
    shown = deck_named(slug)
    row = get_object_or_404(shown.rows(campaign), pk=row_id)
    form = CardForm(posted(request), campaign=campaign, deck=shown, row=row)
    page = to(campaign, "card", row_id) if shown.model is Card else to(campaign, "deck", slug)
    if form.is_valid():
        with refusals_on(request, form):
            return done(request, edit_card(stamp_of(request), row=row, values=form.cleaned_data), then=page)
    return form_page(request, form, heading=f"Edit {shown.noun}", button="Save", cancel=page, tab="roster")
