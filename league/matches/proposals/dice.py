"""How many dice a wrestler would get at an event, before it is known against whom."""

from collections.abc import Callable
from functools import cache

from league.cards.queries.catalogue import CardFace, parts_of
from league.matches.proposals.reading import collecting_territories
from league.matches.proposals.setting import CardReader
from league.matches.queries import last_used
from league.rules.dice import Allowance, Modifier, Profile, Skill, allowance
from league.rules.effects.reading import stored_effects
from league.rules.effects.resolving import resolve
from league.rules.effects.setting import Choices, Dice, Setting, Wrestler
from league.rules.effects.vocabulary import Stage
from league.table.queries.table import Table

# Tests of their cards cannot be answered, so an effect that needs one is not counted.
_RIVAL = Wrestler("", -1, unknown=True)


def dice_allowed(wrestler: CardFace, event: CardFace, *, extra: int = 0) -> Allowance:
    """By the cards and their stickers' figures, without their effects."""
    return allowance(_profile(wrestler, wrestler.hometown), _profile(event, event.city)).plus(extra)


def _profile(card: CardFace, city: str) -> Profile:
    return Profile(
        city=city,
        skills=(*map(Skill, card.skills), *(Skill(s.skill, s.name) for s in card.stickers if s.skill)),
        dice=tuple(Modifier(sticker.name, sticker.dice) for sticker in card.stickers if sticker.dice),
    )


def dice_at(table: Table, event: CardFace) -> Callable[[CardFace], int]:
    """With the effects that happen by themselves."""
    territories = collecting_territories(table, event)
    everybody = any(map(_changes_dice, (event, *territories)))
    used_in = cache(lambda: last_used(table))

    def dice(card: CardFace) -> int:
        if not (table.campaign.effects and (everybody or _changes_dice(card))):
            return dice_allowed(card, event).dice
        reader, player = CardReader(), table.holders.get(card.id, 0)
        has_lost = any(r.winner and table.catalogue.cards[r.loser_id] is card for r in table.results)
        ours = reader.wrestler(
            card, player, champion=bool(table.belts_of(card)), would_win_belt=False, has_lost=has_lost
        )
        held = (reader.source(p, table.holders[t.id]) for t in territories for p in parts_of(t))
        setting = Setting(
            ours, _RIVAL, reader.venue(event), tuple(held), round=table.round.number, used_in=used_in()
        )
        return resolve(setting, Dice(), Choices(can_ask=False)).state.allowance("red").dice

    return dice


def _changes_dice(card: CardFace) -> bool:
    stuck = (sentence for sticker in card.stickers for sentence in sticker.effects)
    effects = stored_effects([*card.printed_effects, *stuck])
    return any(effect.stage <= Stage.DICE and not effect.optional for effect in effects)
