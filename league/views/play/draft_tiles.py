"""The draft's grid. A card that is taken keeps its place, so that nothing moves between picks."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.safestring import SafeString

from league.forms.renderer import reusable
from league.records.cards.box import CardFace
from league.records.play.table import Table


class DraftTile(NamedTuple):
    id: int
    name: str
    taken_by: str
    belts: tuple[str, ...]
    stickers: tuple[str, ...]
    facts: str
    abilities: tuple[str, ...]


def draft_grid(table: Table, cards: Iterable[CardFace]) -> SafeString:
    """Tile by tile, since a pick changes only one of them."""
    return SafeString("".join(reusable("play/tiles.html#draft", tile=_tile(table, card)) for card in cards))


def _tile(table: Table, card: CardFace) -> DraftTile:
    holder = table.holder(card)
    return DraftTile(
        id=card.id,
        name=card.name,
        taken_by=holder.name if holder else "",
        belts=tuple(belt.name for belt in table.belts_of(card)),
        stickers=tuple(sticker.name for sticker in card.stickers),
        facts=" · ".join(filter(None, (card.hometown, *card.all_cities, ", ".join(card.all_skills)))),
        abilities=(
            *(text for _, text in card.printed),
            *(": ".join(filter(None, (sticker.name, sticker.text))) for sticker in card.stickers),
        ),
    )
