from collections.abc import Mapping

from league.models import Card, Sticker
from league.records.cards.box import CardFace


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
    if building or any(
        (sticker.skill, sticker.city, sticker.dice, sticker.cash, sticker.text, sticker.effects)
    ):
        return []
    return [f"{sticker.name} gives nothing yet. Say what it does on the Roster tab."]
