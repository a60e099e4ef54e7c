"""The record book: a whole campaign read once, for the pages that look across sessions.

Its ids have been looked up in the catalogue, so merges hold. Books are shared between
requests: change nothing in one.
"""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, wraps
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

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
    Entry,
    Fact,
    Match,
    Placement,
    Session,
)
from league.seasons.queries.calendar import SeasonSpan, load_seasons
from league.table.queries.board import PROMO
from league.table.queries.results import COLUMNS_WITHIN_SESSION, Result, in_play_order, load_deciders
from league.titles.queries.lineage import fold_lineages, unmerged_belts
from league.titles.queries.reigns import Lineage, Reign

_CAMPAIGNS_KEPT = 8

_F = TypeVar("_F", bound=Fact)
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
        # Of a season that has ended, in which no run is still going.
        self.closed = False
        # What has been worked out from it. See `cached_per_book`.
        self.cache: dict[object, Any] = {}

    def facts(self, model: type[_F]) -> QuerySet[_F]:
        """The model's live rows, as far as the book goes."""
        return model.live.filter(up_to(self.as_of), campaign=self.campaign)

    @cached_property
    def catalogue(self) -> Catalogue:
        """Without stickers: see `face`."""
        return load_catalogue(self.campaign, stickers=False)

    @cached_property
    def nights(self) -> list[GameNight]:
        return load_calendar(self.campaign, self.as_of)

    @cached_property
    def night_by_id(self) -> dict[int, GameNight]:
        return {night.id: night for night in self.nights}

    @property
    def last_ended(self) -> GameNight | None:
        return next((night for night in reversed(self.nights) if night.ended), None)

    @cached_property
    def seasons(self) -> list[SeasonSpan]:
        return load_seasons(self.campaign, self.nights)

    def on_record(self, amount: int, night_ids: Iterable[int]) -> int | None:
        """What a card made on those nights, or None if all were for results only."""
        nights = [self.night_by_id[pk] for pk in night_ids] or self.nights
        if not amount and nights and all(night.results_only for night in nights):
            return None
        return amount

    @cached_property
    def has_results_only(self) -> bool:
        return any(night.results_only for night in self.nights)

    @cached_property
    def results(self) -> list[Result]:
        """In the order of play."""
        cards, players = self.catalogue.cards, self.catalogue.players
        # Dates come from the calendar: parsing one for every match would double the cost.
        rows = self.facts(Match).values_list("id", "session_id", *COLUMNS_WITHIN_SESSION)
        results = []
        for pk, session_id, *rest in rows:
            night = self.night_by_id[session_id]
            result = Result(pk, session_id, night.number, night.date, *rest)
            result.event_id = result.event_id and cards[result.event_id].id
            result.red_id = cards[result.red_id].id
            result.blue_id = cards[result.blue_id].id
            result.red_player_id = players[result.red_player_id].id
            result.blue_player_id = players[result.blue_player_id].id
            results.append(result)
        return sorted(results, key=in_play_order)

    @cached_property
    def results_by_night(self) -> dict[int, list[Result]]:
        """By session number."""
        by_night: dict[int, list[Result]] = {night.number: [] for night in self.nights}
        for result in self.results:
            by_night[result.session_number].append(result)
        return by_night

    @cached_property
    def results_by_card(self) -> dict[int, list[Result]]:
        """For each wrestler and event."""
        by_card: dict[int, list[Result]] = {card_id: [] for card_id in self.catalogue.cards}
        for result in self.results:
            by_card[result.red_id].append(result)
            if result.blue_id != result.red_id:
                by_card[result.blue_id].append(result)
            if result.event_id:
                by_card[result.event_id].append(result)
        return by_card

    @cached_property
    def deciders(self) -> dict[int, str]:
        """By match id, the effects that decided it."""
        return load_deciders(self.facts(EffectUse))

    @cached_property
    def lineages(self) -> list[Lineage]:
        wins = defaultdict(list)
        for result in self.results:
            if result.winner:
                wins[result.winner_id].append(result.place)
        belts = unmerged_belts(self.campaign)
        return fold_lineages(belts, self.catalogue, self.nights, wins, self.as_of)

    def lineage_of(self, stored_id: int) -> Lineage | None:
        """The lineage of that belt, or of the one that it was merged into."""
        belt_id = self.catalogue.belt_id(stored_id)
        return next((line for line in self.lineages if line.belt.pk == belt_id), None)

    @cached_property
    def reigns(self) -> list[tuple[Belt, Reign]]:
        """Of every belt, oldest first, without the vacancies."""
        held = []
        for line in self.lineages:
            held += [(line.belt, reign) for reign in line.reigns if reign.wrestler]
        held.sort(key=lambda pair: (pair[1].began, pair[1].date or datetime.date.min))
        return held

    @cached_property
    def caught_up(self) -> bool:
        """The group played before these records begin, so none is known to be a first."""
        if self.campaign.first_session > 1:
            return True
        return any(reign.how == "past" for _, reign in self.reigns)

    @property
    def first_number(self) -> int:
        """Of the first session on record, or else of the one to come."""
        numbers = [night.number for night in self.nights]
        return min(numbers, default=self.campaign.first_session)

    @cached_property
    def belts_won(self) -> dict[int, list[Belt]]:
        """By match id."""
        won: dict[int, list[Belt]] = {}
        for belt, reign in self.reigns:
            if reign.match_id:
                won.setdefault(reign.match_id, []).append(belt)
        return won

    def title_changes_in(self, results: Iterable[Result]) -> int:
        return sum(len(self.belts_won.get(result.id, ())) for result in results)

    @cached_property
    def belts_defended(self) -> dict[Place, list[Belt]]:
        """By the match's place in the order of play."""
        defended: dict[Place, list[Belt]] = {}
        for belt, reign in self.reigns:
            for defence in reign.defended_at:
                defended.setdefault(defence, []).append(belt)
        return defended

    @cached_property
    def challenges(self) -> list[ChallengeLine]:
        """In the order of play."""
        players = self.catalogue.players
        rows = self.facts(Challenge).order_by(*PLAY_ORDER)
        when = ("session__number", "round__number", "position")
        what = ("challenger_id", "challenged_id", "offer", "accepted", "id", PROMO)
        lines = []
        for number, in_round, position, by, to, *rest in rows.values_list(*when, *what):
            line = ChallengeLine(number, in_round, position, players[by], players[to], *rest)
            lines.append(line)
        return lines

    @cached_property
    def written_on(self) -> dict[int, Result]:
        """The matches that have a note or stars, by id."""
        return {result.id: result for result in self.results if result.note or result.stars}

    @cached_property
    def promos(self) -> dict[int, list[ChallengeLine]]:
        """The challenges that came with one, by session number."""
        by_night: dict[int, list[ChallengeLine]] = {}
        for line in self.challenges:
            if line.promo:
                by_night.setdefault(line.session_number, []).append(line)
        return by_night

    @cached_property
    def write_ups(self) -> dict[int, str]:
        """By session number."""
        sessions = Session.live.filter(campaign=self.campaign).exclude(write_up="")
        return dict(sessions.values_list("number", "write_up"))

    @cached_property
    def biographies(self) -> dict[int, str]:
        """By card."""
        cards = Card.live.filter(campaign=self.campaign, merged_into=None)
        return dict(cards.exclude(biography="").values_list("id", "biography"))

    @cached_property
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


