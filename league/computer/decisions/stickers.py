"""Which sticker the computer places, and on which card."""

from collections.abc import Sequence

from league.cards.actions.stickers import kind_on
from league.cards.queries.catalogue import CardFace
from league.computer.decisions.seat_view import Decision, SeatView, by_name
from league.models import Sticker

# In dollars, roughly.
_DIE_WORTH = 3.0
_SKILL_OR_CITY_WORTH = 1.5
_EFFECT_WORTH = 1.5
_COVERED_WORTH = 1.5
# A card that nobody holds may be anybody's next time.
_SHARE_OF_NOBODYS = 0.1


def choose_sticker(
    view: SeatView, stickers: Sequence[Sticker], cards: Sequence[CardFace]
) -> Decision[tuple[Sticker, CardFace]] | None:
    """None if no sticker fits any of the cards."""
    options = []
    for sticker in stickers:
        for card in by_name(cards):
            if Sticker.GOES_ON[kind_on(card, sticker)] == card.kind:
                options.append(_placed(view, sticker, card))
    return view.decide(options) if options else None


def _placed(view: SeatView, sticker: Sticker, card: CardFace) -> Decision[tuple[Sticker, CardFace]]:
    helps = sticker.dice * _DIE_WORTH + sticker.cash + _EFFECT_WORTH * bool(sticker.effects)
    is_new = sticker.skill not in ("", *card.all_skills) or sticker.city not in ("", *card.all_cities)
    helps += _SKILL_OR_CITY_WORTH * is_new - _COVERED_WORTH * bool(card.would_cover(kind_on(card, sticker)))
    if (holder := view.table.holder(card)) is None:
        return Decision((sticker, card), "That is where it fits best.", helps * _SHARE_OF_NOBODYS)
    worth = view.lead({holder.id: helps})
    if worth <= 0:
        reason = "That is where it does least harm."
    elif holder.id == view.me.id:
        reason = f"It makes its own {card.kind} stronger."
    else:
        reason = f"It holds back {holder.name}’s {card.kind}."
    return Decision((sticker, card), reason, worth)
