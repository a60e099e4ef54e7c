"""How each player did: night by night, and across the campaign."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db.models import Max, Q, Sum

from league.cards.queries.catalogue import CardFace, Person
from league.goals.queries.judging import GOAL_COLUMNS, Goal, PlayersNight, progress
from league.journal.queries.order import GameNight, open_session
from league.models import Belt, GoalKind, Payment, Seat, TitleChange
from league.record_book.queries.book import Book, chapter
from league.record_book.queries.careers import Tally, outcome
from league.table.queries.standings import count_holds, goal_verdict, ranks_of, richest_first, wins_night
from league.table.queries.table import card_holders, load_moves
from league.titles.queries.champions import load_belts_won
from league.titles.queries.lineage import Reign


@dataclass(slots=True)
class Finish:
    """One player's night."""

    night: GameNight
    player: Person
    goal: str
    goal_met: bool | None
    # It, the earnings and the rank are None where uncounted piles leave them unknown.
    cash: int | None = 0
    # The cash, less any that was carried in from an earlier night.
    earned: int | None = 0
    rank: int | None = 0
    won: bool = False
    record: Tally = field(default_factory=Tally)
    present: bool = True
    # What their territories collected. None on a night of results only.
    territory: int | None = 0
    # Their goal, if its verdict follows the records.
    judged: Goal | None = None


@chapter
def finishes(book: Book) -> dict[int, list[Finish]]:
    """By session number, richest first. Nobody has won a night that is still being played."""
    people = book.catalogue.players
    seated: dict[int, dict[int, Finish]] = {night.id: {} for night in book.nights}
    seats = book.facts(Seat).order_by("number")
    for session_id, player_id, met, judged, left_in, *columns in seats.values_list(
        "session_id", "player_id", "goal_met", "goal_judged", "left_in", *GOAL_COLUMNS
    ):
        player, goal = people[player_id], Goal(*columns)
        finish = Finish(book.night_by_id[session_id], player, goal.text, goal_verdict(goal.text, met))
        finish.present, finish.judged = left_in is None, goal if judged and goal.kind else None
        seated[session_id].setdefault(player.id, finish)
    _add_cash(book, [finish for table in seated.values() for finish in table.values()])
    for result in book.results:
        table = seated[result.session_id]
        if result.winner:
            table[result.winner_player_id].record.wins += 1
            table[result.loser_player_id].record.losses += 1
    return {night.number: _ranked(book, night, list(seated[night.id].values())) for night in book.nights}


