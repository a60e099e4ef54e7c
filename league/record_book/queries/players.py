"""How each player has done across the campaign."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from league.cards.queries.catalogue import CardFace, Person
from league.models import Belt
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.careers import Tally, busiest_first
from league.record_book.queries.finishes import Finish, finishes
from league.titles.queries.reigns import Reign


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
        """None if their pile was never counted."""
        known = any(finish.earned is not None for finish in self.nights)
        return self.earned if known else None

    @property
    def computer_nights(self) -> int:
        return sum(finish.computer for finish in self.nights)

    def copy(self) -> "PlayerTotal":
        return replace(self, nights=list(self.nights), record=replace(self.record))

    def add(self, finish: Finish) -> None:
        self.nights.append(finish)
        self.nights_won += finish.won
        self.earned += finish.earned or 0
        if finish.goal_met is not None or (finish.goal and finish.night.ended):
            self.goals_set += 1
        self.goals_met += bool(finish.goal_met)
        self.record.wins += finish.record.wins
        self.record.losses += finish.record.losses


@cached_per_book
def campaign_standings(book: Book) -> list[PlayerTotal]:
    """By nights won, then by cash earned. Those who are level share a rank."""
    rows = sorted(_totals(book).values(), key=_score, reverse=True)
    scores = [_score(total) for total in rows]
    for total in rows:
        total.rank = scores.index(_score(total)) + 1
    return rows


@cached_per_book
def _totals(book: Book) -> dict[int, PlayerTotal]:
    """By player id."""
    before = _totals(book.earlier) if book.earlier else {}
    totals = {pk: total.copy() for pk, total in before.items()}
    for night in book.new_nights:
        for finish in finishes(book)[night.number]:
            if finish.player.id not in totals:
                totals[finish.player.id] = PlayerTotal(finish.player)
            totals[finish.player.id].add(finish)
    return totals


def _score(total: PlayerTotal) -> tuple[int, int]:
    return total.nights_won, total.earned


def total_of(book: Book, player: Person) -> PlayerTotal:
    """Their line of the standings, which is empty if they have never played."""
    theirs = (total for total in campaign_standings(book) if total.player is player)
    return next(theirs, PlayerTotal(player))


@dataclass(slots=True)
class Challenges:
    made: int = 0
    # Of those made, how many the other player ducked.
    scared_off: int = 0
    accepted: int = 0
    ducked: int = 0


@cached_per_book
def challenge_counts(book: Book) -> dict[int, Challenges]:
    """By player id."""
    counts = {person.id: Challenges() for person in book.catalogue.people(retired=True)}
    for challenge in book.challenges:
        challenger = counts[challenge.challenger.id]
        challenged = counts[challenge.challenged.id]
        challenger.made += 1
        if challenge.accepted:
            challenged.accepted += 1
        else:
            challenger.scared_off += 1
            challenged.ducked += 1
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
        beaten_by = [(person, record) for person, record in self.opponents if record.losses]
        return max(beaten_by, key=lambda pair: (pair[1].losses, -pair[1].wins), default=None)

    @property
    def best_night(self) -> Finish | None:
        return max(self.total.nights, key=lambda finish: finish.earned or 0, default=None)


def player_career(book: Book, player: Person) -> PlayerCareer:
    """All that the player's own page shows."""
    opponents: dict[int, Tally] = defaultdict(Tally)
    wrestlers: dict[int, Tally] = defaultdict(Tally)
    for result in book.results:
        for player_id, wrestler_id, opponent_id in (
            (result.red_player_id, result.red_id, result.blue_player_id),
            (result.blue_player_id, result.blue_id, result.red_player_id),
        ):
            if player_id != player.id:
                continue
            wrestlers[wrestler_id].count(result, wrestler_id)
            if opponent_id != player.id:
                opponents[opponent_id].count(result, wrestler_id)
    ducked: Counter[int] = Counter()
    for challenge in book.challenges:
        if challenge.challenged is player and not challenge.accepted:
            ducked[challenge.challenger.id] += 1
    people, cards = book.catalogue.players, book.catalogue.cards
    return PlayerCareer(
        total=total_of(book, player),
        challenges=challenge_counts(book)[player.id],
        reigns=[pair for pair in reversed(book.reigns) if pair[1].player is player],
        opponents=[(people[pk], record) for pk, record in busiest_first(opponents)],
        wrestlers=[(cards[pk], record) for pk, record in busiest_first(wrestlers)],
        ducked=[(people[pk], times) for pk, times in ducked.most_common()],
    )