def cached_per_book(work_out: Callable[[Book], _T]) -> Callable[[Book], _T]:
    """Keeps what a function works out from a book for as long as the book is kept."""

    @wraps(work_out)
    def cached(book: Book) -> _T:
        if work_out not in book.cache:
            book.cache[work_out] = work_out(book)
        found: _T = book.cache[work_out]
        return found

    return cached


class VersionedCache(Generic[_T]):
    """Keeps the latest version of one value for each of the ids last asked about."""

    def __init__(self, size: int) -> None:
        @lru_cache(maxsize=size)
        def slot(row_id: int) -> dict[object, _T]:
            return {}

        self._slot = slot

    def get(self, row_id: int, version: object, make: Callable[[], _T]) -> _T:
        """Makes the value afresh, unless that version of it is the one kept."""
        slot = self._slot(row_id)
        value = slot.get(version)
        if value is None:
            slot.clear()
            value = slot[version] = make()
        return value


# A rolled-back transaction gives its ids and revisions out again, but never these.
ENTRY_VERSION_COLUMNS = ("token", "recorded_at", "changed")
_BOOKS: VersionedCache[Book] = VersionedCache(_CAMPAIGNS_KEPT)


def open_book(campaign: Campaign) -> Book:
    """The campaign's book, which stays the same until the records change or the day does."""
    if book := kept_book(campaign):
        return book
    entries = Entry.objects.filter(campaign=campaign).order_by("-changed")
    last_entry = entries.values_list(*ENTRY_VERSION_COLUMNS).first()
    version = (campaign.revision, campaign.restored_at, last_entry, timezone.localdate())
    return _BOOKS.get(campaign.pk, version, lambda: Book(campaign))


def keep_book_open(campaign: Campaign) -> None:
    """Makes this campaign object keep one book, for many pages drawn from one moment."""
    vars(campaign).setdefault("kept_book", Book(campaign))


def kept_book(campaign: Campaign) -> Book | None:
    """The book that `keep_book_open` gave it, if any."""
    return vars(campaign).get("kept_book")
