"""The tale of the tape: each corner's dice with their reasons, and what each choice of dice is worth."""

from dataclasses import dataclass
from fractions import Fraction

from league.assistant.dice import dice_allowed
from league.assistant.match_report import MOST_DICE_ROLLED
from league.assistant.matches import collecting_territories, purse_bonus
from league.records.cards.box import CardFace
from league.records.play.ring import Ring, RingCorner
from league.records.play.table import Seated, Table
from league.records.titles.champions import HeldBelt
from league.rules.dice import Modifier
from league.rules.money import dice_counted
from league.rules.odds import average_purse, average_take, chances


@dataclass(frozen=True)
class Choice:
    """Rolling this many dice against the other corner's present choice. Money is the average."""

    dice: int
    win: Fraction
    # The purse, and the take of any territory of the player's own.
    own_cash: Fraction
    # What other players' territories collect.
    others_cash: Fraction


@dataclass(frozen=True)
class TapeCorner:
    side: str
    wrestler: CardFace
    player: Seated | None
    belts: list[HeldBelt]
    reasons: tuple[Modifier, ...]
    rolling: int
    choices: list[Choice]

    @property
    def chosen(self) -> Choice:
        return self.choices[self.rolling - 1]


@dataclass(frozen=True)
class FreeText:
    card: CardFace
    sticker: str
    text: str
    # Who may use it, where that is one player.
    player: Seated | None


def dice_for(ring: Ring, corner: RingCorner) -> tuple[int, int]:
    """How many the corner may roll, and how many it is going to."""
    assert corner.wrestler
    allowed = min(dice_allowed(corner.wrestler, ring.event, extra=corner.extra).dice, MOST_DICE_ROLLED)
    return allowed, min(corner.count or allowed, allowed)


def tale_of_the_tape(table: Table, ring: Ring) -> list[TapeCorner]:
    tape = []
    for corner, other in (ring.corners, ring.corners[::-1]):
        assert corner.wrestler
        (allowed, rolling), (_, against) = dice_for(ring, corner), dice_for(ring, other)
        reasons = dice_allowed(corner.wrestler, ring.event, extra=corner.extra).reasons
        choices = [_choice(table, ring.event, corner, dice, against) for dice in range(1, allowed + 1)]
        belts = table.belts_of(corner.wrestler)
        tape.append(TapeCorner(corner.side, corner.wrestler, corner.player, belts, reasons, rolling, choices))
    return tape


def free_text(table: Table, ring: Ring) -> list[FreeText]:
    """Abilities, venue effects and business effects that bear on this match."""
    cards = [
        *((corner.wrestler, corner.player) for corner in ring.corners if corner.wrestler),
        (ring.event, None),
        *((card, table.holder(card)) for card in collecting_territories(table, ring.event)),
    ]
    return [
        FreeText(card, sticker, text, player)
        for card, player in cards
        for sticker, text in (
            *(("", text) for _, text in card.printed),
            *((s.name, s.text) for s in card.stickers),
        )
        if text
    ]


def _choice(table: Table, event: CardFace, corner: RingCorner, dice: int, against: int) -> Choice:
    assert corner.wrestler
    sides = table.session.die_sides
    odds = chances(dice, against, sides=sides)
    payout = (event.winner_dice or 0, event.loser_dice or 0)
    won, lost = (average_purse(n, bonus=purse_bonus(corner.wrestler, event), sides=sides) for n in payout)
    own, others = odds.win * won + (1 - odds.win) * lost, Fraction(0)
    counted = dice_counted(
        match=dice + against, tiebreak=0, purses=sum(payout), territory_dice=table.session.territory_dice
    )
    for territory in collecting_territories(table, event):
        take = average_take(counted, tie=odds.tie, bonus=territory.cash_bonus, sides=sides)
        if table.holder(territory) is corner.player:
            own += take
        else:
            others += take
    return Choice(dice, odds.win, own, others)
