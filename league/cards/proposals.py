"""What a sticker would do to a card, and how much of a card's text Ringside carries out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from league.cards.queries.catalogue import CardFace, CardPart, PlacedSticker, has_figures
from league.models import Card, Sticker
from league.rules.effects.reading import stored_effects

Coverage = Literal["fully", "partly", "not"]


@dataclass(frozen=True)
class StickerTrial:
    before: CardFace
    after: CardFace
    # Blank when a space is free.
    covers: str


def try_sticker(card: CardFace, sticker: Sticker, *, kind: str) -> StickerTrial:
    """The card as it is, and as it would be with this sticker in that kind of space."""
    gives = {name: getattr(sticker, name) for name in ("name", "text", "skill", "city", "dice", "cash")}
    after = replace(card, stickers=list(card.stickers), covered=list(card.covered))
    after.stick(PlacedSticker(0, card.id, None, sticker.pk, kind=kind, **gives))
    return StickerTrial(card, after, card.would_cover(kind))


def sticker_warnings(card: CardFace) -> list[str]:
    """For any sticker that goes on this card."""
    if card.kind == Card.Kind.WRESTLER or card.spaces:
        return []
    return [f"{card.name} has no space for a sticker. This one counts all the same, until another covers it."]


def new_sticker_warnings(sticker: Sticker, given: Mapping[str, object], *, building: bool) -> list[str]:
    """For one that was named at the table, and may have been listed all along."""
    if any(getattr(sticker, name) != value for name, value in given.items()):
        return [
            f"{sticker.name} was listed already, and gives what it gave before. Edit it on the Cards tab."
        ]
    if building or has_figures(sticker) or sticker.text or sticker.effects:
        return []
    return [f"{sticker.name} gives nothing yet. Say what it does on the Cards tab."]


def coverage(sentences: Iterable[str], *, has_figures: bool = False) -> Coverage:
    """How much of a text these effects carry out. A reminder leaves its part to the table.

    A sticker `has_figures` if it gives a skill, a city, dice or cash.
    """
    written = list(sentences)
    effects = stored_effects(written)
    if not has_figures and all(effect.only_reminds for effect in effects):
        return "not"
    some_unreadable = len(effects) < len(written)
    if some_unreadable or any(effect.reminds for effect in effects):
        return "partly"
    return "fully"


def coverage_of(part: CardPart) -> Coverage:
    """How much of that part of a card Ringside carries out."""
    return coverage(part.effects, has_figures=bool(part.sticker and has_figures(part.sticker)))
