"""What the effects on one card have done."""

from dataclasses import dataclass, field

from league.models import Card, EffectUse, Payment
from league.phrases import counted, dollars, listed
from league.records.cards.box import CardFace, PlacedSticker
from league.records.history.book import Book, chapter


@dataclass(slots=True)
class EffectRecord:
    """Of a printed space, a card's own text or a sticker."""

    name: str
    placement_id: int | None
    # Ids of matches.
    used_in: set[int] = field(default_factory=set)
    decided: set[int] = field(default_factory=set)
    # For the card's own player, less what it cost them.
    earned: int = 0
    # An event is nobody's, so it counts what every player got and paid.
    paid_out: int = 0
    charged: int = 0

    def is_of(self, sticker: PlacedSticker) -> bool:
        """The admin can put another sticker in a placement."""
        return (self.placement_id, self.name) == (sticker.placement_id, sticker.name)

    def __str__(self) -> str:
        feats = [f"Used in {counted(len(self.used_in), 'match', 'matches')}"]
        if self.decided:
            feats.append(f"decided {len(self.decided)}")
        sums = {
            "earned": self.earned,
            "cost": -self.earned,
            "paid out": self.paid_out,
            "charged": self.charged,
        }
        feats += [f"{verb} {dollars(amount)}" for verb, amount in sums.items() if amount > 0]
        return f"{listed(feats)}."


@chapter
def _cards_with_effects_used(book: Book) -> set[int]:
    used = book.facts(EffectUse).filter(card__isnull=False).values_list("card", flat=True).distinct()
    return {book.box.cards[card_id].id for card_id in used}


def effect_records(book: Book, card: CardFace) -> list[EffectRecord]:
    """Most used first."""
    if card.id not in _cards_with_effects_used(book):
        return []
    uses = book.facts(EffectUse).filter(card__in=book.stored_ids(card), match__isnull=False)
    records: dict[tuple[str, int | None], EffectRecord] = {}
    by_use = {}
    for pk, name, placement_id, match_id, decided in uses.values_list(
        "id", "name", "placement_id", "match_id", "decided"
    ):
        record = by_use[pk] = records.setdefault((name, placement_id), EffectRecord(name, placement_id))
        record.used_in.add(match_id)
        if decided:
            record.decided.add(match_id)
    if not records:
        return []
    for use_id, earner_id, amount in Payment.live.filter(use__in=uses).values_list("use", "card", "amount"):
        record = by_use[use_id]
        if card.kind == Card.Kind.EVENT:
            record.paid_out += max(amount, 0)
            record.charged += max(-amount, 0)
        elif earner_id:
            record.earned += amount
    return sorted(records.values(), key=lambda record: (-len(record.used_in), record.name))
