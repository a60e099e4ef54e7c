"""The billing of a match: the belts at stake, the series so far, the promos and the fact most worth announcing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from league.cards.queries.catalogue import CardFace
from league.commentary.queries.track_record import Form, TrackRecord, track_record_at
from league.models import Challenge
from league.phrases import listed, ordinal
from league.prepared import Blank, Prepared
from league.table.queries.board import PROMO, Board
from league.table.queries.pending import Ring
from league.table.queries.table import Seated, Table
from league.titles.queries.champions import HeldBelt

# A run or a record of fewer is not news.
_NOTABLE = 3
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
        who, other = (self.blue, self.red) if fact.wrestler is self.blue else (self.red, self.blue)
        return fact.news.value.format(
            who=who.name,
            other=other.name,
            number=fact.number,
            nth=ordinal(fact.number),
            belts=listed(belt.title for belt in fact.belts),
            when=when(fact.number, self.session_number),
        )


def when(session_number: int, tonight: int | None) -> str:
    return "earlier tonight" if session_number == tonight else f"in session {session_number}"


def introduce_ring(table: Table, ring: Ring, record: TrackRecord | None = None) -> Introduction:
    """Only once both picks are in: until then they are secret."""
    declines, stakes = (
        [belt.id for belt in table.belts if belt.name in ring.pending.changes.get(switches, ())]
        for switches in ("offered", "stakes")
    )
    return introduce(table, *ring.wrestlers, declines=declines, stakes=stakes, record=record)


def introduce(
    table: Table,
    red: CardFace,
    blue: CardFace,
    *,
    declines: Iterable[int] = (),
    stakes: Iterable[int] = (),
    record: TrackRecord | None = None,
) -> Introduction:
    """A champion's belts are at stake unless they are in `declines`, and a vacant one if it is in `stakes`."""
    record = record or track_record_at(table)
    held = {belt.id for wrestler in (red, blue) for belt in table.belts_of(wrestler)}.difference(declines)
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
        taken = tuple(belt for belt in table.belts if belt.id in record.belts_taken.get(last.match_id, ()))
        winner = red if last.winner_id == red.id else blue
        yield Announcement(News.TITLE_REMATCH if taken else News.REMATCH, winner, last.session_number, taken)


def _runs(record: TrackRecord, wrestler: CardFace, opponent: CardFace) -> Iterator[Announcement]:
    streak = record.form(wrestler.id).streak
    if streak >= _NOTABLE:
        yield Announcement(News.LONG_STREAK if streak >= _LONG_STREAK else News.STREAK, wrestler, streak)
    elif -streak >= _NOTABLE:
        yield Announcement(News.LOSING_STREAK, wrestler, -streak)
    if (running := record.against(wrestler.id, opponent.id).streak) >= _NOTABLE:
        yield Announcement(News.SERIES_STREAK, wrestler, running)


def _records(table: Table, record: TrackRecord, wrestler: CardFace) -> Iterator[Announcement]:
    """What one more win would do."""
    form = record.form(wrestler.id)
    if (streak := form.streak + 1) >= record.longest_streak >= _NOTABLE:
        news = News.NEW_STREAK_RECORD if streak > record.longest_streak else News.EQUAL_STREAK_RECORD
        yield Announcement(news, wrestler, streak)
    for belt in table.belts_of(wrestler):
        if (defences := record.belt(belt.id).defences + 1) >= record.most_defences >= _NOTABLE:
            news = News.NEW_DEFENCE_RECORD if defences > record.most_defences else News.EQUAL_DEFENCE_RECORD
            yield Announcement(news, wrestler, defences, (belt,))
    best_of_the_rest = max((other.wins for pk, other in record.forms.items() if pk != wrestler.id), default=0)
    if form.wins == best_of_the_rest >= _FEWEST_WINS_FOR_A_RECORD:
        yield Announcement(News.MOST_WINS, wrestler, form.wins + 1)


def _firsts(record: TrackRecord, wrestler: CardFace, *, for_a_belt: bool) -> Iterator[Announcement]:
    form = record.form(wrestler.id)
    if (wins := form.wins + 1) == _FIRST_MILESTONE or wins % _MILESTONE_STEP == 0:
        yield Announcement(News.MILESTONE, wrestler, wins)
    if for_a_belt and not any(run.reigns[wrestler.id] for run in record.belts.values()):
        yield Announcement(News.FIRST_TITLE, wrestler)
    if not form.matches:
        yield Announcement(News.DEBUT, wrestler)


@dataclass(frozen=True)
class Promo:
    challenger: Seated
    challenged: Seated
    words: str
    # None until it is answered.
    accepted: bool | None = None

    @property
    def players(self) -> set[Seated]:
        return {self.challenger, self.challenged}


_ANSWERED = Prepared(
    lambda: (
        Challenge.live.filter(round=Blank("round"))
        .order_by("position", "id")
        .values_list("position", "challenger_id", "challenged_id", PROMO, "accepted")
    )
)


def standing_promos(table: Table, board: Board) -> list[Promo]:
    """Oldest first. If accepted, one stands until the two players meet. If declined, until any result."""
    promos = []
    for position, by, to, words, accepted in _ANSWERED.rows(round=table.round.pk):
        promo = Promo(table.seated(by), table.seated(to), words, accepted)
        since = (result for result in table.round_results if result.position > position)
        pairs = [{table.seated(r.red_player_id), table.seated(r.blue_player_id)} for r in since]
        if not (promo.players in pairs if accepted else pairs):
            promos.append(promo)
    waiting = (called for called in board.callouts if not called.answered and called.slot.is_open)
    promos += [Promo(called.challenger, called.challenged, called.promo) for called in waiting]
    return [promo for promo in promos if promo.words]
