"""The tale of the tape: each corner's dice with their reasons, and what each choice is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from league.cards.queries.catalogue import CardFace
from league.matches.proposals.reading import Reading
from league.rules.match.dice import Modifier
from league.sides import other_side
from league.table.queries.table import Seated
from league.titles.queries.champions import HeldBelt


@dataclass(frozen=True)
class Choice:
    """Rolling this many dice against the other corner's present choice. Money is the average."""

    dice: int
    win: Fraction
    # The purse, the take of any territory of the player's own, and what effects pay or cost.
    own_cash: Fraction
    # What other players' territories collect.
    others_cash: Fraction


@dataclass(frozen=True)
class TapeCorner:
    side: str
    wrestler: CardFace
    player: Seated
    belts: list[HeldBelt]
    reasons: tuple[Modifier, ...]
    rolling: int
    choices: list[Choice]
    # To the total, by cards' effects.
    added: int
    points: list[Modifier]
    allowed: int
    # To win, with as many dice as each corner has rolled or means to.
    chance: Fraction
    tiebreak: tuple[int, ...]
    # The faces before a card's reroll, if there was one.
    at_first: tuple[int, ...]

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


def tale_of_the_tape(reading: Reading, *, with_choices: bool) -> list[TapeCorner]:
    """Red's and blue's. The choices are most of the work."""
    tape, throws, wins = [], reading.report.throws, chances(reading)
    for side, corner in reading.state.corners.items():
        roll, first = throws.roll(side), throws.first_faces(side)
        is_rerolled = reading.table.campaign.effects and roll and roll.faces != first
        wrestler = reading.report.corner(side).wrestler
        counts = range(1, corner.most_dice + 1) if with_choices else ()
        tape.append(
            TapeCorner(
                side=side,
                wrestler=wrestler,
                player=reading.player(side),
                belts=reading.table.belts_of(wrestler),
                reasons=corner.allowance.reasons,
                rolling=corner.rolling,
                choices=[_choice(reading, side, dice) for dice in counts],
                added=corner.added,
                points=corner.points,
                allowed=corner.most_dice,
                chance=wins[side],
                tiebreak=throws.tiebreak_of(side),
                at_first=first if is_rerolled else (),
            )
        )
    return tape


def chances(reading: Reading) -> Mapping[str, Fraction]:
    """By winning side, with a blank for a no contest."""
    counts = []
    for side, corner in reading.state.corners.items():
        roll = reading.report.throws.roll(side)
        counts.append(roll.count if roll else corner.rolling)
    return reading.forecast.chances(*counts)


def _choice(reading: Reading, side: str, dice: int) -> Choice:
    """With the effects that happen by themselves, and those already used."""
    against = reading.state.corners[other_side(side)].rolling
    counts = (dice, against) if side == "red" else (against, dice)
    cash, player = reading.forecast.average_cash(*counts), reading.player(side).id
    own = cash.purses.get(side, Fraction(0)) + cash.takes.get(player, 0) + cash.effects.get(player, 0)
    earned = (*cash.takes.items(), *cash.by_territories.items())
    others = sum((amount for holder, amount in earned if holder != player), Fraction(0))
    return Choice(dice, reading.forecast.chances(*counts)[side], own, others)


def free_text(reading: Reading) -> list[FreeText]:
    """Abilities, venue effects and business effects that bear on this match."""
    report = reading.report
    assert report.event
    players = {
        report.red.wrestler: reading.player("red"),
        report.blue.wrestler: reading.player("blue"),
        report.event: None,
        **{card: reading.table.holder(card) for card in reading.territories},
    }
    texts = []
    for card, player in players.items():
        texts += [FreeText(card, "", text, player) for _, text in card.printed]
        texts += [FreeText(card, each.name, each.text, player) for each in card.stickers if each.text]
    return texts
