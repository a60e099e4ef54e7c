"""Opening a campaign's book: its last night, on top of a kept book of the nights before."""

from copy import copy
from typing import TypeVar

from django.db.models import Q, QuerySet, Subquery

from league.journal.queries.order import GameNight, game_night, load_calendar
from league.models import (
    Campaign,
    Fact,
    Round,
    Session,
)
from league.prepared import Blank, Prepared
from league.record_book.queries.book import Book
from league.record_book.queries.keeping import VersionedCache, shared_property, version_before, version_of
from league.table.queries.results import (
    Result,
    load_deciders_in,
    load_results_in,
)
from league.table.queries.table import Table
from league.titles.queries.changes import BeltChange, load_changes_in
from league.titles.queries.lineage import opening_lineages, unmerged_belts
from league.titles.queries.reigns import Lineage

_BOOKS_KEPT = 8
# Every table that is playing needs its own, for its ring introductions.
_EARLIER_BOOKS_KEPT = 128

_F = TypeVar("_F", bound=Fact)


class _EarlierBook(Book):
    """All that came before a session."""

    def __init__(self, campaign: Campaign, session: Session) -> None:
        # Copies, since it outlives the request that they belong to.
        super().__init__(copy(campaign), as_of=copy(session))
        self._left_out = game_night(session, rounds=0)

    def facts(self, model: type[_F]) -> QuerySet[_F]:
        return super().facts(model).exclude(Q(session=self._left_out.id))

    @shared_property
    def new_nights(self) -> list[GameNight]:
        calendar = load_calendar(self.campaign, self.as_of)
        return [night for night in calendar if night.id != self._left_out.id]

    def _opening_lineages(self) -> list[Lineage]:
        # A belt may have been retired during that session, which is no part of its play.
        nights = [*self.nights, self._left_out]
        return opening_lineages(unmerged_belts(self.campaign), self.catalogue, nights)


_EARLIER_BOOKS: VersionedCache[Book] = VersionedCache(_EARLIER_BOOKS_KEPT)


class _ContinuedBook(Book):
    """Reads only its last night, of which it is given the latest round and the results."""

    def __init__(
        self, campaign: Campaign, round_: Round, results: list[Result], as_of: Session | None = None
    ) -> None:
        super().__init__(campaign, as_of)
        session = self._session = round_.session
        self.earlier = _EARLIER_BOOKS.get(
            campaign.pk,
            version_before(campaign, session),
            lambda: _EarlierBook(campaign, session),
        )
        self.new_nights = [game_night(session, rounds=round_.number)]
        self.new_results = [self._follow_merges(copy(result)) for result in results]

    def new_facts(self, model: type[_F]) -> QuerySet[_F]:
        return model.live.filter(Q(session=self._session.pk))

    def _new_deciders(self) -> dict[int, str]:
        return load_deciders_in(self._session)

    def _new_belt_changes(self) -> list[BeltChange]:
        return load_changes_in(self._session)


def book_at(table: Table) -> Book:
    """The book as things stand at the table. Nights dated after its own are left out."""
    return _ContinuedBook(table.campaign, table.round, table.results, as_of=table.session)


def _last_round() -> QuerySet[Round]:
    sessions = Session.live.filter(campaign=Blank("campaign")).order_by("-date", "-number")
    rounds = Round.live.filter(session=Subquery(sessions.values("pk")[:1]))
    return rounds.select_related("session").order_by("-number")[:1]


_LAST_ROUND = Prepared(_last_round)
_BOOKS: VersionedCache[Book] = VersionedCache(_BOOKS_KEPT)


def open_book(campaign: Campaign) -> Book:
    """The campaign's book, which stays the same until the records change or the day does."""
    if book := pinned_book(campaign):
        return book
    return _BOOKS.get(campaign.pk, version_of(campaign), lambda: _whole_book(campaign))


def _whole_book(campaign: Campaign) -> Book:
    for round_ in _LAST_ROUND.objects(campaign=campaign.pk):
        book = _ContinuedBook(campaign, round_, load_results_in(round_.session))
        # A night that is being played also changes outside the journal, so it cannot be kept.
        if all(night.ended for night in book.nights[:-1]):
            return book
    return Book(campaign)


def pin_book(campaign: Campaign) -> None:
    """Makes this campaign object hold one book, for many pages drawn from one moment."""
    vars(campaign).setdefault("pinned_book", Book(campaign))


def pinned_book(campaign: Campaign) -> Book | None:
    """The book that `pin_book` gave it, if any."""
    return vars(campaign).get("pinned_book")
