from league.models import Card
from league.records.cards.box import CardFace


def sticker_warnings(card: CardFace) -> list[str]:
    if card.kind == Card.Kind.WRESTLER or card.spaces:
        return []
    return [f"{card.name} has no space for a sticker. This one counts all the same, until another covers it."]
