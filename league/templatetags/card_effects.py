"""What a card's effects do, and how much of its text that is."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse

from league.assistant.effects.coverage import coverage
from league.models import Card, Plot, Sticker
from league.records.cards.box import WRESTLER_SPACES, CardFace, PlacedSticker, has_figures
from league.records.cards.decks import CARD_DECKS, PLOTS, STICKERS
from league.rules.effects.telling import told

register = template.Library()

_COVERAGE = {"fully": "Fully carried out", "partly": "Partly carried out", "not": "Not carried out"}


@dataclass(frozen=True)
class Text:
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
def printed_texts(card: CardFace) -> list[Text]:
    """Blank and covered ones too."""
    slug, stuck = CARD_DECKS[card.kind].slug, {sticker.kind for sticker in card.stickers}
    if card.kind != Card.Kind.WRESTLER:
        return [Text(slug, card.id, card.text, card.effects)]
    return [
        Text(slug, card.id, getattr(card, s), getattr(card, f"{s}_effects"), s, covered=s in stuck)
        for s in WRESTLER_SPACES
    ]


@register.filter
def own_text(row: Sticker | PlacedSticker | Plot, covered: bool = False) -> Text:
    if isinstance(row, Plot):
        return Text(PLOTS.slug, row.pk, row.text, row.effects)
    row_id = row.pk if isinstance(row, Sticker) else row.sticker_id
    return Text(STICKERS.slug, row_id, row.text, row.effects, has_figures=has_figures(row), covered=covered)


@register.simple_tag(takes_context=True)
def builder_address(context: template.RequestContext, text: Text, path: str = "", **query: str) -> str:
    """`path` is the admin's own builder. The site's comes back to the page that it was opened from."""
    if not path:
        query["next"] = context.request.path
        path = reverse("card-effect", args=[context["campaign"].pk, text.slug, text.row_id])
    return f"{path}?{urlencode({name: value for name, value in {'space': text.space, **query}.items() if value})}"


@register.filter
def with_words(text: Text) -> list[tuple[Any, str]]:
    return list(zip(text.effects, text.told, strict=True))
