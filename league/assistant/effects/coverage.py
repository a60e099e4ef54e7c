"""How much of a card's text Ringside carries out."""

from collections.abc import Iterable
from typing import Literal

from league.records.cards.box import has_figures
from league.records.cards.parts import CardPart
from league.rules.effects.reading import stored_effects

Coverage = Literal["fully", "partly", "not"]


def coverage(sentences: Iterable[str], *, has_figures: bool = False) -> Coverage:
    """A sticker `has_figures` if it gives a skill, a city, dice or cash. A reminder marks what is left to the table."""
    written = list(sentences)
    effects = stored_effects(written)
    if not has_figures and all(effect.only_reminds for effect in effects):
        return "not"
    return "partly" if len(effects) < len(written) or any(effect.reminds for effect in effects) else "fully"


def coverage_of(part: CardPart) -> Coverage:
    return coverage(part.effects, has_figures=bool(part.sticker and has_figures(part.sticker)))
