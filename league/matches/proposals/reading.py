"""Builds the engine's input from a table and a report."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.db.models import Value
from django.db.models.functions import StrIndex

from league.cards.queries.catalogue import CardFace, CardPart, parts_of, plot_part
from league.matches.proposals.lines import WordedLine, word_lines
from league.matches.proposals.report import CardPlay, CornerReport, MatchReport
from league.matches.queries import part_key, part_key_of, tonights_uses
from league.models import Card, EffectUse, Plot, Session
from league.prepared import Prepared
from league.refusal import Refusal
from league.rules import money
from league.rules.effects.reading import stored_effects
from league.rules.effects.vocabulary import LIMIT_KEYWORD
from league.rules.match.engine import Need, Outcome, work_out
from league.rules.match.forecast import Forecast
from league.rules.match.known import (
    OUTSIDER,
    Belt,
    Choices,
    Event,
    HouseRules,
    Known,
    Setting,
    Source,
    Territory,
    Wrestler,
)
from league.rules.match.state import MatchState
from league.table.queries.table import Seated, Table
from league.titles.queries.champions import HeldBelt


@dataclass(frozen=True)
class Reading:
    """A match as far as it has got, with the cards and players that the engine's keys stand for."""

    table: Table
    report: MatchReport
    parts: Mapping[str, CardPart]
    answer: Need | Outcome

    @property
    def state(self) -> MatchState:
        return self.answer.state

    @property
    def known(self) -> Known:
        return self.state.known

    @cached_property
    def lines(self) -> list[WordedLine]:
        return word_lines(self.table, self.state, self.parts)

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast(self.known)

    @property
    def territories(self) -> list[CardFace]:
        """Those that collect here."""
        cards = self.table.catalogue.cards
        return [cards[territory.id] for territory in self.known.setting.territories if territory.collects]

    def player(self, side: str) -> Seated:
        return self.table.seats[self.known.setting.wrestler(side).player]

    def again(self, **changes: Any) -> "Reading":
        """The same cards, with those changes to the report's dice or overrides."""
        return self.retold(replace(self.report, **changes))

    def with_choices(self, choices: Choices) -> "Reading":
        assert self.report.effects
        return self.again(effects=replace(self.report.effects, choices=choices))

    def retold(self, report: MatchReport) -> "Reading":
        """For another report of the same cards. It reads no records."""
        if report == self.report:
            return self
        return Reading(self.table, report, self.parts, work_out(_known(self.known.setting, report)))


def read_match(table: Table, report: MatchReport) -> Reading:
    """Asks the engine about a match at this table."""
    play = report.effects
    reader = CardReader(with_effects=play is not None, can_ask=bool(play and play.choices.can_ask))
    players = [_player(table, report.red), _player(table, report.blue)]
    losers = losers_tonight(table) if play else set()
    red, blue = report.red.wrestler, report.blue.wrestler
    setting = Setting(
        red=reader.wrestler(red, players[0].id, has_lost=red.id in losers),
        blue=reader.wrestler(blue, players[1].id, has_lost=blue.id in losers),
        event=reader.event(report.event),
        territories=reader.territories(table, report.event, report.also_collect),
        used_in=last_used(table) if reader.found_a_limit else {},
        plots=reader.plots(play.plots if play else ()),
        unseen_answers=play.unseen_answers if play else frozenset(),
        belts=read_belts(table.belts, red, blue),
        rules=house_rules(table.session),
        round=table.round.number,
        cash={player.id: player.cash for player in (*table.players, *players)},
        departed={player.id: player.cash for player in table.seats.values() if not player.present},
    )
    return Reading(table, report, reader.parts, work_out(_known(setting, report)))


def _known(setting: Setting, report: MatchReport) -> Known:
    play = report.effects or CardPlay()
    return Known(
        setting,
        report.throws,
        play.choices,
        overrides=report,
        stated_takes=tuple((take.player.id, take.amount) for take in report.stated_takes),
        by_hand=tuple((payment.player.id, payment.amount) for payment in play.by_hand),
        waits_for_purses=report.waits_for_purses,
    )


def _player(table: Table, corner: CornerReport) -> Seated:
    if player := corner.player or table.holder(corner.wrestler):
        return player
    raise Refusal(f"Nobody holds {corner.wrestler.name}. Say which player they wrestle for.")


