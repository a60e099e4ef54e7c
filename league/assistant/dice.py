"""Reads cards the way the dice rules need them."""

from league.records.cards.box import CardFace
from league.rules.dice import Allowance, Modifier, Profile, Skill, allowance


def dice_allowed(wrestler: CardFace, event: CardFace, *, extra: int = 0) -> Allowance:
    """By the cards and their stickers' figures, without their effects."""
    return allowance(_profile(wrestler, wrestler.hometown), _profile(event, event.city)).plus(extra)


def _profile(card: CardFace, city: str) -> Profile:
    return Profile(
        city=city,
        skills=(*map(Skill, card.skills), *(Skill(s.skill, s.name) for s in card.stickers if s.skill)),
        dice=tuple(Modifier(sticker.name, sticker.dice) for sticker in card.stickers if sticker.dice),
    )
