"""The parts of a card that can carry effects."""

from dataclasses import dataclass

from league.models import Card, Plot
from league.records.cards.box import WRESTLER_SPACES, CardFace, PlacedSticker

# Of the name that a text opens with, as in "Iron Jaw: once a session…".
_LONGEST_TITLE = 32


@dataclass(frozen=True)
class CardPart:
    """A printed space, a card's own text, a sticker on a card, or a plot card."""

    name: str
    text: str
    effects: tuple[str, ...]
    card: CardFace | None = None
    # On a wrestler.
    space: str = ""
    sticker: PlacedSticker | None = None
    plot: Plot | None = None

    @property
    def placement_id(self) -> int | None:
        return self.sticker.placement_id if self.sticker else None


def parts_of(card: CardFace) -> list[CardPart]:
    """Those that work now, in the order that their effects are tried."""
    if card.kind != Card.Kind.WRESTLER:
        own = [_printed(card, "", card.text, card.effects)] if card.text or card.effects else []
        return [*own, *(_stuck(card, "", sticker) for sticker in card.stickers)]
    parts, stuck = [], {sticker.kind: sticker for sticker in card.stickers}
    for space in WRESTLER_SPACES:
        text, effects = getattr(card, space), getattr(card, f"{space}_effects")
        if space in stuck:
            parts.append(_stuck(card, space, stuck[space]))
        elif text or effects:
            parts.append(_printed(card, space, text, effects))
    return parts


def plot_part(plot: Plot) -> CardPart:
    return CardPart(plot.name, plot.text, tuple(plot.effects), plot=plot)


def _printed(card: CardFace, space: str, text: str, effects: list[str]) -> CardPart:
    title, colon, _ = text.partition(":")
    untitled = f"{card.name}’s {space}" if space else card.name
    name = title.strip() if colon and 0 < len(title.strip()) <= _LONGEST_TITLE else untitled
    return CardPart(name, text, tuple(effects), card, space)


def _stuck(card: CardFace, space: str, sticker: PlacedSticker) -> CardPart:
    return CardPart(sticker.name, sticker.text, tuple(sticker.effects), card, space, sticker)
