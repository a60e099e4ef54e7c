"""The record book: a whole campaign read once, for the pages that look across sessions.

Its ids have been looked up in the catalogue, so merges hold. Books are shared between
requests: change nothing in one.

Play changes only the last night, so `opening` keeps a book of the nights before it, as `earlier`.
A part that is costly to read starts from the same part of that book, and adds what is new.
"""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from itertools import chain
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db.models import QuerySet

from league.cards.queries.catalogue import (
    PLACED_COLUMNS,
    CardFace,
    Catalogue,
    Person,
    PlacedSticker,
    load_catalogue,
)
from league.journal.queries.order import GameNight, Place, load_calendar, place, up_to
from league.models import (
    PLAY_ORDER,
    Belt,
    Campaign,
    Card,
    Challenge,
    EffectUse,
    Fact,
    Match,
    Placement,
    Session,
    TitleChange,
)
from league.record_book.queries.keeping import shared_property
from league.seasons.queries.calendar import SeasonSpan, load_seasons
from league.table.queries.board import PROMO
from league.table.queries.results import (
    COLUMNS_WITHIN_SESSION,
    Result,
    in_play_order,
    load_deciders,
)
from league.titles.queries.changes import BeltChange, load_changes
from league.titles.queries.lineage import Win, extend_lineages, opening_lineages, unmerged_belts
from league.titles.queries.reigns import Lineage, Reign

_F = TypeVar("_F", bound=Fact)
_P = ParamSpec("_P")
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class ChallengeLine:
    """A challenge and its answer."""

    session_number: int
    round_number: int
    position: int
    challenger: Person
    challenged: Person
    offer: int
    accepted: bool
    id: int
    promo: str


@dataclass(frozen=True, slots=True)
class Stuck:
    """A sticker, and the moment it went on its card."""

    sticker: PlacedSticker
    place: Place
    round_number: int | None


