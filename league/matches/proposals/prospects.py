"""A wrestler's dice and chances in a match that has not been made yet."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from league.cards.queries.catalogue import CardFace
from league.matches.proposals.reading import (
    CardReader,
    collecting_territories,
    last_used,
    losers_tonight,
    read_belts,
)
from league.models import Campaign
from league.rules.effects.reading import stored_effects
from league.rules.effects.sentences import Effect
from league.rules.effects.vocabulary import Stage
from league.rules.match.dice import Allowance, Corner
from league.rules.match.engine import work_out
from league.rules.match.forecast import Forecast
from league.rules.match.known import (
    Choices,
    CornerOverrides,
    Event,
    HouseRules,
    Known,
    Pick,
    Setting,
    Wrestler,
)
from league.rules.match.stages import play_stages
from league.rules.match.state import MatchState
from league.table.queries.table import Table
from league.titles.queries.champions import HeldBelt

# Tests of their cards cannot be answered, so an effect that needs one is not counted.
_RIVAL = Wrestler("", -1, unknown=True)
_NO_OVERRIDES = CornerOverrides()
_BY_THEMSELVES = Choices(can_ask=False)


def dice_allowed(wrestler: CardFace, event: CardFace) -> Allowance:
    """By the cards and their stickers' figures, without their effects."""
    return _without_effects(wrestler, CardReader(with_effects=False).event(event))


def _without_effects(card: CardFace, event: Event) -> Allowance:
    wrestler = Wrestler(card.name, 0, card.hometown, tuple(card.skills))
    if card.stickers:
        wrestler = CardReader(with_effects=False).wrestler(card, 0)
    return Corner(wrestler, event, _NO_OVERRIDES).earned


def dice_at(table: Table, event: CardFace, *, optional: bool = False) -> Callable[[CardFace], int]:
    """Counts a wrestler's dice there, with the effects that happen by themselves.

    `optional` adds the dice that the wrestler's player could still have for the asking.
    """

    def changes_dice(card: CardFace) -> bool:
        return any(optional or not effect.optional for effect in _dice_effects(card))

    for_everybody = any(map(changes_dice, (event, *collecting_territories(table, event))))
    plain_event, reader = CardReader(with_effects=False).event(event), CardReader()
    venue = cache(lambda: (reader.event(event), reader.territories(table, event)))
    used_in = cache(lambda: last_used(table))

    def dice(card: CardFace) -> int:
        # A page asks about every wrestler, and few have such effects.
        if not (table.campaign.effects and (for_everybody or changes_dice(card))):
            return _without_effects(card, plain_event).dice
        player = table.holders.get(card.id, 0)
        setting = Setting(
            reader.wrestler(card, player, has_lost=card.id in losers_tonight(table)),
            _RIVAL,
            *venue(),
            belts=read_belts(table.belts, card, None),
            round=table.round.number,
            used_in=used_in() if reader.found_a_limit else {},
        )
        state = play_stages(Known(setting, choices=_BY_THEMSELVES))
        return _with_free_dice(state) if optional else state.corners["red"].allowance.dice

    return dice


def _with_free_dice(state: MatchState) -> int:
    """The red corner's dice, once it has used each effect that adds some and costs nothing."""
    known, most = state.known, state.corners["red"].allowance.dice
    for line in state.lines:
        is_free = not (line.effect.cost or line.effect.agreed)
        if line.side == "red" and line.status == "open" and is_free and line.effect.stage <= Stage.DICE:
            used = replace(known, choices=known.choices.using(line.key, Pick("red")))
            if (dice := play_stages(used).corners["red"].allowance.dice) > most:
                known, most = used, dice
    return most


def _dice_effects(card: CardFace) -> list[Effect]:
    sentences = card.printed_effects
    for sticker in card.stickers:
        sentences += sticker.effects
    return [effect for effect in stored_effects(sentences) if effect.stage <= Stage.DICE]


@dataclass(frozen=True)
class Prospect:
    wrestler: CardFace
    allowance: Allowance
    win: Fraction


def prospects(
    campaign: Campaign, event: CardFace, red: CardFace, blue: CardFace, *, belts: list[HeldBelt]
) -> list[Prospect]:
    """If both roll all the dice that they may, on a night when nobody has cash or a loss."""
    reader = CardReader(with_effects=campaign.effects)
    setting = Setting(
        red=reader.wrestler(red, 1),
        blue=reader.wrestler(blue, 2),
        event=reader.event(event),
        belts=read_belts(belts, red, blue),
        rules=HouseRules(die_sides=campaign.die_sides),
        cash={1: 0, 2: 0},
    )
    known = Known(setting, choices=_BY_THEMSELVES)
    ours, theirs = (corner.allowance for corner in work_out(known).state.corners.values())
    chances = Forecast(known).chances(ours.dice, theirs.dice)
    return [Prospect(red, ours, chances["red"]), Prospect(blue, theirs, chances["blue"])]
