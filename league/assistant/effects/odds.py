"""A match that is only imagined: round 1 of a night on which nobody has cash, a loss or a territory."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from league.assistant.effects.setting import CardReader
from league.models import Campaign
from league.records.cards.box import CardFace
from league.rules.dice import Allowance
from league.rules.effects.forecast import Forecast
from league.rules.effects.resolving import resolve
from league.rules.effects.setting import Choices, Dice, Setting
from league.sides import SIDES


@dataclass(frozen=True)
class Prospect:
    wrestler: CardFace
    allowance: Allowance
    win: Fraction


def prospects(
    campaign: Campaign, event: CardFace, red: CardFace, blue: CardFace, *, champions: Collection[CardFace]
) -> list[Prospect]:
    """If both roll all the dice that they may."""
    reader, choices = CardReader(with_effects=campaign.effects), Choices(can_ask=False)
    ours, theirs = (
        reader.wrestler(card, player, champion=card in champions, would_win_belt=rival in champions)
        for player, card, rival in ((1, red, blue), (2, blue, red))
    )
    setting = Setting(ours, theirs, reader.venue(event), cash={1: 0, 2: 0})
    allowed = [resolve(setting, Dice(), choices).state.allowance(side) for side in SIDES]
    chances = Forecast(setting, choices, sides=campaign.die_sides).chances(*(each.dice for each in allowed))
    return [
        Prospect(card, dice, chances[side])
        for side, card, dice in zip(SIDES, (red, blue), allowed, strict=True)
    ]