class Book:
    """Each part is read when first asked for. With `as_of`, it ends with that session."""

    def __init__(self, campaign: Campaign, as_of: Session | None = None) -> None:
        self.campaign = campaign
        self.as_of = as_of
        # What it builds on. With none, all that it has is new.
        self.earlier: Book | None = None
        # Of a season that has ended, in which no run is still going.
        self.closed = False
        # What has been worked out from it. See `cached_per_book`.
        self.cache: dict[object, Any] = {}

    def facts(self, model: type[_F]) -> QuerySet[_F]:
        """The model's live rows, as far as the book goes."""
        return model.live.filter(up_to(self.as_of), campaign=self.campaign)

    def new_facts(self, model: type[_F]) -> QuerySet[_F]:
        """Those that the earlier book does not have."""
        return self.facts(model)

    @shared_property
    def catalogue(self) -> Catalogue:
        """Without stickers: see `face`."""
        if self.earlier:
            return self.earlier.catalogue
        return load_catalogue(self.campaign, stickers=False)

    @shared_property
    def new_nights(self) -> list[GameNight]:
        return load_calendar(self.campaign, self.as_of)

    @shared_property
    def nights(self) -> list[GameNight]:
        before = self.earlier.nights if self.earlier else []
        return before + self.new_nights

    @shared_property
    def night_by_id(self) -> dict[int, GameNight]:
        return {night.id: night for night in self.nights}

    @property
    def last_ended(self) -> GameNight | None:
        return next((night for night in reversed(self.nights) if night.ended), None)

    @shared_property
    def seasons(self) -> list[SeasonSpan]:
        return load_seasons(self.campaign, self.nights)

    def on_record(self, amount: int, night_ids: Iterable[int]) -> int | None:
        """What a card made on those nights, or None if all were for results only."""
        nights = [self.night_by_id[pk] for pk in night_ids] or self.nights
        if not amount and nights and all(night.results_only for night in nights):
            return None
        return amount

    @shared_property
    def has_results_only(self) -> bool:
        return any(night.results_only for night in self.nights)

    @shared_property
    def new_results(self) -> list[Result]:
        """In the order of play."""
        # Dates come from the calendar: parsing one for every match would double the cost.
        rows = self.new_facts(Match).values_list("id", "session_id", *COLUMNS_WITHIN_SESSION)
        results = []
        for pk, session_id, *rest in rows:
            night = self.night_by_id[session_id]
            result = Result(pk, session_id, night.number, night.date, *rest)
            results.append(self._follow_merges(result))
        return sorted(results, key=in_play_order)

    def _follow_merges(self, result: Result) -> Result:
        cards, players = self.catalogue.cards, self.catalogue.players
        result.event_id = result.event_id and cards[result.event_id].id
        result.red_id = cards[result.red_id].id
        result.blue_id = cards[result.blue_id].id
        result.red_player_id = players[result.red_player_id].id
        result.blue_player_id = players[result.blue_player_id].id
        return result

    @shared_property
    def results(self) -> list[Result]:
        """In the order of play."""
        before = self.earlier.results if self.earlier else []
        return before + self.new_results

    @shared_property
    def results_by_night(self) -> dict[int, list[Result]]:
        """By session number."""
        by_night: dict[int, list[Result]] = {night.number: [] for night in self.new_nights}
        for result in self.new_results:
            by_night[result.session_number].append(result)
        before = self.earlier.results_by_night if self.earlier else {}
        return before | by_night

    @shared_property
    def results_by_card(self) -> dict[int, list[Result]]:
        """For each wrestler and event."""
        before = self.earlier.results_by_card if self.earlier else {}
        by_card = {pk: list(before.get(pk, ())) for pk in self.catalogue.cards}
        for result in self.new_results:
            by_card[result.red_id].append(result)
            if result.blue_id != result.red_id:
                by_card[result.blue_id].append(result)
            if result.event_id:
                by_card[result.event_id].append(result)
        return by_card

    @shared_property
    def deciders(self) -> dict[int, str]:
        """By match id, the effects that decided it."""
        before = self.earlier.deciders if self.earlier else {}
        return before | self._new_deciders()

    def _new_deciders(self) -> dict[int, str]:
        return load_deciders(self.new_facts(EffectUse))

    @shared_property
    def lineages(self) -> list[Lineage]:
        wins = []
        for result in self.new_results:
            if result.winner:
                wins.append(Win(result.place, result.id, result.winner_id, result.non_title))
        return extend_lineages(
            self.earlier.lineages if self.earlier else self._opening_lineages(),
            self.catalogue,
            self.nights,
            changes=self._new_belt_changes(),
            wins=wins,
            as_of=self.as_of,
        )

    def _opening_lineages(self) -> list[Lineage]:
        return opening_lineages(unmerged_belts(self.campaign), self.catalogue, self.nights)

    def _new_belt_changes(self) -> list[BeltChange]:
        return load_changes(self.new_facts(TitleChange))

    def lineage_of(self, stored_id: int) -> Lineage | None:
        """The lineage of that belt, or of the one that it was merged into."""
        belt_id = self.catalogue.belt_id(stored_id)
        return next((line for line in self.lineages if line.belt.pk == belt_id), None)

    @shared_property
    def reigns(self) -> list[tuple[Belt, Reign]]:
        """Of every belt, oldest first, without the vacancies."""
        held = []
        for line in self.lineages:
            held += [(line.belt, reign) for reign in line.reigns if reign.wrestler]
        held.sort(key=lambda pair: (pair[1].began, pair[1].date or datetime.date.min))
        return held

    @shared_property
    def caught_up(self) -> bool:
        """The group played before these records begin, so none is known to be a first."""
        if self.campaign.first_session > 1:
            return True
        reigns = chain.from_iterable(line.reigns for line in self.lineages)
        return any(reign.how == "past" for reign in reigns)

    @property
    def first_number(self) -> int:
        """Of the first session on record, or else of the one to come."""
        numbers = [night.number for night in self.nights]
        return min(numbers, default=self.campaign.first_session)

    @shared_property
    def belts_won(self) -> dict[int, list[Belt]]:
        """By match id."""
        before = self.earlier.belts_won if self.earlier else {}
        won: dict[int, list[Belt]] = {}
        for line in self.lineages:
            for reign in line.reigns:
                if reign.match_id and reign.match_id not in before:
                    won.setdefault(reign.match_id, []).append(line.belt)
        return before | won

    def title_changes_in(self, results: Iterable[Result]) -> int:
        return sum(len(self.belts_won.get(result.id, ())) for result in results)

    @shared_property
    def belts_defended(self) -> dict[Place, list[Belt]]:
        """By the match's place in the order of play."""
        before = self.earlier.belts_defended if self.earlier else {}
        defended: dict[Place, list[Belt]] = {}
        for line in self.lineages:
            for defence in chain.from_iterable(reign.defended_at for reign in line.reigns):
                if defence not in before:
                    defended.setdefault(defence, []).append(line.belt)
        return before | defended

    @shared_property
    def challenges(self) -> list[ChallengeLine]:
        """In the order of play."""
        return list(chain.from_iterable(self.challenges_by_night.values()))

    @shared_property
    def challenges_by_night(self) -> dict[int, list[ChallengeLine]]:
        """By session number."""
        players = self.catalogue.players
        rows = self.new_facts(Challenge).order_by(*PLAY_ORDER)
        when = ("session__number", "round__number", "position")
        what = ("challenger_id", "challenged_id", "offer", "accepted", "id", PROMO)
        by_night: dict[int, list[ChallengeLine]] = {night.number: [] for night in self.new_nights}
        for number, in_round, position, by, to, *rest in rows.values_list(*when, *what):
            line = ChallengeLine(number, in_round, position, players[by], players[to], *rest)
            by_night[number].append(line)
        before = self.earlier.challenges_by_night if self.earlier else {}
        return before | by_night

    @shared_property
    def written_on(self) -> dict[int, Result]:
        """The matches that have a note or stars, by id."""
        return {result.id: result for result in self.results if result.note or result.stars}

    @shared_property
    def promos(self) -> dict[int, list[ChallengeLine]]:
        """The challenges that came with one, by session number."""
        by_night: dict[int, list[ChallengeLine]] = {}
        for line in self.challenges:
            if line.promo:
                by_night.setdefault(line.session_number, []).append(line)
        return by_night

    @shared_property
    def write_ups(self) -> dict[int, str]:
        """By session number."""
        sessions = Session.live.filter(campaign=self.campaign).exclude(write_up="")
        return dict(sessions.values_list("number", "write_up"))

    @shared_property
    def biographies(self) -> dict[int, str]:
        """By card."""
        cards = Card.live.filter(campaign=self.campaign, merged_into=None)
        return dict(cards.exclude(biography="").values_list("id", "biography"))

    @shared_property
    def stickers(self) -> dict[int, list[Stuck]]:
        """By card, oldest first, covered ones included."""
        rows = (
            self.facts(Placement)
            .order_by(*PLAY_ORDER)
            .values_list("session__date", "position", "round__number", *PLACED_COLUMNS)
        )
        by_card: dict[int, list[Stuck]] = {}
        for date, position, in_round, *columns in rows:
            sticker = PlacedSticker(*columns)
            stuck = Stuck(sticker, place(date, sticker.session_number, position), in_round)
            by_card.setdefault(self.catalogue.cards[sticker.card_id].id, []).append(stuck)
        return by_card

    def face(self, card: CardFace) -> CardFace:
        """A copy of the card, wearing its stickers."""
        face = replace(card, stickers=[], covered=[])
        for stuck in self.stickers.get(card.id, []):
            face.stick(stuck.sticker)
        return face


def cached_per_book(
    work_out: Callable[Concatenate[Book, _P], _T],
) -> Callable[Concatenate[Book, _P], _T]:
    """Keeps what a function works out from a book, and any ids, for as long as the book is kept."""

    @wraps(work_out)
    def cached(book: Book, /, *ids: _P.args, **named: _P.kwargs) -> _T:
        key = (work_out, ids, *named.items())
        if key not in book.cache:
            book.cache.setdefault(key, work_out(book, *ids, **named))
        found: _T = book.cache[key]
        return found

    return cached
