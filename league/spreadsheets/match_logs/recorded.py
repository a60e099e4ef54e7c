"""A campaign's matches as a log, and which of another log's nights are among them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils import timezone

from league.cards.queries.decks import DECKS
from league.corrections.queries.nights import players_by_night
from league.models import Campaign, Payment, Session
from league.names import match_key, split_list, tidy
from league.record_book.queries.book import Book
from league.spreadsheets.columns import LOG_COLUMNS
from league.spreadsheets.csv_text import csv_text
from league.spreadsheets.match_logs.reader import LoggedNight, players_of
from league.spreadsheets.match_logs.rows import NAMED, LoggedMatch
from league.spreadsheets.newcomers import Register

_TOO_MANY_FOR_CHANCE = 3


def log_text(campaign: Campaign) -> str:
    """CSV. The columns `night` and `no_contest` are there only where some row needs them."""
    nights = list(_recorded_nights(Book(campaign)).values())
    on_date, so_far = Counter(night.date for night in nights), Counter[object]()
    rows = []
    for night in nights:
        so_far[night.date] += 1
        plain = on_date[night.date] == 1 and len(players_of(night)) <= Session.MOST_PLAYERS
        for match in night.matches:
            cells = {"date": night.date.isoformat(), "title": _title_cell(match.titles or ())}
            more = {"night": None if plain else so_far[night.date], "no_contest": "yes" * match.no_contest}
            rows.append(vars(match) | cells | more)
    columns = [*LOG_COLUMNS, *(name for name in ("night", "no_contest") if any(row[name] for row in rows))]
    return csv_text([columns, *([row[name] for name in columns] for row in rows)])


def _title_cell(titles: tuple[str, ...]) -> str:
    text = "; ".join(titles)
    # A lone `Tag/Trios` would be read back as two belts.
    return f"{text};" if len(titles) == 1 and split_list(text) != [text] else text


def _recorded_nights(book: Book) -> dict[int, LoggedNight]:
    """Those with matches, in order, by session id. Everything goes by its present name."""
    cards, players = book.catalogue.cards, book.catalogue.players
    purses: Counter[tuple[int, int]] = Counter()
    paid = book.facts(Payment).filter(kind=Payment.Kind.PURSE, match__isnull=False, card__isnull=False)
    for match_id, card_id, amount in paid.values_list("match_id", "card_id", "amount"):
        purses[match_id, cards[card_id].id] += amount
    nights: dict[int, LoggedNight] = {}
    for result in book.results:
        has_purses = not book.night_by_id[result.session_id].results_only
        belts = [*book.belts_won.get(result.id, ()), *book.belts_defended.get(result.place, ())]
        match = LoggedMatch(
            winner=cards[result.winner_id].name,
            loser=cards[result.loser_id].name,
            winner_player=players[result.winner_player_id].name,
            loser_player=players[result.loser_player_id].name,
            round=result.round_number,
            event=cards[result.event_id].name if result.event_id else "",
            winner_purse=purses[result.id, result.winner_id] if has_purses else None,
            loser_purse=purses[result.id, result.loser_id] if has_purses else None,
            dice=result.dice,
            titles=tuple(belt.name for belt in sorted(belts, key=lambda belt: belt.pk)),
            notes=result.note,
            no_contest=not result.winner,
        )
        nights.setdefault(result.session_id, LoggedNight(result.date)).matches.append(match)
    return nights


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
        self._recorded = _recorded_nights(self._book)
        self._registers = {slug: Register(campaign, DECKS[slug]) for slug in NAMED}

    def identify(self, slug: str, name: str) -> object:
        """Its row's id, or else the key of a name that is new."""
        known = self._registers[slug].find(name)
        return known.pk if known else match_key(name)

    def find(
        self, nights: list[LoggedNight], digests: list[set[str]], *, replacing: bool
    ) -> dict[int, Found]:
        """By place in the list. No session is found twice, and those that are the same are found first."""
        found: dict[int, Found] = {}
        free = list(self._sessions)
        for same in (True, False):
            for index, (night, digest) in enumerate(zip(nights, digests, strict=True)):
                for session in () if index in found else free:
                    is_same = same and self._is_same(night, digest, session, replacing)
                    if is_same or (not same and self._is_alike(night, session)):
                        found[index] = Found(session, same)
                        free.remove(session)
                        break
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

    def to_add(self, night: LoggedNight, session: Session) -> list[LoggedMatch]:
        """The matches that would make the recorded night whole, in the rounds that they would have."""
        here, rest = self._matches(session), self._not_in(session, night)
        if night.states_rounds:
            return rest
        # Unless the log has the whole night again, a match like a recorded one is a rematch.
        rest = rest if len(night.matches) - len(rest) == len(here) else night.matches
        size, last = len(self.seated(session)), max((match.round or 1 for match in here), default=1)
        return [
            replace(match, round=max(last, count // size + 1)) for count, match in enumerate(rest, len(here))
        ]

    def seated(self, session: Session) -> dict[object, str]:
        """The names of all who sat down, by their ids."""
        ids = players_by_night(self._campaign, session.date)[session]
        return {pk: self._book.catalogue.players[pk].name for pk in sorted(ids)}

    def _not_in(self, session: Session, night: LoggedNight) -> list[LoggedMatch]:
        here, rest = list(self._matches(session)), []
        for match in night.matches:
            told = match if night.states_rounds else replace(match, round=None)
            if (at := next((at for at, other in enumerate(here) if self._agree(told, other)), None)) is None:
                rest.append(match)
            else:
                del here[: at + 1]
        return rest

    def _is_same(self, night: LoggedNight, digest: set[str], session: Session, replacing: bool) -> bool:
        unchanged = session.sheet_digest in digest
        if not (unchanged or session.date == night.date):
            return False
        here = self._matches(session)
        pairs = list(zip(night.matches, here, strict=False))
        same_notes = all(tidy(ours.notes) in ("", theirs.notes) for ours, theirs in pairs)
        # A night that was corrected or redated here is still the one that came from these rows.
        if unchanged:
            return same_notes or not replacing or session.date != night.date
        if len(here) > len(night.matches) and not replacing:
            # A part of the night, unless it could as well be a rematch.
            is_telling = night.has_purses or night.states_rounds or len(night.matches) > 1
            return is_telling and not self._not_in(session, night)
        return len(here) == len(night.matches) and same_notes and all(self._agree(*pair) for pair in pairs)

    def _is_alike(self, night: LoggedNight, session: Session) -> bool:
        """A log does not know who sat out, and may have gained or lost rows."""
        if session.date != night.date:
            return False
        ours = {player for match in night.matches for player in self._result(match)[2:]}
        theirs = set(self.seated(session))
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
