"""The Cards tab: each deck's cards, editing one, and their photos."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.cards.actions.cards import edit_card, remove_photo, set_photo
from league.cards.forms.cards import CardForm, PhotoForm, RenamingForm
from league.cards.masks import mask_svg
from league.cards.photos import BELT_PICTURE, MOST_BYTES, PORTRAIT, small_jpeg
from league.cards.queries.browsing import LONGEST_SEARCH, records, rows_of_deck
from league.cards.queries.decks import DECKS, WRESTLERS, Deck, deck_of, near_duplicates
from league.cards.queries.identity import survivor_of
from league.cards.queries.pictures import load_jpeg, photos_of
from league.cards.starter import effects_on_offer
from league.journal.actions.entries import locked
from league.models import Belt, Campaign, Card, Named
from league.names import tidy
from league.table.queries.table import load_scene
from league.web.access import Role, visit_of
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import REFUSED, done, form_page, is_local, posted, refusals_on, to

_SIZES = {"wrestlers": PORTRAIT, "belts": BELT_PICTURE}
# The address of a picture changes whenever the picture does.
_KEEP = {"Cache-Control": "private, max-age=31536000, immutable"}


def deck_named(slug: str) -> Deck[Any]:
    if slug not in DECKS:
        raise Http404
    return DECKS[slug]


def standing_row(campaign: Campaign, slug: str, row_id: int) -> Any:
    """A merged row's id gives the one it was merged into."""
    return survivor_of(get_object_or_404(deck_named(slug).rows(campaign), pk=row_id))


def page_of(campaign: Campaign, row: Named) -> str:
    """The address of its own page, or of its deck's if it has none."""
    if isinstance(row, Card):
        return to(campaign, "card", row.pk)
    if isinstance(row, Belt):
        return to(campaign, "title", row.pk)
    return to(campaign, "deck", deck_of(row).slug)


@campaign_view()
def deck(request: HttpRequest, campaign: Campaign, slug: str) -> HttpResponse:
    """A search looks through every deck of cards, whichever one is on show."""
    shown, scene = deck_named(slug), load_scene(campaign)
    search = tidy(request.GET.get("q", ""))[:LONGEST_SEARCH]
    decks = [shown]
    if search:
        decks += [other for other in DECKS.values() if other.fields and other is not shown]
    record_of = records(campaign, scene.catalogue) if WRESTLERS in decks else {}
    lists = []
    for one in decks:
        rows = []
        for row in rows_of_deck(campaign, scene.catalogue, one, search):
            belts = [belt for belt in scene.belts if belt.holder is row and not belt.retired]
            rows.append((row, belts, record_of.get(row.id) if one is WRESTLERS else None))
        if rows:
            lists.append((one, rows))
    offered = 0
    if visit_of(request).runs_campaign and shown.effect_fields:
        offered = len(effects_on_offer(campaign))
    context = {"deck": shown, "lists": lists, "search": search, "offered": offered}
    return render(request, "cards/deck.html", context)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def edit(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    shown = deck_named(slug)
    row = standing_row(campaign, slug, row_id)
    form = CardForm(posted(request), campaign=campaign, deck=shown, row=row)
    renaming = RenamingForm(posted(request), row=row)
    page = page_of(campaign, row)
    if form.is_valid() and renaming.is_valid():
        with refusals_on(request, form):
            entry = edit_card(
                stamp_of(request),
                row=row,
                values=form.cleaned_data,
                misspelt=renaming.misspelt,
                skill_icons=form.skill_icons,
            )
            warnings = near_duplicates(campaign, [row] if "name" in form.changed_data else [])
            return done(request, entry, warnings=[*warnings, *form.effect_warnings], then=page)
    response = form_page(
        request,
        form,
        "cards/edit.html",
        renaming=renaming,
        heading=f"Edit {shown.noun}",
        button="Save",
        cancel=request.GET["next"] if is_local(request.GET.get("next", "")) else page,
        deck=shown,
        tab="roster",
        row=row,
        slug=slug,
    )
    if renaming.errors:
        response.status_code = REFUSED
    return response


@campaign_view(get=Role.PLAYER, post=Role.PLAYER, lock=False)
def photo(request: HttpRequest, campaign: Campaign, slug: str, row_id: int) -> HttpResponse:
    """Sets or removes the photo of a wrestler or a belt."""
    if slug not in _SIZES:
        raise Http404
    row = standing_row(campaign, slug, row_id)
    page = page_of(campaign, row)
    if "remove" in request.POST:
        return done(request, remove_photo(stamp_of(request), of=row), then=page)
    form = PhotoForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(request, form, lock=False):
            jpeg = small_jpeg(form.cleaned_data["photo"].read(MOST_BYTES + 1), _SIZES[slug])
            with locked(campaign):
                # It may have been merged or undone while the photo was being read.
                row = standing_row(campaign, slug, row_id)
                return done(request, set_photo(stamp_of(request), of=row, jpeg=jpeg), then=page)
    return form_page(
        request,
        form,
        "cards/photo.html",
        heading="Photo",
        button="Save photo",
        cancel=page,
        tab="roster",
        row=row,
        slug=slug,
        has_photo=photos_of(row).exists(),
    )


@campaign_view()
def photo_file(request: HttpRequest, campaign: Campaign, digest: str) -> HttpResponse:
    if not (jpeg := load_jpeg(campaign.pk, digest)):
        raise Http404
    return HttpResponse(jpeg, content_type="image/jpeg", headers=_KEEP)


@campaign_view()
def mask(request: HttpRequest, campaign: Campaign, seed: int) -> HttpResponse:
    return HttpResponse(mask_svg(seed), content_type="image/svg+xml", headers=_KEEP)
