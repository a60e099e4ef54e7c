"""The tale of the tape: each corner's dice with their reasons, and what each choice of dice is worth."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from league.cards.queries.catalogue import CardFace
from league.matches.proposals.dice import dice_allowed
from league.matches.proposals.match import purse_bonus
from league.matches.proposals.reading import Reading, collecting_territories
from league.matches.proposals.report import MOST_DICE_ROLLED
from league.rules.dice import Allowance, Modifier
from league.rules.effects.forecast import Stakes
from league.rules.effects.resolving import Resolution
from league.rules.money import dice_counted
from league.rules.odds import average_purse, average_take, chances
from league.table.queries.pending import Pending, PendingCorner
from league.table.queries.table import Seated, Table
from league.titles.queries.champions import HeldBelt


@dataclass(frozen=True)
class Choice:
    """Rolling this many dice against the other corner's present choice. Money is the average."""

    dice: int
    win: Fraction
    # The purse, the take of any territory of the player's own, and what cards' effects pay or cost.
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
    # To the total, by cards' effects.
    added: int = 0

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


def dice_for(pending: Pending, corner: PendingCorner, found: Resolution | None = None) -> tuple[int, int]:
    """How many the corner may roll, and how many it is going to."""
    allowed = min(_allowance(pending, corner, found).dice, MOST_DICE_ROLLED)
    return allowed, min(corner.count or allowed, allowed)


def _allowance(pending: Pending, corner: PendingCorner, found: Resolution | None) -> Allowance:
    assert corner.wrestler
    if found:
        return found.state.allowance(corner.side)
    return dice_allowed(corner.wrestler, pending.event, extra=corner.extra)


def tale_of_the_tape(
    table: Table, pending: Pending, reading: Reading | None = None, *, with_choices: bool = True
) -> list[TapeCorner]:
    """With a `reading`, the cards' effects count. The choices are most of the work."""
    found = reading.resolution if reading else None
    counts = {corner.side: dice_for(pending, corner, found) for corner in pending.corners}
    worth = (
        _Worth(table, pending, reading)
        if reading and any(p.effects for p in reading.parts.values())
        else None
    )
    tape = []
    for corner, other in (pending.corners, pending.corners[::-1]):
        assert corner.wrestler
        (allowed, rolling), (_, against) = counts[corner.side], counts[other.side]
        choices = [
            worth.of(corner, dice, against) if worth else _choice(table, pending.event, corner, dice, against)
            for dice in range(1, allowed + 1)
            if with_choices
        ]
        reasons, belts = _allowance(pending, corner, found).reasons, table.belts_of(corner.wrestler)
        added = found.state.corners[corner.side].added if found else 0
        tape.append(
            TapeCorner(corner.side, corner.wrestler, corner.player, belts, reasons, rolling, choices, added)
        )
    return tape


def chances_to_win(table: Table, tape: list[TapeCorner], reading: Reading | None) -> dict[str, Fraction]:
    """By side, where blank is a no contest."""
    (red, blue), sides = tape, table.session.die_sides
    if red.choices:
        wins = red.chosen.win, blue.chosen.win
    elif reading:
        return reading.chances(red.rolling, blue.rolling, sides=sides)
    else:
        wins = (win := chances(red.rolling, blue.rolling, sides=sides).win), 1 - win
    return {"red": wins[0], "blue": wins[1], "": 1 - sum(wins, Fraction(0))}


class _Worth:
    """What each choice of dice is worth, with the effects that happen by themselves and those already used."""

    def __init__(self, table: Table, pending: Pending, reading: Reading) -> None:
        forecast, session = reading.forecast(sides=table.session.die_sides), table.session
        stakes = Stakes(
            winner_dice=pending.event.winner_dice or 0,
            loser_dice=pending.event.loser_dice or 0,
            takes=[(table.holders[card.id], card.cash_bonus) for card in reading.territories],
            territory_dice=session.territory_dice,
            debt=session.debt == "yes",
        )
        self._chances = partial(reading.chances, sides=session.die_sides)
        self._cash = cache(partial(forecast.average_cash, stakes=stakes))

    def of(self, corner: PendingCorner, dice: int, against: int) -> Choice:
        assert corner.player
        counts = (dice, against) if corner.side == "red" else (against, dice)
        cash, player = self._cash(*counts), corner.player.id
        own = (cash.purses.get(corner.side, 0), cash.takes.get(player, 0), cash.effects.get(player, 0))
        others = (
            n for by in (cash.takes, cash.by_territories) for holder, n in by.items() if holder != player
        )
        return Choice(dice, self._chances(*counts)[corner.side], Fraction(sum(own)), sum(others, Fraction(0)))


def free_text(table: Table, pending: Pending) -> list[FreeText]:
    """Abilities, venue effects and business effects that bear on this match."""
    cards = [
        *((corner.wrestler, corner.player) for corner in pending.corners if corner.wrestler),
        (pending.event, None),
        *((card, table.holder(card)) for card in collecting_territories(table, pending.event)),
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


def _choice(table: Table, event: CardFace, corner: PendingCorner, dice: int, against: int) -> Choice:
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
