"""The billing of a match: the belts at stake, the series so far, and what to announce."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from league.cards.queries.catalogue import CardFace
from league.commentary.queries.track_record import Form, TrackRecord, track_record_at
from league.phrases import listed, ordinal
from league.streaks import NOTABLE_STREAK
from league.table.queries.pending import Pending
from league.table.queries.table import Table
from league.titles.queries.champions import HeldBelt

_LONG_STREAK = 5
_FEWEST_WINS_FOR_A_RECORD = 5
_FIRST_MILESTONE, _MILESTONE_STEP = 10, 25


class News(Enum):
    """The most worth announcing first."""

    NEW_DEFENCE_RECORD = "A win would be {who}’s {nth} defence of {belts}, a new record."
    NEW_STREAK_RECORD = "A win would be {who}’s {nth} in a row, a new record."
    TITLE_REMATCH = "Rematch. {who} took {belts} from {other} {when}."
    EQUAL_DEFENCE_RECORD = "A win would be {who}’s {nth} defence of {belts}, equalling the record."
    EQUAL_STREAK_RECORD = "A win would be {who}’s {nth} in a row, equalling the record."
    MOST_WINS = "A win would give {who} the most wins of anyone, with {number}."
    LONG_STREAK = "{who} has won {number} in a row."
    MILESTONE = "{who} is going for a {nth} win."
    SERIES_STREAK = "{who} has beaten {other} {number} times running."
    FIRST_TITLE = "A win would make {who} a champion for the first time."
    STREAK = "{who} has won the last {number}."
    LOSING_STREAK = "{who} has lost {number} in a row."
    DEBUT = "This is {who}’s debut."
    REMATCH = "Rematch. {who} won their last meeting, {when}."
    UNFINISHED = "Unfinished business. They fought to a no contest {when}."
    FIRST_MEETING = "They meet for the first time."
    FIRST_ON_RECORD = "Their first meeting on record."


_RANKS = {news: rank for rank, news in enumerate(News)}


@dataclass(frozen=True)
class Announcement:
    news: News
    wrestler: CardFace | None = None
    # The figure that it states, which for an earlier meeting is the session's number.
    number: int = 0
    belts: tuple[HeldBelt, ...] = ()


@dataclass(frozen=True)
class Introduction:
    red: CardFace
    blue: CardFace
    at_stake: list[HeldBelt]
    # Red's results against blue.
    series: Form
    forms: tuple[Form, Form]
    # The most worth announcing first. There is always one.
    announcements: list[Announcement]
    session_number: int
    caught_up: bool

    @property
    def stakes_in_words(self) -> str:
        return listed(belt.title for belt in self.at_stake)

    @property
    def headline(self) -> str:
        return self.in_words(self.announcements[0])

    def in_words(self, fact: Announcement) -> str:
        who, other = self.red, self.blue
        if fact.wrestler is self.blue:
            who, other = other, who
        is_tonight = fact.number == self.session_number
        return fact.news.value.format(
            who=who.name,
            other=other.name,
            number=fact.number,
            nth=ordinal(fact.number),
            belts=listed(belt.title for belt in fact.belts),
            when="earlier tonight" if is_tonight else f"in session {fact.number}",
        )


def introduce_pending(table: Table, pending: Pending, record: TrackRecord | None = None) -> Introduction:
    """Only once both picks are in: until then they are secret."""
    declines, stakes = (
        [belt.id for belt in table.belts if belt.name in pending.row.changes.get(switches, ())]
        for switches in ("offered", "stakes")
    )
    if pending.row.changes.get("non_title"):
        declines = [belt.id for belt in table.belts]
    return introduce(table, *pending.wrestlers, declines=declines, stakes=stakes, record=record)


def introduce(
    table: Table,
    red: CardFace,
    blue: CardFace,
    *,
    declines: Iterable[int] = (),
    stakes: Iterable[int] = (),
    record: TrackRecord | None = None,
) -> Introduction:
    """The billing of a match between these two.

    A champion's belts are at stake unless their ids are in `declines`, and a vacant one
    if its id is in `stakes`.
    """
    record = record or track_record_at(table)
    brought = [*table.belts_of(red), *table.belts_of(blue)]
    held = {belt.id for belt in brought}.difference(declines)
    put_up = {belt.id for belt in table.vacant_belts}.intersection(stakes)
    at_stake = [belt for belt in table.belts if belt.id in held | put_up]
    facts = list(_of_the_pair(table, record, red, blue))
    for wrestler, opponent in ((red, blue), (blue, red)):
        facts += _runs(record, wrestler, opponent)
        if not record.caught_up:
            facts += _records(table, record, wrestler)
            facts += _firsts(record, wrestler, for_a_belt=bool(at_stake))
    # Where it is true of both, it is news of neither.
    for news in (News.DEBUT, News.FIRST_TITLE):
        if sum(fact.news is news for fact in facts) > 1:
            facts = [fact for fact in facts if fact.news is not news]
    return Introduction(
        red=red,
        blue=blue,
        at_stake=at_stake,
        series=record.against(red.id, blue.id),
        forms=(record.form(red.id), record.form(blue.id)),
        announcements=sorted(facts, key=lambda fact: (_RANKS[fact.news], -fact.number)),
        session_number=table.session.number,
        caught_up=record.caught_up,
    )


def _of_the_pair(table: Table, record: TrackRecord, red: CardFace, blue: CardFace) -> Iterator[Announcement]:
    if (last := record.last_meetings.get((red.id, blue.id))) is None:
        yield Announcement(News.FIRST_ON_RECORD if record.caught_up else News.FIRST_MEETING)
    elif last.winner_id is None:
        yield Announcement(News.UNFINISHED, number=last.session_number)
    else:
        taken_ids = record.belts_taken.get(last.match_id, ())
        taken = tuple(belt for belt in table.belts if belt.id in taken_ids)
        winner = red if last.winner_id == red.id else blue
        news = News.TITLE_REMATCH if taken else News.REMATCH
        yield Announcement(news, winner, last.session_number, taken)


def _runs(record: TrackRecord, wrestler: CardFace, opponent: CardFace) -> Iterator[Announcement]:
    streak = record.form(wrestler.id).streak
    if streak >= _LONG_STREAK:
        yield Announcement(News.LONG_STREAK, wrestler, streak)
    elif streak >= NOTABLE_STREAK:
        yield Announcement(News.STREAK, wrestler, streak)
    elif -streak >= NOTABLE_STREAK:
        yield Announcement(News.LOSING_STREAK, wrestler, -streak)
    if (running := record.against(wrestler.id, opponent.id).streak) >= NOTABLE_STREAK:
        yield Announcement(News.SERIES_STREAK, wrestler, running)


def _records(table: Table, record: TrackRecord, wrestler: CardFace) -> Iterator[Announcement]:
    """What one more win would do."""
    form = record.form(wrestler.id)
    streak = form.streak + 1
    if streak >= record.longest_streak >= NOTABLE_STREAK:
        is_new = streak > record.longest_streak
        news = News.NEW_STREAK_RECORD if is_new else News.EQUAL_STREAK_RECORD
        yield Announcement(news, wrestler, streak)
    for belt in table.belts_of(wrestler):
        defences = record.belt(belt.id).defences + 1
        if defences >= record.most_defences >= NOTABLE_STREAK:
            is_new = defences > record.most_defences
            news = News.NEW_DEFENCE_RECORD if is_new else News.EQUAL_DEFENCE_RECORD
            yield Announcement(news, wrestler, defences, (belt,))
    others = [other.wins for pk, other in record.forms.items() if pk != wrestler.id]
    if form.wins == max(others, default=0) >= _FEWEST_WINS_FOR_A_RECORD:
        yield Announcement(News.MOST_WINS, wrestler, form.wins + 1)


def _firsts(record: TrackRecord, wrestler: CardFace, *, for_a_belt: bool) -> Iterator[Announcement]:
    form = record.form(wrestler.id)
    if (wins := form.wins + 1) == _FIRST_MILESTONE or wins % _MILESTONE_STEP == 0:
        yield Announcement(News.MILESTONE, wrestler, wins)
    if for_a_belt and not any(run.reigns[wrestler.id] for run in record.belts.values()):
        yield Announcement(News.FIRST_TITLE, wrestler)
    if not form.matches:
        yield Announcement(News.DEBUT, wrestler)
