from collections.abc import Mapping
from dataclasses import dataclass, replace

from league.models import Card, Sticker
from league.records.cards.box import CardFace, PlacedSticker, has_figures


@dataclass(frozen=True)
class StickerTrial:
    before: CardFace
    after: CardFace
    # Blank when a space is free.
    covers: str


def try_sticker(card: CardFace, sticker: Sticker, *, kind: str) -> StickerTrial:
    gives = {name: getattr(sticker, name) for name in ("name", "text", "skill", "city", "dice", "cash")}
    after = replace(card, stickers=list(card.stickers), covered=list(card.covered))
    after.stick(PlacedSticker(0, card.id, None, sticker.pk, kind=kind, **gives))
    return StickerTrial(card, after, card.would_cover(kind))


def sticker_warnings(card: CardFace) -> list[str]:
    if card.kind == Card.Kind.WRESTLER or card.spaces:
        return []
    return [f"{card.name} has no space for a sticker. This one counts all the same, until another covers it."]


def new_sticker_warnings(sticker: Sticker, given: Mapping[str, object], *, building: bool) -> list[str]:
    """For one that was named at the table, and may have been in the box all along."""
    if any(getattr(sticker, name) != value for name, value in given.items()):
        return [
            f"{sticker.name} was listed already, and gives what it gave before. Edit it on the Roster tab."
        ]
    if building or has_figures(sticker) or sticker.text or sticker.effects:
        return []
    return [f"{sticker.name} gives nothing yet. Say what it does on the Roster tab."]
