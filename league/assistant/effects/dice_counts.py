"""How many dice a wrestler would get at an event, before it is known against whom."""

from collections.abc import Callable
from functools import cache

from league.assistant.dice import dice_allowed
from league.assistant.effects.setting import CardReader
from league.assistant.match_reading import collecting_territories
from league.records.cards.box import CardFace
from league.records.cards.parts import parts_of
from league.records.play.effects import last_used
from league.records.play.table import Table
from league.rules.effects.reading import stored_effects
from league.rules.effects.resolving import resolve
from league.rules.effects.setting import Choices, Dice, Setting, Wrestler
from league.rules.effects.vocabulary import Stage

# Tests of their cards cannot be answered, so an effect that needs one is not counted.
_RIVAL = Wrestler("", -1, unknown=True)


def dice_at(table: Table, event: CardFace) -> Callable[[CardFace], int]:
    """With the effects that happen by themselves."""
    territories = collecting_territories(table, event)
    everybody = any(map(_changes_dice, (event, *territories)))
    used_in = cache(lambda: last_used(table))

    def dice(card: CardFace) -> int:
        if not (table.campaign.effects and (everybody or _changes_dice(card))):
            return dice_allowed(card, event).dice
        reader, player = CardReader(), table.holders.get(card.id, 0)
        has_lost = any(r.winner and table.box.cards[r.loser_id] is card for r in table.results)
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
