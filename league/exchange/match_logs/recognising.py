"""Which of a log's nights are in the records already."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from league.exchange.match_logs.logged import LoggedMatch, LoggedNight
from league.exchange.match_logs.writing import recorded_nights
from league.models import Campaign, Session
from league.names import match_key, tidy
from league.records.amending.nights import players_by_night
from league.records.cards.decks import DECKS
from league.records.history.book import Book

_TOO_MANY_FOR_CHANCE = 3


@dataclass(frozen=True)
class Found:
    session: Session
    # The log says nothing about it that the records do not.
    same: bool


class Recogniser:
    """It knows the campaign as it was when this was made."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._book = campaign, Book(campaign)
        self._sessions = list(Session.live.filter(campaign=campaign).order_by("number"))
        self._recorded = recorded_nights(self._book)
        slugs = ("players", "wrestlers", "events", "belts")
        self._known = {
            slug: {match_key(key): row.pk for key, row in DECKS[slug].by_key(campaign).items()}
            for slug in slugs
        }

    def identify(self, slug: str, name: str) -> object:
        """Its row's id, or else the key of a name that is new."""
        key = match_key(name)
        return self._known[slug].get(key, key)

    def find(self, nights: list[LoggedNight], digests: list[str], *, replacing: bool) -> dict[int, Found]:
        """By place in the list. No session is found twice, and those that are the same are found first."""
        found: dict[int, Found] = {}
        free = list(self._sessions)
        for same in (True, False):
            for index, (night, digest) in enumerate(zip(nights, digests, strict=True)):
                fitting = (
                    session
                    for session in free
                    if (
                        self._is_same(night, digest, session, replacing)
                        if same
                        else self._is_alike(night, session)
                    )
                )
                if index not in found and (session := next(fitting, None)):
                    found[index] = Found(session, same)
                    free.remove(session)
        return found

    def under_another_date(self, night: LoggedNight, found: Iterable[Found]) -> Session | None:
        """A night that the log no longer has, with just these matches: one of the two dates may be mistyped."""
        taken, today = {here.session for here in found}, timezone.localdate()
        for session in self._sessions:
            here = self._matches(session)
            telling = len(here) >= _TOO_MANY_FOR_CHANCE or session.date > today
            alike = len(here) == len(night.matches) and all(map(self._agree, night.matches, here))
            if telling and alike and session not in taken:
                return session
        return None

    def _is_same(self, night: LoggedNight, digest: str, session: Session, replacing: bool) -> bool:
        unchanged = session.sheet_digest == digest
        if not (unchanged or session.date == night.date):
            return False
        here = self._matches(session)
        pairs = list(zip(night.matches, here, strict=False))
        same_notes = all(tidy(ours.notes) in ("", theirs.notes) for ours, theirs in pairs)
        # A night that was corrected or redated here is still the one that came from these rows.
        if unchanged:
            return same_notes or not replacing or session.date != night.date
        return len(here) == len(night.matches) and same_notes and all(self._agree(*pair) for pair in pairs)

    def _is_alike(self, night: LoggedNight, session: Session) -> bool:
        """A log does not know who sat out, and may have gained or lost rows."""
        if session.date != night.date:
            return False
        ours = {player for match in night.matches for player in self._result(match)[2:]}
        theirs: set[object] = set(players_by_night(self._campaign, night.date)[session])
        results = set(map(self._result, self._matches(session)))
        return ours <= theirs or theirs <= ours or not results.isdisjoint(map(self._result, night.matches))

    def _matches(self, session: Session) -> list[LoggedMatch]:
        return night.matches if (night := self._recorded.get(session.pk)) else []

    def _result(self, match: LoggedMatch) -> tuple[object, ...]:
        wrestlers = (self.identify("wrestlers", name) for name in (match.winner, match.loser))
        return *wrestlers, *(
            self.identify("players", name) for name in (match.winner_player, match.loser_player)
        )

    def _agree(self, ours: LoggedMatch, theirs: LoggedMatch) -> bool:
        """Whatever the log leaves blank may be anything."""
        figures = ("round", "winner_purse", "loser_purse", "dice", "no_contest")
        belts = [{self.identify("belts", name) for name in match.titles or ()} for match in (ours, theirs)]
        return (
            self._result(ours) == self._result(theirs)
            and all(getattr(ours, name) in (None, getattr(theirs, name)) for name in figures)
            and (
                not ours.event or self.identify("events", ours.event) == self.identify("events", theirs.event)
            )
            and (ours.titles is None or belts[0] == belts[1])
        )
