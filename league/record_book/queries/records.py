"""What each all-time record is: who can hold it, and how they are scored."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from league.cards.queries.catalogue import CardFace
from league.journal.queries.order import AFTER_THE_NIGHT, GameNight, Place, place
from league.models import Belt, Payment
from league.phrases import counted, dollars
from league.record_book.queries.book import Book
from league.record_book.queries.careers import Career, Streak, careers
from league.record_book.queries.finishes import Finish, all_finishes, finishes, winning_margin
from league.record_book.queries.players import PlayerTotal, campaign_standings, challenge_counts
from league.record_book.queries.prose import Prose, loser_of, percent, say, session, title_of, winner_of
from league.record_book.queries.rivalries import Rivalry, rivalries
from league.record_book.queries.takings import earnings
from league.table.queries.results import Result
from league.titles.queries.reigns import Reign

_MATCHES_FOR_A_RATE = 5

_T = TypeVar("_T")
_BeltReign = tuple[Belt, Reign]


@dataclass(frozen=True, kw_only=True)
class Record(Generic[_T]):
    """An entrant is whatever is scored, such as a career, a reign or a night."""

    name: str
    entrants: Iterable[_T]
    score: Callable[[_T], float]
    # A score must be over this to count.
    more_than: int = 0
    # Writes out a score. `figure` replaces it where the entrant has more to say.
    unit: Callable[[Any], str] = str
    figure: Callable[[_T], str] | None = None
    holder: Callable[[_T], object]
    # What a list of the best marks adds after the holder, such as `, session 3`.
    detail: Callable[[_T], object] = lambda entrant: ""
    # To tell when it was broken, give one: the night on which an entrant made its whole
    # score, or where in the order of play it gained each point.
    made_on: Callable[[_T], GameNight] | None = None
    points_at: Callable[[_T], Iterable[Place]] | None = None

    def score_before(self, entrant: _T, moment: Place) -> float:
        """What the entrant's score was going into that moment."""
        if self.made_on:
            return self.score(entrant) if start_of(self.made_on(entrant)) < moment else 0
        assert self.points_at
        return self.score(entrant) - sum(at >= moment for at in self.points_at(entrant))


def start_of(night: GameNight) -> Place:
    return place(night.date, night.number, 0)


def end_of(night: GameNight) -> Place:
    return place(night.date, night.number, AFTER_THE_NIGHT)


def most_wins(book: Book) -> Record[Career]:
    def wins_at(career: Career) -> Iterator[Place]:
        for streak in career.streaks:
            if streak.winning:
                yield from _places(streak)

    return Record(
        name="Most wins",
        entrants=careers(book).values(),
        score=lambda career: career.record.wins,
        holder=lambda career: career.wrestler,
        points_at=wins_at,
    )


def best_win_rate(book: Book) -> Record[Career]:
    everyone = careers(book).values()
    return Record(
        name=f"Best win rate, from {_MATCHES_FOR_A_RATE} matches",
        entrants=[each for each in everyone if each.record.decided >= _MATCHES_FOR_A_RATE],
        score=lambda career: career.record.share,
        unit=percent,
        holder=lambda career: career.wrestler,
        detail=lambda career: f", {career.record}",
    )


def longest_winning_streak(book: Book) -> Record[Streak]:
    return _longest_streak(book, "Longest winning streak", winning=True)


def longest_losing_streak(book: Book) -> Record[Streak]:
    return _longest_streak(book, "Longest losing streak", winning=False)


def _longest_streak(book: Book, name: str, *, winning: bool) -> Record[Streak]:
    def how_it_ended(streak: Streak) -> Prose | str:
        if streak.ended_by is None:
            return _still_going(book)
        return say(", until {}", session(streak.ended_by.session_number))

    streaks = []
    for career in careers(book).values():
        streaks += [streak for streak in career.streaks if streak.winning == winning]
    return Record(
        name=name,
        entrants=sorted(streaks, key=lambda streak: streak.results[-1].place),
        score=lambda streak: streak.length,
        more_than=1,
        holder=lambda streak: streak.wrestler,
        detail=how_it_ended,
        points_at=_places,
    )


def _places(streak: Streak) -> list[Place]:
    return [result.place for result in streak.results]


def _still_going(book: Book) -> str:
    return ", to the season’s end" if book.closed else ", and counting"


def biggest_upset(book: Book) -> Record[Result]:
    return Record(
        name="Biggest upset",
        entrants=[result for result in book.results if result.upset],
        score=odds_against,
        figure=lambda result: percent(result.winner_odds or 0),
        holder=lambda result: say("{} over {}", winner_of(result), loser_of(result)),
        detail=lambda result: _in_session(result.session_number),
    )


def odds_against(result: Result) -> float:
    """The chance that its winner had of losing."""
    # Rounded, since only red's chance is stored and blue's is what is left of 1.
    return round(1 - (result.winner_odds or 0), 9)


def _in_session(number: int) -> Prose:
    return say(", {}", session(number))


def most_meetings(book: Book) -> Record[Rivalry]:
    return Record(
        name="Most meetings",
        entrants=rivalries(book),
        score=lambda pair: len(pair.results),
        holder=lambda pair: say("{} and {}", pair.one, pair.other),
    )


