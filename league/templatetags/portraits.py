"""`{% portrait card %}` and `{% belt_picture belt %}`. One query a page, however many are shown."""

from typing import Protocol

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

from league.exchange.pictures.masks import mask_seed
from league.records.cards.photos import Album, load_album

register = template.Library()


class Pictured(Protocol):
    id: int
    name: str


@register.simple_tag(takes_context=True)
def portrait(context: template.Context, card: Pictured | None, loading: str = "lazy") -> str:
    """Their photo, or else their mask. The name is always beside it, so it needs no words of its own."""
    if not card:
        return ""
    campaign_id = context["campaign"].pk
    if digest := _album(context).wrestlers.get(card.id):
        address = reverse("photo-file", args=[campaign_id, digest])
    else:
        address = reverse("mask", args=[campaign_id, mask_seed(card.name)])
    return format_html('<img class="portrait" src="{}" alt="" loading="{}">', address, loading)


@register.simple_tag(takes_context=True)
def belt_picture(context: template.Context, belt: Pictured, loading: str = "lazy") -> str:
    digest = _album(context).belts.get(belt.id)
    address = reverse("photo-file", args=[context["campaign"].pk, digest]) if digest else static("belt.svg")
    return format_html('<img class="portrait belt-picture" src="{}" alt="" loading="{}">', address, loading)


def _album(context: template.Context) -> Album:
    # Kept on the campaign object, which is loaded afresh for each request.
    kept = vars(context["campaign"])
    if "album" not in kept:
        kept["album"] = load_album(context["campaign"].pk)
    album: Album = kept["album"]
    return album
