"""Reads the table, or an imagined match, the way the rules of effects need it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from league.cards.queries.catalogue import CardFace, CardPart, parts_of, plot_part
from league.matches.proposals.report import CornerReport, MatchReport
from league.matches.queries import last_used, part_key
from league.models import Campaign
from league.rules.dice import Allowance
from league.rules.effects.forecast import Forecast
from league.rules.effects.reading import stored_effects
from league.rules.effects.resolving import resolve
from league.rules.effects.setting import Choices, Dice, Setting, Source, Throw, Venue, Wrestler, pounds
from league.sides import SIDES
from league.table.queries.table import Seated, Table


@dataclass
class CardReader:
    """Remembers which part of which card each source came from."""

    with_effects: bool = True
    # Whether a card known only by name gets questions, where otherwise it has nothing on it.
    can_ask: bool = False
    parts: dict[str, CardPart] = field(default_factory=dict)

    def source(self, part: CardPart, player_id: int | None = None) -> Source:
        key, sticker = part_key(part, player_id), part.sticker
        self.parts[key] = part
        return Source(
            key=key,
            name=part.name,
            effects=stored_effects(part.effects) if self.with_effects else (),
            space=part.space,
            player=player_id,
            skill=sticker.skill if sticker else "",
            dice=sticker.dice if sticker else 0,
            cash=sticker.cash if sticker else 0,
        )

    def wrestler(
        self,
        card: CardFace,
        player_id: int,
        *,
        champion: bool,
        would_win_belt: bool,
        has_lost: bool = False,
        extra_dice: int = 0,
    ) -> Wrestler:
        return Wrestler(
            name=card.name,
            player=player_id,
            hometown=card.hometown,
            skills=tuple(card.skills),
            pounds=pounds(card.weight) if self.with_effects else None,
            sources=tuple(map(self.source, parts_of(card))),
            champion=champion,
            has_lost=has_lost,
            would_win_belt=would_win_belt,
            unknown=self.can_ask and not (card.skills or card.hometown or card.asked),
            extra_dice=extra_dice,
        )

    def venue(self, event: CardFace | None) -> Venue:
        if event is None:
            return Venue(unknown=True)
        sources = tuple(map(self.source, parts_of(event)))
        unknown = self.can_ask and not (event.city or event.asked)
        return Venue(event.city, tuple(event.skills), event.winner_dice, sources, unknown)


def read_setting(
    table: Table, report: MatchReport, players: Sequence[Seated], territories: Sequence[CardFace]
) -> tuple[Setting, CardReader]:
    """`players` are red's and blue's. `territories` are those that name the event's city."""
    play = report.effects
    reader = CardReader(with_effects=play is not None, can_ask=bool(play and play.choices.can_ask))
    losers = {table.catalogue.cards[r.loser_id].id for r in table.results if r.winner} if play else set()
    put_up = any(belt.id in report.stakes or belt.id in report.wins for belt in table.vacant_belts)

    def wrestler(corner: CornerReport, player: Seated, rival: CornerReport) -> Wrestler:
        takeable = any(belt.id not in report.declines for belt in table.belts_of(rival.wrestler))
        return reader.wrestler(
            corner.wrestler,
            player.id,
            champion=bool(table.belts_of(corner.wrestler)),
            would_win_belt=put_up or takeable or bool(report.wins),
            has_lost=corner.wrestler.id in losers,
            extra_dice=corner.extra_dice,
        )

    red, blue = wrestler(report.red, players[0], report.blue), wrestler(report.blue, players[1], report.red)
    event = reader.venue(report.event)
    held = tuple(
        reader.source(p, table.holders[card.id]) for card in territories if play for p in parts_of(card)
    )
    sources = (*red.sources, *blue.sources, *event.sources, *held)
    limited = any(effect.limit for source in sources for effect in source.effects)
    setting = Setting(
        red=red,
        blue=blue,
        event=event,
        territories=held,
        plots=tuple(
            reader.source(plot_part(plot), player.id) for plot, player in (play.plots if play else ())
        ),
        round=table.round.number,
        cash={player.id: player.cash for player in (*table.players, *players) if play},
        belt_put_up=put_up,
        used_in=last_used(table) if limited else {},
        cash_is_known=not table.session.results_only,
    )
    return setting, reader


def read_dice(report: MatchReport) -> Dice:
    return Dice(
        red=_throw(report.red),
        blue=_throw(report.blue),
        tiebreak=tuple(zip(report.red.tiebreak, report.blue.tiebreak, strict=True)),
        declared="" if report.no_contest else report.winner or None,
    )


def _throw(corner: CornerReport) -> Throw:
    if corner.roll is None:
        return Throw()
    return Throw(
        corner.roll.total, frozenset(corner.roll.faces) or None, frozenset(corner.first_faces) or None
    )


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
