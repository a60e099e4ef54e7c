"""Template tags for a card's effects and its picture. Pictures cost one query a page."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import urlencode

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

from league.cards.masks import mask_seed
from league.cards.proposals import coverage
from league.cards.queries.catalogue import CardFace, PlacedSticker, has_figures
from league.cards.queries.decks import CARD_DECKS, PLOTS, STICKERS
from league.cards.queries.pictures import Album, load_album
from league.models import Card, Plot, Sticker
from league.rules.effects.telling import told
from league.spaces import WRESTLER_SPACES

register = template.Library()
_COVERAGE = {"fully": "Fully carried out", "partly": "Partly carried out", "not": "Not carried out"}


@dataclass(frozen=True)
class CardText:
    """A text that can have effects, and the row that stores them."""

    slug: str
    row_id: int
    text: str
    effects: list[str]
    space: str = ""
    has_figures: bool = False
    covered: bool = False

    @property
    def is_blank(self) -> bool:
        return not (self.text or self.effects)

    @property
    def coverage(self) -> str:
        return coverage(map(str, self.effects), has_figures=self.has_figures)

    @property
    def verdict(self) -> str:
        return _COVERAGE[self.coverage]

    @property
    def told(self) -> list[str]:
        return [told(str(effect)) for effect in self.effects]


@register.filter
def printed_texts(card: CardFace) -> list[CardText]:
    """The texts printed on the card, blank and covered ones too."""
    slug = CARD_DECKS[card.kind].slug
    if card.kind != Card.Kind.WRESTLER:
        return [CardText(slug, card.id, card.text, card.effects)]
    covered = {sticker.kind for sticker in card.stickers}
    texts = []
    for space in WRESTLER_SPACES:
        text, effects = card.printed_in(space)
        texts.append(CardText(slug, card.id, text, effects, space, covered=space in covered))
    return texts


@register.filter
def own_text(row: Sticker | PlacedSticker | Plot, covered: bool = False) -> CardText:
    """The one text of a sticker or a plot card."""
    if isinstance(row, Plot):
        return CardText(PLOTS.slug, row.pk, row.text, row.effects)
    row_id = row.pk if isinstance(row, Sticker) else row.sticker_id
    return CardText(
        STICKERS.slug, row_id, row.text, row.effects, has_figures=has_figures(row), covered=covered
    )


@register.simple_tag(takes_context=True)
def builder_address(context: template.RequestContext, text: CardText, path: str = "", **query: str) -> str:
    """`path` is the admin's own builder. The site's comes back to the page that it was opened from."""
    if not path:
        query["next"] = context.request.path
        path = reverse("card-effect", args=[context["campaign"].pk, text.slug, text.row_id])
    query = {"space": text.space, **query}
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given)}"


@register.filter
def or_effects(text: str, sentences: Iterable[str]) -> str:
    """The text or, where there is none, the effects in plain words."""
    return text or " ".join(f"{told(str(sentence))}." for sentence in sentences)


@register.filter
def with_words(text: CardText) -> list[tuple[Any, str]]:
    """Each effect as it is stored, and as players are told it."""
    return list(zip(text.effects, text.told, strict=True))


class Pictured(Protocol):
    id: int
    name: str


@register.simple_tag(takes_context=True)
def portrait(context: template.Context, card: Pictured | None, loading: str = "lazy") -> str:
    """Their photo, or else their mask. The name is always beside it, so it has no alt text."""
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
    """Its photo, or else a plain belt."""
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
