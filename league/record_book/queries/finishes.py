"""How each player did on each night: their cash, their rank, their goal, and who won."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Max, Q, Sum

from league.cards.queries.catalogue import Person
from league.goals.queries.judging import GOAL_COLUMNS, Goal, PlayersNight, progress, verdict_as_said
from league.journal.queries.order import GameNight
from league.models import Card, GoalKind, Payment, Seat, TitleChange
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.careers import Tally
from league.table.queries.piles import count_holds, ranks_of
from league.table.queries.standings import richest_first, wins_night
from league.titles.queries.champions import load_belts_won


@dataclass(slots=True)
class Finish:
    """One player's night."""

    night: GameNight
    player: Person
    goal: str
    goal_met: bool | None
    present: bool
    # Their goal, if its verdict follows the records.
    judged: Goal | None
    computer: bool = False
    # It, the earnings and the rank are None where uncounted piles leave them unknown.
    cash: int | None = 0
    # The cash, less any that was carried in from an earlier night.
    earned: int | None = 0
    rank: int | None = 0
    won: bool = False
    record: Tally = field(default_factory=Tally)
    # What their territories earned, as a goal counts it. None on a night of results only.
    territory: int | None = 0


@cached_per_book
def finishes(book: Book) -> dict[int, list[Finish]]:
    """By session number, richest first. Nobody has won a night that is still being played."""
    seated = _load_seats(book)
    for result in book.new_results:
        if result.winner:
            players = seated[result.session_id]
            players[result.winner_player_id].record.wins += 1
            players[result.loser_player_id].record.losses += 1
    sums = _load_sums(book)
    tables = dict(finishes(book.earlier)) if book.earlier else {}
    for night in book.new_nights:
        table = tables[night.number] = list(seated[night.id].values())
        for finish in table:
            _add_cash(book, finish, sums[night.id, finish.player.id])
        _rank(book, table)
    return tables


def all_finishes(book: Book) -> Iterator[Finish]:
    """Everybody's, the oldest night first."""
    for table in finishes(book).values():
        yield from table


def winners_of(book: Book, night: GameNight) -> list[Person]:
    return [finish.player for finish in finishes(book)[night.number] if finish.won]


def winning_margin(table: list[Finish]) -> int | None:
    """The gap between the two richest of a night, if both piles are known."""
    piles = [finish.cash for finish in table[:2] if finish.cash is not None]
    return piles[0] - piles[1] if len(piles) == 2 else None


def _load_seats(book: Book) -> dict[int, dict[int, Finish]]:
    """Of the new nights, by session id and then by player id."""
    seated: dict[int, dict[int, Finish]] = {night.id: {} for night in book.new_nights}
    columns = ("session_id", "player_id", "goal_met", "goal_judged", "left_in", "computer")
    seats = book.new_facts(Seat).order_by("number").values_list(*columns, *GOAL_COLUMNS)
    for session_id, player_id, met, judged, left_in, computer, *goal_columns in seats:
        goal = Goal(*goal_columns)
        finish = Finish(
            night=book.night_by_id[session_id],
            player=book.catalogue.players[player_id],
            goal=goal.text,
            goal_met=verdict_as_said(goal.text, met),
            present=left_in is None,
            computer=computer,
            judged=goal if judged and goal.kind else None,
        )
        seated[session_id].setdefault(finish.player.id, finish)
    return seated


@dataclass(slots=True)
class _Sums:
    cash: int = 0
    carried: int = 0
    territory: int = 0
    # The position of the last count of the pile, or 0 with none.
    counted_at: int = 0


def _load_sums(book: Book) -> dict[tuple[int, int], _Sums]:
    """Of the new nights, by session id and player id."""
    payments = book.new_facts(Payment).values_list("session_id", "player_id")
    by_its_effects = Q(kind=Payment.Kind.EFFECT, card__kind=Card.Kind.TERRITORY, amount__gt=0)
    by_its_effects &= Q(session__territory_goals_count_effects=True)
    rows = payments.annotate(
        cash=Sum("amount"),
        carried=Sum("amount", filter=Q(kind=Payment.Kind.CARRIED), default=0),
        territory=Sum("amount", filter=Q(kind=Payment.Kind.TERRITORY) | by_its_effects, default=0),
        counted_at=Max("position", filter=Q(kind=Payment.Kind.COUNT), default=0),
    )
    by_player: dict[tuple[int, int], _Sums] = defaultdict(_Sums)
    for session_id, player_id, cash, carried, territory, counted_at in rows:
        sums = by_player[session_id, book.catalogue.players[player_id].id]
        sums.cash += cash
        sums.carried += carried
        sums.territory += territory
        sums.counted_at = max(sums.counted_at, counted_at)
    return by_player


def _add_cash(book: Book, finish: Finish, sums: _Sums) -> None:
    results_only = finish.night.results_only
    finish.territory = None if results_only else sums.territory
    if results_only and not _count_stands(book, finish, sums.counted_at):
        finish.cash = finish.earned = None
    else:
        finish.cash = sums.cash
        finish.earned = sums.cash - sums.carried


def _count_stands(book: Book, finish: Finish, position: int) -> bool:
    return bool(position) and count_holds(
        position,
        book.results_by_night[finish.night.number],
        book.catalogue,
        player_id=finish.player.id,
        present=finish.present,
    )


def _rank(book: Book, table: list[Finish]) -> None:
    table.sort(key=lambda finish: richest_first(finish.cash, finish.record.wins))
    piles = {finish.player.id: finish.cash for finish in table}
    present = [finish.player.id for finish in table if finish.present]
    ranks = ranks_of(piles, present=present)
    for finish in table:
        finish.rank = ranks[finish.player.id]
        if finish.judged:
            finish.goal_met = _judge(book, finish, finish.judged)
        ahead = wins_night(finish.night.win_by, rank=finish.rank, goal_met=finish.goal_met)
        finish.won = finish.night.ended and ahead


def _judge(book: Book, finish: Finish, goal: Goal) -> bool | None:
    belts = _new_belts_won(book) if goal.kind == GoalKind.BELT else {}
    night = PlayersNight(
        catalogue=book.catalogue,
        player_id=finish.player.id,
        results=book.results_by_night[finish.night.number],
        belts_won=belts.get((finish.night.id, finish.player.id), ()),
        earned=finish.earned,
        territory=finish.territory,
        rank=finish.rank,
    )
    return progress(goal, night).met


@cached_per_book
def _new_belts_won(book: Book) -> dict[tuple[int, int], set[int]]:
    return load_belts_won(book.new_facts(TitleChange), book.catalogue)
