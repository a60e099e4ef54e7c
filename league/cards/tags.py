"""Template tags for a card's effects, its skills and its picture."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar
from urllib.parse import urlencode

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from league.cards.icons import icon_svg
from league.cards.masks import mask_seed
from league.cards.proposals import coverage
from league.cards.queries.catalogue import CardFace, PlacedSticker, has_figures
from league.cards.queries.decks import CARD_DECKS, PLOTS, STICKERS
from league.cards.queries.entering import cards_to_complete
from league.cards.queries.pictures import Album, load_album
from league.cards.skills import SkillList, icon_row, load_skills
from league.models import Campaign, Card, Plot, Sticker
from league.rules.effects.telling import told
from league.spaces import WRESTLER_SPACES
from league.table.queries.proposed import MatchProposal

_T = TypeVar("_T")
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
    def title(self) -> str:
        """What it opens with, as in “Iron Jaw: once a session…”."""
        return self.text.partition(":")[0]

    @property
    def coverage(self) -> str:
        return coverage(map(str, self.effects), has_figures=self.has_figures)

    @property
    def verdict(self) -> str:
        return _COVERAGE[self.coverage]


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
    return [(effect, told(str(effect))) for effect in text.effects]


register.simple_tag(icon_svg, name="icon")


@register.simple_tag(takes_context=True)
def skill_icon(context: template.Context, name: str) -> str:
    """For a skill whose name is beside it. A blank has none."""
    return icon_svg(_skills(context).named([name])[0].icon) if name else ""


@register.simple_tag(takes_context=True)
def skill_icons(context: template.Context, names: list[str]) -> str:
    """Icons alone. The names are there for a pointer and a screen reader."""
    return icon_row(_skills(context).named(names)) if names else ""


@register.simple_tag(takes_context=True)
def skill_names(context: template.Context, names: list[str]) -> str:
    """Each with its icon."""
    skills = [(icon_svg(skill.icon), skill.name) for skill in _skills(context).named(names)]
    return format_html_join(" ", '<span class="skill">{} <bdi>{}</bdi></span>', skills)


@register.simple_tag
def known_only_by_name(
    proposal: MatchProposal, undecided: list[tuple[CardFace, bool]]
) -> list[tuple[CardFace, str]]:
    """Those of the match's cards that are worth completing, each with its deck's slug.

    `undecided` has the territories that the match form has to ask about.
    """
    wrestlers = [proposal.red.wrestler, proposal.blue.wrestler]
    cards = cards_to_complete(wrestlers, proposal.event, [card for card, _ in undecided])
    return [(card, CARD_DECKS[card.kind].slug) for card in cards]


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
    return _once_a_page(context, "album", lambda campaign: load_album(campaign.pk))


def _skills(context: template.Context) -> SkillList:
    return _once_a_page(context, "skill_list", load_skills)


def _once_a_page(context: template.Context, name: str, load: Callable[[Campaign], _T]) -> _T:
    # Kept on the campaign object, which is loaded afresh for each request.
    kept = vars(context["campaign"])
    if name not in kept:
        kept[name] = load(context["campaign"])
    loaded: _T = kept[name]
    return loaded
