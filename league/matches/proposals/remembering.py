"""The cards that a payment can be entered for, and the effect that makes it a chip from then on."""

from collections import defaultdict
from collections.abc import Iterable

from league.cards.proposals import coverage_of
from league.cards.queries.catalogue import CardFace, CardPart, parts_of
from league.matches.proposals.reading import Reading
from league.matches.proposals.report import HandPayment
from league.models import Card
from league.rules.effects.sentences import Clause, Effect
from league.rules.effects.vocabulary import MOST_EFFECTS, RANGES
from league.sides import SIDES
from league.spaces import WRESTLER_SPACES

_REMINDER = str(Effect((Clause("remind"),)))


def payable_parts(card: CardFace) -> list[CardPart]:
    """A card with nothing printed on it may be known only by name, so a blank space stands in."""
    parts = parts_of(card)
    spaces = WRESTLER_SPACES if card.kind == Card.Kind.WRESTLER else ("",)
    covered = {part.space for part in parts if part.space}
    free = [space for space in spaces if space not in covered]
    if not free or any(part.sticker is None for part in parts):
        return parts
    return [CardPart(card.name, "", (), card, free[0]), *parts]


def sentence_for(reading: Reading, payment: HandPayment) -> str:
    """The effect that would offer it. Blank if the card has that already, or none can say it."""
    kind = "collect" if payment.amount > 0 else "pay_bank"
    action = Clause(kind, _who(reading, payment), number=abs(payment.amount))
    sentence = str(Effect((action,), may=True))
    can_be_said = payment.amount and action.number in RANGES["dollars"]
    return sentence if can_be_said and sentence not in payment.part.effects else ""


def _who(reading: Reading, payment: HandPayment) -> str:
    card = payment.part.card
    assert card
    if card.kind == Card.Kind.TERRITORY:
        return "you" if reading.table.holder(card) is payment.player else "chosen"
    sides = [side for side in SIDES if reading.player(side) is payment.player]
    if not sides:
        return "chosen"
    is_theirs = any(reading.report.corner(side).wrestler.id == card.id for side in sides)
    return "you" if is_theirs or card.kind == Card.Kind.EVENT else "opponent"


def room_on(part: CardPart) -> int:
    """How many more effects its card, or its sticker, can have."""
    card = part.card
    if part.sticker or card is None:
        return MOST_EFFECTS - len(part.effects)
    return MOST_EFFECTS - len(card.printed_effects)


def _was_left_to_the_table(part: CardPart) -> bool:
    """One payment may be only some of what its text says, so the text must go on being shown."""
    return bool(part.text) and not part.effects and coverage_of(part) == "not"


def remembered(
    reading: Reading, payments: Iterable[HandPayment]
) -> tuple[tuple[tuple[CardPart, str], ...], list[str]]:
    """The sentences to add, and a warning for each that has no room."""
    added: dict[object, list[tuple[CardPart, str]]] = defaultdict(list)
    warnings = []
    for payment in payments:
        part = payment.part
        there = added[part.sticker.sticker_id if part.sticker else part.card]
        sentence = sentence_for(reading, payment) if payment.remember else ""
        if not sentence or (part, sentence) in there:
            continue
        if len(there) < room_on(part):
            there.append((part, sentence))
        else:
            warnings.append(f"{part.name} has {MOST_EFFECTS} effects, so this payment is not remembered.")
    sentences = []
    for there in added.values():
        for part, _ in list(there):
            has_room = len(there) < room_on(part)
            if has_room and _was_left_to_the_table(part) and (part, _REMINDER) not in there:
                there.append((part, _REMINDER))
        sentences += there
    return tuple(sentences), warnings