@dataclass
class CardReader:
    """Reads cards for the engine, and remembers which part of which card each source came from."""

    with_effects: bool = True
    # Whether a card known only by name gets questions, where otherwise it has nothing on it.
    can_ask: bool = False
    parts: dict[str, CardPart] = field(default_factory=dict)
    # Only then is it worth asking the records what has been used tonight.
    found_a_limit: bool = False

    def wrestler(self, card: CardFace, player_id: int, *, has_lost: bool = False) -> Wrestler:
        return Wrestler(
            name=card.name,
            player=player_id,
            hometown=card.hometown,
            skills=tuple(card.skills),
            weight=card.weight,
            sources=self._sources(card),
            has_lost=has_lost,
            unknown=self.can_ask and not (card.skills or card.hometown or card.asked),
        )

    def event(self, card: CardFace | None) -> Event:
        if card is None:
            return Event(unknown=True)
        return Event(
            name=card.name,
            city=card.city,
            skills=tuple(card.skills),
            winner_dice=card.winner_dice,
            loser_dice=card.loser_dice,
            sources=self._sources(card),
            unknown=self.can_ask and not (card.city or card.asked),
        )

    def territories(
        self, table: Table, event: CardFace | None, also_collect: frozenset[int] = frozenset()
    ) -> tuple[Territory, ...]:
        collecting, territories = collecting_territories(table, event), []
        for card in table.held(Card.Kind.TERRITORY):
            holder = table.holders[card.id]
            collects = card in collecting or card.id in also_collect
            sources = self._sources(card, holder) if collects else ()
            territories.append(Territory(card.id, holder, collects, sources))
        return tuple(territories)

    def plots(self, held: tuple[tuple[Plot, Seated], ...]) -> tuple[Source, ...]:
        return tuple(self._source(plot_part(plot), player.id) for plot, player in held)

    def _sources(self, card: CardFace, player_id: int | None = None) -> tuple[Source, ...]:
        return tuple(self._source(part, player_id) for part in parts_of(card))

    def _source(self, part: CardPart, player_id: int | None) -> Source:
        key, sticker = part_key(part, player_id), part.sticker
        effects = stored_effects(part.effects) if self.with_effects else ()
        self.parts[key] = part
        self.found_a_limit |= any(effect.limit for effect in effects)
        return Source(
            key=key,
            name=part.name,
            effects=effects,
            space=part.space,
            player=player_id,
            skill=sticker.skill if sticker else "",
            dice=sticker.dice if sticker else 0,
            cash=sticker.cash if sticker else 0,
        )


def read_belts(belts: list[HeldBelt], red: CardFace, blue: CardFace | None) -> tuple[Belt, ...]:
    """Each belt, by the corner that holds it."""
    sides = {red.id: "red", blue and blue.id: "blue"}
    return tuple(
        Belt(belt.id, sides.get(belt.holder.id, OUTSIDER) if belt.holder else "", belt.retired)
        for belt in belts
    )


def house_rules(session: Session) -> HouseRules:
    return HouseRules(
        die_sides=session.die_sides,
        territory_dice=session.territory_dice,
        debt=session.debt == "yes",
        results_only=session.results_only,
    )


# A long night has few of these, however many effects it has seen.
# Not `contains`, since SQLite compiles a LIKE again each time that it is run.
_LIMIT_AT = StrIndex("sentence", Value(f"{LIMIT_KEYWORD} "))
_LIMITED_USES = Prepared[EffectUse](lambda: tonights_uses().alias(limit_at=_LIMIT_AT).filter(limit_at__gt=0))


def limited_uses(table: Table) -> list[EffectUse]:
    if table.limited_uses is None:
        return _LIMITED_USES.objects(session=table.session.pk)
    return table.limited_uses


def last_used(table: Table) -> dict[tuple[str, str], int]:
    """The round in which each limited effect was last used, by its part's key and its tag."""
    rounds = {result.id: result.round_number for result in table.results}
    return {
        (part_key_of(use, table.catalogue), use.tag.partition(".")[0]): rounds[use.match_id]
        for use in limited_uses(table)
        if use.match_id in rounds
    }


def losers_tonight(table: Table) -> set[int]:
    """The ids of the wrestlers who have lost a match."""
    return {table.catalogue.cards[result.loser_id].id for result in table.results if result.winner}


def collecting_territories(table: Table, event: CardFace | None) -> list[CardFace]:
    """Held territories that name the event's city."""
    held = table.held(Card.Kind.TERRITORY)
    return [card for card in held if _collects(card, event)]


def undecided_territories(table: Table, event: CardFace | None) -> list[CardFace]:
    """Held territories that may collect, where the cards as entered cannot say."""
    held = table.held(Card.Kind.TERRITORY)
    return [card for card in held if _is_unsure(card, event) and not _collects(card, event)]


def may_collect(territory: CardFace, event: CardFace | None) -> bool:
    """It collects there, or the cards as entered cannot say."""
    return _is_unsure(territory, event) or _collects(territory, event)


def _collects(territory: CardFace, event: CardFace | None) -> bool:
    return event is not None and money.collects(territory.all_cities, event.city)


def _is_unsure(territory: CardFace, event: CardFace | None) -> bool:
    return not (event and event.city and territory.cities)
