"""Reads cards the way the dice rules need them."""

from league.records.cards.box import CardFace
from league.rules.dice import Allowance, Modifier, Profile, Skill, allowance


def dice_allowed(wrestler: CardFace, event: CardFace, *, extra: int = 0) -> Allowance:
    """`extra` is what free text added or took away. It comes after the courtesy die, and leaves at least one."""
    earned = allowance(_profile(wrestler, wrestler.hometown), _profile(event, event.city))
    if not extra:
        return earned
    return Allowance(max(earned.dice + extra, 1), (*earned.reasons, Modifier("Card effect", extra)))


def _profile(card: CardFace, city: str) -> Profile:
    return Profile(
        city=city,
        skills=(*map(Skill, card.skills), *(Skill(s.skill, s.name) for s in card.stickers if s.skill)),
        dice=tuple(Modifier(sticker.name, sticker.dice) for sticker in card.stickers if sticker.dice),
    )