def _add_cash(book: Book, everyone: list[Finish]) -> None:
    sums = (
        book.facts(Payment)
        .values_list("session_id", "player_id")
        .annotate(
            cash=Sum("amount"),
            carried=Sum("amount", filter=Q(kind=Payment.Kind.CARRIED), default=0),
            territory=Sum("amount", filter=Q(kind=Payment.Kind.TERRITORY), default=0),
            counted_at=Max("position", filter=Q(kind=Payment.Kind.COUNT), default=0),
        )
    )
    totals: dict[tuple[int, int], tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
    collected: Counter[tuple[int, int]] = Counter()
    for session_id, player_id, cash, carried, territory, counted_at in sums:
        key = session_id, book.catalogue.players[player_id].id
        collected[key] += territory
        totals[key] = totals[key][0] + cash, totals[key][1] + carried, max(totals[key][2], counted_at)
    for finish in everyone:
        cash, carried, counted_at = totals[finish.night.id, finish.player.id]
        known = not finish.night.results_only or _counted_last(book, finish, counted_at)
        finish.cash, finish.earned = (cash, cash - carried) if known else (None, None)
        finish.territory = None if finish.night.results_only else collected[finish.night.id, finish.player.id]


def _counted_last(book: Book, finish: Finish, position: int) -> bool:
    results = book.results_by_night[finish.night.number]
    return bool(position) and count_holds(
        position, results, book.catalogue, player_id=finish.player.id, present=finish.present
    )


def _ranked(book: Book, night: GameNight, table: list[Finish]) -> list[Finish]:
    table.sort(key=lambda finish: richest_first(finish.cash, finish.record.wins))
    piles = {finish.player.id: finish.cash for finish in table}
    ranks = ranks_of(piles, present=[finish.player.id for finish in table if finish.present])
    for finish in table:
        finish.rank = ranks[finish.player.id]
        if finish.judged:
            finish.goal_met = _judge(book, finish, finish.judged)
        finish.won = night.ended and wins_night(night.win_by, rank=finish.rank, goal_met=finish.goal_met)
    return table


def _judge(book: Book, finish: Finish, goal: Goal) -> bool | None:
    belts = _belts_won(book) if goal.kind == GoalKind.BELT else {}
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


@chapter
def _belts_won(book: Book) -> dict[tuple[int, int], set[int]]:
    return load_belts_won(book.facts(TitleChange), book.catalogue)


def winning_margin(table: list[Finish]) -> int | None:
    """Between the two richest of a night."""
    piles = [finish.cash for finish in table[:2] if finish.cash is not None]
    return piles[0] - piles[1] if len(piles) == 2 else None


@dataclass(slots=True)
class PlayerTotal:
    player: Person
    nights: list[Finish] = field(default_factory=list)
    rank: int = 0
    nights_won: int = 0
    earned: int = 0
    goals_set: int = 0
    goals_met: int = 0
    record: Tally = field(default_factory=Tally)

    @property
    def known_earnings(self) -> int | None:
        return self.earned if any(finish.earned is not None for finish in self.nights) else None


@chapter
def campaign_standings(book: Book) -> list[PlayerTotal]:
    """By nights won, then by cash earned."""
    totals: dict[int, PlayerTotal] = {}
    for table in finishes(book).values():
        for finish in table:
            total = totals.get(finish.player.id) or totals.setdefault(
                finish.player.id, PlayerTotal(finish.player)
            )
            total.nights.append(finish)
            total.nights_won += finish.won
            total.earned += finish.earned or 0
            total.goals_set += (finish.night.ended and bool(finish.goal)) or finish.goal_met is not None
            total.goals_met += bool(finish.goal_met)
            total.record.wins += finish.record.wins
            total.record.losses += finish.record.losses
    rows = sorted(totals.values(), key=lambda total: (-total.nights_won, -total.earned))
    scores = [(total.nights_won, total.earned) for total in rows]
    for total in rows:
        total.rank = scores.index((total.nights_won, total.earned)) + 1
    return rows


@dataclass(slots=True)
class Challenges:
    made: int = 0
    # Of those made, how many the other player ducked.
    scared_off: int = 0
    accepted: int = 0
    ducked: int = 0


@chapter
def challenge_counts(book: Book) -> dict[int, Challenges]:
    counts = {person.id: Challenges() for person in book.catalogue.people(retired=True)}
    for challenge in book.challenges:
        by, to = counts[challenge.challenger.id], counts[challenge.challenged.id]
        by.made += 1
        by.scared_off += not challenge.accepted
        to.accepted += challenge.accepted
        to.ducked += not challenge.accepted
    return counts


@dataclass(frozen=True)
class PlayerCareer:
    total: PlayerTotal
    challenges: Challenges
    # Newest first: the reigns that began while this player held the wrestler.
    reigns: list[tuple[Belt, Reign]]
    opponents: list[tuple[Person, Tally]]
    wrestlers: list[tuple[CardFace, Tally]]
    ducked: list[tuple[Person, int]]

    @property
    def nemesis(self) -> tuple[Person, Tally] | None:
        """Whoever has beaten them most often; of two, the one they have beaten less."""
        beaten_by = (pair for pair in self.opponents if pair[1].losses)
        return max(beaten_by, key=lambda pair: (pair[1].losses, -pair[1].wins), default=None)

    @property
    def best_night(self) -> Finish | None:
        return max(self.total.nights, key=lambda finish: finish.earned or 0, default=None)


def player_career(book: Book, player: Person) -> PlayerCareer:
    opponents: dict[int, Tally] = defaultdict(Tally)
    wrestlers: dict[int, Tally] = defaultdict(Tally)
    for result in book.results:
        for own, wrestler_id, other in (
            (result.red_player_id, result.red_id, result.blue_player_id),
            (result.blue_player_id, result.blue_id, result.red_player_id),
        ):
            if own == player.id:
                wrestlers[wrestler_id].count(outcome(result, wrestler_id))
                if other != own:
                    opponents[other].count(outcome(result, wrestler_id))
    ducked = Counter(c.challenger.id for c in book.challenges if c.challenged is player and not c.accepted)
    people, cards = book.catalogue.players, book.catalogue.cards
    return PlayerCareer(
        total=next((t for t in campaign_standings(book) if t.player is player), PlayerTotal(player)),
        challenges=challenge_counts(book)[player.id],
        reigns=[pair for pair in reversed(book.reigns) if pair[1].player is player],
        opponents=[(people[pk], record) for pk, record in busiest_first(opponents)],
        wrestlers=[(cards[pk], record) for pk, record in busiest_first(wrestlers)],
        ducked=[(people[pk], times) for pk, times in ducked.most_common()],
    )


def manager_tonight(book: Book, wrestler: CardFace | None) -> Person | None:
    """Between sessions, nobody holds any wrestler."""
    if wrestler is None or all(night.ended for night in book.nights):
        return None
    session = open_session(book.campaign)
    holders = card_holders(load_moves(session, book.catalogue)) if session else {}
    return book.catalogue.players.get(holders.get(wrestler.id, 0))


def busiest_first(records: dict[int, Tally]) -> list[tuple[int, Tally]]:
    return sorted(records.items(), key=lambda pair: (-pair[1].matches, -pair[1].wins))
