"""Wrestlers' wins, losses and streaks, and their matches as the record book lists them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from league.cards.queries.catalogue import CardFace, Person
from league.models import Belt
from league.record_book.queries.book import Book, cached_per_book
from league.record_book.queries.prose import Mention, event_of, loser_of, winner_of
from league.streaks import streaks_in
from league.table.queries.results import Result, in_play_order

_OUTCOMES = {True: "won", False: "lost", None: "drew"}


def won_by(wrestler_id: int, result: Result) -> bool | None:
    """None for a no contest."""
    return result.winner_id == wrestler_id if result.winner else None


def outcome(result: Result, wrestler_id: int) -> str:
    """`won`, `lost` or `drew`."""
    return _OUTCOMES[won_by(wrestler_id, result)]


@dataclass(slots=True)
class Tally:
    wins: int = 0
    losses: int = 0
    no_contests: int = 0

    def __str__(self) -> str:
        return f"{self.wins}–{self.losses}"

    @property
    def decided(self) -> int:
        return self.wins + self.losses

    @property
    def matches(self) -> int:
        return self.decided + self.no_contests

    @property
    def share(self) -> float:
        return self.wins / self.decided if self.decided else 0.0

    def count(self, result: Result, wrestler_id: int) -> None:
        """Adds a match, as it went for that wrestler."""
        if not result.winner:
            self.no_contests += 1
        elif result.winner_id == wrestler_id:
            self.wins += 1
        else:
            self.losses += 1


def tally(results: Iterable[Result], wrestler_id: int) -> Tally:
    """The wrestler's record in these matches."""
    record = Tally()
    for result in results:
        record.count(result, wrestler_id)
    return record


def busiest_first(records: dict[int, Tally]) -> list[tuple[int, Tally]]:
    """By matches, then by wins."""
    return sorted(records.items(), key=lambda pair: (-pair[1].matches, -pair[1].wins))


@dataclass(slots=True)
class Streak:
    wrestler: CardFace
    winning: bool
    results: list[Result]
    ended_by: Result | None = None

    @property
    def length(self) -> int:
        return len(self.results)


@dataclass(slots=True)
class Career:
    wrestler: CardFace
    record: Tally
    streaks: list[Streak]

    @property
    def streak(self) -> Streak | None:
        return self.streaks[-1] if self.streaks else None

    @property
    def best_streak(self) -> Streak | None:
        return longest_streak(self.streaks, winning=True)

    @property
    def worst_streak(self) -> Streak | None:
        return longest_streak(self.streaks, winning=False)


def longest_streak(streaks: Iterable[Streak], *, winning: bool) -> Streak | None:
    """Of equals, the first."""
    of_the_kind = (streak for streak in streaks if streak.winning == winning)
    return max(of_the_kind, key=lambda streak: streak.length, default=None)


def career(book: Book, wrestler: CardFace) -> Career:
    """The wrestler's record, and every streak, oldest first."""
    results = book.results_by_card[wrestler.id]
    streaks: list[Streak] = []
    wins = losses = 0
    for winning, members in streaks_in(results, partial(won_by, wrestler.id)):
        if streaks:
            streaks[-1].ended_by = members[0]
        streaks.append(Streak(wrestler, winning, members))
        if winning:
            wins += len(members)
        else:
            losses += len(members)
    record = Tally(wins, losses, no_contests=len(results) - wins - losses)
    return Career(wrestler, record, streaks)


@cached_per_book
def careers(book: Book) -> dict[int, Career]:
    """By wrestler, in name order."""
    wrestlers = book.catalogue.deck("wrestler", retired=True)
    return {wrestler.id: career(book, wrestler) for wrestler in wrestlers}


def streaks_ended(book: Book, by: Result) -> Iterator[Streak]:
    """The loser's run of wins and the winner's run of losses, without reading whole careers."""
    if not by.winner:
        return
    for wrestler_id, winning in ((by.loser_id, True), (by.winner_id, False)):
        results = book.results_by_card[wrestler_id]
        at = bisect_left(results, in_play_order(by), key=in_play_order)
        newest_first = (results[index] for index in reversed(range(at)))
        streaks = streaks_in(newest_first, partial(won_by, wrestler_id))
        was_winning, members = next(streaks, (None, []))
        if was_winning == winning:
            yield Streak(book.catalogue.cards[wrestler_id], winning, members[::-1], by)


@dataclass(frozen=True, slots=True)
class Bout:
    result: Result
    winner: Mention
    loser: Mention
    winner_player: Person
    loser_player: Person
    event: Mention | None
    belts_won: list[Belt]
    belts_defended: list[Belt]
    # How it went for the card whose page this is, and what it paid that card.
    outcome: str
    paid: int | None
    decided_by: str


def bouts(
    book: Book,
    results: Iterable[Result],
    *,
    wrestler: CardFace | None = None,
    paid: Mapping[int, int] | None = None,
) -> list[Bout]:
    """The matches with all that a list shows of them. `paid` is by match id."""
    return [
        Bout(
            result=result,
            winner=winner_of(result),
            loser=loser_of(result),
            winner_player=book.catalogue.players[result.winner_player_id],
            loser_player=book.catalogue.players[result.loser_player_id],
            event=event_of(result),
            belts_won=book.belts_won.get(result.id, []),
            belts_defended=book.belts_defended.get(result.place, []),
            outcome=outcome(result, wrestler.id) if wrestler else "",
            paid=paid.get(result.id) if paid else None,
            decided_by=book.deciders.get(result.id, ""),
        )
        for result in results
    ]
