"""Reads cards the way the dice rules need them."""

from league.records.box import CardFace
from league.rules.dice import Allowance, Modifier, Profile, Skill, allowance


def dice_allowed(wrestler: CardFace, event: CardFace) -> Allowance:
    return allowance(_profile(wrestler, wrestler.hometown), _profile(event, event.city))


def _profile(card: CardFace, city: str) -> Profile:
    return Profile(
        city=city,
        skills=(*map(Skill, card.skills), *(Skill(s.skill, s.name) for s in card.stickers if s.skill)),
        dice=tuple(Modifier(sticker.name, sticker.dice) for sticker in card.stickers if sticker.dice),
    )
