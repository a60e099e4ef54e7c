"""How every wrestler, pair and belt stands at a moment of play.

Its cost does not grow with the campaign. Earlier nights are summed up once, and kept
until an entry may have changed them. Tonight is added each time.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from league.belt_terms import NOTHING_SAID, BeltTerms
from league.cards.queries.catalogue import Catalogue
from league.journal.queries.order import GameNight
from league.models import BeltTerm, Entry, TitleChange
from league.prepared import Blank, Prepared
from league.record_book.queries.book import ENTRY_VERSION_COLUMNS, Book, VersionedCache
from league.streaks import streak_after
from league.table.queries.results import Result
from league.table.queries.table import Table
from league.titles.queries.reigns import Lineage
from league.titles.queries.retirements import Retirement
from league.titles.queries.terms import load_terms

_RECENT_MATCHES = 5
_SESSIONS_KEPT = 128

# These change nothing outside their own session. A kind missing here costs only time.
_WITHIN_A_NIGHT = (
    *("cash", "challenge", "effect", "goal", "match", "pawn", "photo", "pick", "plot"),
    *("reroll", "reveal", "roll-off", "round", "seat", "sticker", "title", "trade"),
)


class Form(NamedTuple):
    """A wrestler's results, against everybody or against one opponent."""

    wins: int = 0
    losses: int = 0
    no_contests: int = 0
    # Wins in a row or, below zero, losses.
    streak: int = 0
    # Whether each of the latest matches with a winner was won.
    recent: tuple[bool, ...] = ()

    @property
    def matches(self) -> int:
        return self.wins + self.losses + self.no_contests

    def after(self, won: bool | None) -> "Form":
        """With one more result, which is None for a no contest."""
        wins, losses, no_contests, streak, recent = self
        streak = streak_after(streak, won)
        if won is None:
            return Form(wins, losses, no_contests + 1, streak, recent)
        recent = (*recent, won)[-_RECENT_MATCHES:]
        return Form(wins + won, losses + (not won), no_contests, streak, recent)


class Meeting(NamedTuple):
    match_id: int
    session_number: int
    winner_id: int | None


@dataclass(frozen=True)
class BeltRun:
    """A belt's latest reign or vacancy."""

    holder_id: int | None = None
    # Of a reign from before the records, those that are known.
    defences: int = 0
    # If it was won from the champion: who that was, and in which match.
    taken_from: int | None = None
    match_id: int | None = None
    # How many each wrestler has had, this one included.
    reigns: Counter[int] = field(default_factory=Counter)
    retirements: Sequence[Retirement] = ()
    more_defences: bool = False


@dataclass
class TrackRecord:
    """Its ids follow merges. Requests share its values: replace one, and never change it."""

    caught_up: bool = False
    forms: dict[int, Form] = field(default_factory=dict)
    # Each of these two has a pair in both orders.
    series: dict[tuple[int, int], Form] = field(default_factory=dict)
    last_meetings: dict[tuple[int, int], Meeting] = field(default_factory=dict)
    belts: dict[int, BeltRun] = field(default_factory=dict)
    # Belt ids by match id, for belts won from their champions. Of the earlier nights,
    # it has only each pair's last meeting.
    belts_taken: dict[int, tuple[int, ...]] = field(default_factory=dict)
    longest_streak: int = 0
    most_defences: int = 0

    def form(self, wrestler_id: int) -> Form:
        return self.forms.get(wrestler_id, _NO_MATCHES)

    def against(self, wrestler_id: int, opponent_id: int) -> Form:
        return self.series.get((wrestler_id, opponent_id), _NO_MATCHES)

    def belt(self, belt_id: int) -> BeltRun:
        return self.belts.get(belt_id) or BeltRun()

    def copy(self) -> "TrackRecord":
        parts: dict[str, Any] = {name: copy(part) for name, part in vars(self).items()}
        return TrackRecord(**parts)


_NO_MATCHES = Form()
# By session id, the sum of the nights before it.
_SUMS: VersionedCache[TrackRecord] = VersionedCache(_SESSIONS_KEPT)


class _TitleChange(NamedTuple):
    position: int
    belt_id: int
    wrestler_id: int | None
    match_id: int | None
    red_id: int | None
    blue_id: int | None


_TITLE_CHANGES = Prepared(
    lambda: (
        TitleChange.live.filter(session=Blank("session"))
        .order_by("position", "id")
        .values_list("position", "belt_id", "wrestler_id", "match_id", "match__red_id", "match__blue_id")
    )
)
_LAST_ENTRY_BEYOND_TONIGHT = Prepared(
    lambda: (
        Entry.objects.filter(campaign=Blank("campaign"))
        .exclude(session=Blank("session"), kind__in=_WITHIN_A_NIGHT)
        .exclude(kind=Entry.NOTES)
        .order_by("-changed")
        .values_list(*ENTRY_VERSION_COLUMNS)[:1]
    )
)


def track_record_at(table: Table) -> TrackRecord:
    """As things stand at the table. Nights that are dated after its own are left out."""
    session_id = table.session.pk
    earlier = _earlier_nights(Book(table.campaign, as_of=table.session), session_id)
    return _with_tonight(earlier, session_id, table.catalogue, table.results)