def most_reigns(book: Book) -> Record[list[Reign]]:
    by_wrestler = defaultdict(list)
    for _, reign in _counted_reigns(book):
        by_wrestler[reign.wrestler].append(reign)
    return Record(
        name="Most reigns",
        entrants=by_wrestler.values(),
        score=len,
        holder=lambda reigns: reigns[0].wrestler,
        points_at=lambda reigns: map(_crowned_at, reigns),
    )


def _crowned_at(reign: Reign) -> Place:
    """A belt that is handed over once play has ended is no part of that night."""
    date, number, _ = reign.began
    return (date, number, AFTER_THE_NIGHT) if reign.began_after(number) else reign.began


def longest_reign(book: Book) -> Record[_BeltReign]:
    return Record(
        name="Longest reign, in days",
        entrants=_counted_reigns(book),
        score=lambda pair: pair[1].days or 0,
        holder=_champion_with_belt,
        detail=lambda pair: _still_going(book) if pair[1].current else "",
    )


def most_defences(book: Book) -> Record[_BeltReign]:
    return Record(
        name="Most defences in one reign",
        entrants=_counted_reigns(book),
        score=lambda pair: pair[1].defences or 0,
        figure=lambda pair: pair[1].defences_shown,
        holder=_champion_with_belt,
        detail=lambda pair: _still_going(book) if pair[1].current else "",
        points_at=lambda pair: pair[1].defended_at,
    )


def _counted_reigns(book: Book) -> list[_BeltReign]:
    return [(belt, reign) for belt, reign in book.reigns if reign.counted]


def _champion_with_belt(pair: _BeltReign) -> Prose:
    belt, reign = pair
    return say("{} with {}", reign.wrestler, title_of(belt))


def most_title_changes(book: Book) -> Record[GameNight]:
    return Record(
        name="Most title changes in a night",
        entrants=book.nights,
        score=lambda night: book.title_changes_in(book.results_by_night[night.number]),
        holder=lambda night: "",
        detail=lambda night: say("In {}", session(night.number)),
        made_on=lambda night: night,
    )


def most_earned_in_a_night(book: Book) -> Record[Finish]:
    return Record(
        name="Most earned in a night",
        entrants=all_finishes(book),
        score=lambda finish: finish.earned or 0,
        unit=dollars,
        holder=lambda finish: finish.player,
        detail=lambda finish: _in_session(finish.night.number),
        made_on=lambda finish: finish.night,
    )


def top_earning_wrestler(book: Book) -> Record[CardFace]:
    return _top_earning(book, "Top-earning wrestler", "wrestler")


def top_earning_territory(book: Book) -> Record[CardFace]:
    return _top_earning(book, "Top-earning territory", "territory")


def _top_earning(book: Book, name: str, kind: str) -> Record[CardFace]:
    earned = earnings(book)
    return Record(
        name=name,
        entrants=book.catalogue.deck(kind, retired=True),
        score=lambda card: earned[card.id],
        unit=dollars,
        holder=lambda card: card,
    )


class _Purse(NamedTuple):
    amount: int
    card_id: int
    session_id: int


def biggest_purse(book: Book) -> Record[_Purse]:
    def night_of(purse: _Purse) -> GameNight:
        return book.night_by_id[purse.session_id]

    purses = book.facts(Payment).filter(kind=Payment.Kind.PURSE, card__isnull=False)
    return Record(
        name="Biggest purse",
        entrants=map(_Purse._make, purses.order_by("id").values_list(*_Purse._fields)),
        score=lambda purse: purse.amount,
        unit=dollars,
        holder=lambda purse: book.catalogue.cards[purse.card_id],
        detail=lambda purse: _in_session(night_of(purse).number),
        made_on=night_of,
    )


def most_nights_won(book: Book) -> Record[PlayerTotal]:
    def wins_at(total: PlayerTotal) -> list[Place]:
        return [start_of(finish.night) for finish in total.nights if finish.won]

    return Record(
        name="Most nights won",
        entrants=campaign_standings(book),
        score=lambda total: total.nights_won,
        holder=lambda total: total.player,
        points_at=wins_at,
    )


def widest_winning_margin(book: Book) -> Record[list[Finish]]:
    def was_won_on_cash(table: list[Finish]) -> bool:
        return len(table) > 1 and table[0].won and table[0].night.win_by == "cash"

    def over_whom(table: list[Finish]) -> Prose:
        return say(" over {}{}", table[1].player, _in_session(table[0].night.number))

    return Record(
        name="Widest winning margin",
        entrants=filter(was_won_on_cash, finishes(book).values()),
        score=lambda table: winning_margin(table) or 0,
        unit=dollars,
        holder=lambda table: table[0].player,
        detail=over_whom,
        made_on=lambda table: table[0].night,
    )


def most_goals_met(book: Book) -> Record[PlayerTotal]:
    return Record(
        name="Most goals met",
        entrants=campaign_standings(book),
        score=lambda total: total.goals_met,
        holder=lambda total: total.player,
        detail=lambda total: f", from {counted(total.goals_set, 'goal')}",
    )


def most_challenges_made(book: Book) -> Record[PlayerTotal]:
    return Record(
        name="Most challenges made",
        entrants=campaign_standings(book),
        score=lambda total: challenge_counts(book)[total.player.id].made,
        holder=lambda total: total.player,
    )


def most_challenges_ducked(book: Book) -> Record[PlayerTotal]:
    return Record(
        name="Most challenges ducked",
        entrants=campaign_standings(book),
        score=lambda total: challenge_counts(book)[total.player.id].ducked,
        holder=lambda total: total.player,
    )
