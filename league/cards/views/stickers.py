"""Placing a sticker, at the table or between sessions."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.cards.actions.cards import find_or_add
from league.cards.actions.stickers import kind_on
from league.cards.forms.stickers import PlaceStickerForm
from league.cards.proposals import new_sticker_warnings, sticker_warnings, try_sticker
from league.cards.queries.catalogue import CardFace
from league.cards.queries.decks import STICKERS
from league.journal.actions.entries import Stamp
from league.models import Campaign, Entry, Sticker
from league.table.actions.awards import place_sticker
from league.table.queries.table import load_scene
from league.web.access import Role
from league.web.decorators import campaign_view, stamp_of
from league.web.responses import done, form_page, posted, refusals_on, to


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def place(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    scene = load_scene(campaign)
    form = PlaceStickerForm(posted(request), scene=scene, initial=request.GET.dict())

    def save(stamp: Stamp, sticker: Sticker, card: CardFace) -> Entry:
        return place_sticker(stamp, table=scene.table, sticker=sticker, card=card)

    if form.is_valid():
        with refusals_on(request, form):
            then = "" if scene.table else to(campaign, "card", form.cleaned_data["card"].id)
            return stick(request, form, save, then=then)
    return form_page(request, form, "cards/sticker.html", table=scene.table)


def stick(
    request: HttpRequest,
    form: PlaceStickerForm,
    save: Callable[[Stamp, Sticker, CardFace], Entry],
    *,
    then: str,
) -> HttpResponse:
    """Saves a valid form, adding its sticker first if that is a new one."""
    stamp = stamp_of(request)
    card, sticker = form.cleaned_data["card"], form.cleaned_data["sticker"]
    building = "build" in request.POST
    warnings = sticker_warnings(card)
    if name := form.cleaned_data["name"]:
        sticker, stamp = find_or_add(stamp, STICKERS, name, kind=form.cleaned_data["kind"], **form.gives())
        warnings += new_sticker_warnings(sticker, form.gives(), building=building)
    answer = done(request, save(stamp, sticker, card), warnings=warnings, then=then)
    if not building:
        return answer
    builder = to(stamp.campaign, "card-effect", STICKERS.slug, sticker.pk)
    return redirect(f"{builder}?{urlencode({'next': answer['Location']})}")


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def preview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The card as it is, and as it would be."""
    form = PlaceStickerForm(request.GET, scene=load_scene(campaign))
    form.full_clean()
    card, sticker = form.cleaned_data.get("card"), form.cleaned_data.get("sticker")
    if not sticker and (name := form.cleaned_data.get("name")):
        kind = form.cleaned_data.get("kind") or ""
        sticker = Sticker(name=name, kind=kind, **form.gives())
    trial = None
    if card and sticker:
        trial = try_sticker(card, sticker, kind=kind_on(card, sticker))
    return render(request, "cards/sticker.html#preview", {"trial": trial})