def track_record_of(book: Book) -> TrackRecord:
    """As things stand after the book's last night."""
    if not book.nights:
        return TrackRecord(book.caught_up)
    last = book.nights[-1]
    results = book.results_by_night[last.number]
    return _with_tonight(_earlier_nights(book, last.id), last.id, book.catalogue, results)


def _earlier_nights(book: Book, session_id: int) -> TrackRecord:
    """The book ends with that session. It is read only if the kept sum is out of date."""
    campaign = book.campaign
    last_entry = _LAST_ENTRY_BEYOND_TONIGHT.rows(campaign=campaign.pk, session=session_id)
    version = (campaign.restored_at, *map(tuple, last_entry))
    return _SUMS.get(session_id, version, lambda: _sum_up(book, book.night_by_id[session_id]))


def _with_tonight(
    earlier: TrackRecord,
    session_id: int,
    catalogue: Catalogue,
    results: list[Result],
) -> TrackRecord:
    record = earlier.copy()
    changes = [_TitleChange(*row) for row in _TITLE_CHANGES.rows(session=session_id)]
    non_title = [result.id for result in results if result.non_title]
    terms = (
        load_terms(BeltTerm.live.filter(match__in=non_title), catalogue, non_title=non_title)
        if non_title
        else {}
    )
    for result in results:
        while changes and changes[0].position < result.position:
            _add_title_change(record, catalogue, changes.pop(0))
        _add_defences(record, catalogue, result, terms.get(result.id, NOTHING_SAID))
        _add_result(record, catalogue, result)
    for change in changes:
        _add_title_change(record, catalogue, change)
    return record


def _sum_up(book: Book, session: GameNight) -> TrackRecord:
    record = TrackRecord(book.caught_up)
    for result in book.results:
        if result.session_id != session.id:
            _add_result(record, book.catalogue, result)
    last_meetings = {meeting.match_id for meeting in record.last_meetings.values()}
    taken = defaultdict(list)
    for lineage in book.lineages:
        for run in _runs_before(lineage, session):
            record.belts[lineage.belt.pk] = run
            record.most_defences = max(record.most_defences, run.defences)
            if run.taken_from and run.match_id in last_meetings:
                taken[run.match_id].append(lineage.belt.pk)
    record.belts_taken = {match_id: tuple(belts) for match_id, belts in taken.items()}
    return record


def _runs_before(lineage: Lineage, session: GameNight) -> Iterable[BeltRun]:
    """Oldest first. They share one count of reigns, so it is right only for the last."""
    reigns: Counter[int] = Counter()
    yield BeltRun(retirements=lineage.retirements)
    for reign in lineage.reigns:
        if reign.session_number == session.number:
            return
        if reign.wrestler and reign.counted:
            reigns[reign.wrestler.id] += 1
        some_unknown = reign.defences is None or reign.more_defences
        yield BeltRun(
            holder_id=reign.wrestler.id if reign.wrestler else None,
            defences=(reign.defences or 0) - reign.defences_in(session.number),
            taken_from=reign.beat.id if reign.beat and reign.how == "won" else None,
            match_id=reign.match_id,
            reigns=reigns,
            retirements=lineage.retirements,
            more_defences=bool(reign.wrestler) and some_unknown,
        )


def _add_result(record: TrackRecord, catalogue: Catalogue, result: Result) -> None:
    winner = catalogue.cards[result.winner_id].id
    loser = catalogue.cards[result.loser_id].id
    meeting = Meeting(result.id, result.session_number, winner if result.winner else None)
    for one, other in ((winner, loser), (loser, winner)):
        won = one == winner if result.winner else None
        record.forms[one] = record.form(one).after(won)
        record.series[one, other] = record.against(one, other).after(won)
        record.last_meetings[one, other] = meeting
    record.longest_streak = max(record.longest_streak, record.forms[winner].streak)


def _add_defences(record: TrackRecord, catalogue: Catalogue, result: Result, terms: BeltTerms) -> None:
    if not result.winner:
        return
    winner = catalogue.cards[result.winner_id].id
    for belt_id, run in record.belts.items():
        if run.holder_id != winner or not terms.at_stake(belt_id):
            continue
        if not any(spell.covers(result.place) for spell in run.retirements):
            record.belts[belt_id] = replace(run, defences=run.defences + 1)
            record.most_defences = max(record.most_defences, run.defences + 1)


def _add_title_change(record: TrackRecord, catalogue: Catalogue, change: _TitleChange) -> None:
    belt_id, match_id = catalogue.belt_id(change.belt_id), change.match_id
    run = record.belt(belt_id)
    holder = catalogue.cards[change.wrestler_id].id if change.wrestler_id else None
    if holder == run.holder_id:
        # A merge, a correction or a backdated session has made this no change at all.
        return
    corners = [catalogue.cards[pk].id for pk in (change.red_id, change.blue_id) if pk]
    taken_from = None
    if match_id and run.holder_id in corners:
        taken_from = run.holder_id
        record.belts_taken[match_id] = (*record.belts_taken.get(match_id, ()), belt_id)
    record.belts[belt_id] = BeltRun(
        holder_id=holder,
        taken_from=taken_from,
        match_id=match_id,
        reigns=run.reigns + Counter([holder] if holder else []),
        retirements=run.retirements,
    )
