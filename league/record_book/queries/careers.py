"""Wrestlers' wins, losses and streaks, and their matches as the record book lists them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from django.db.models import Sum

from league.cards.queries.catalogue import CardFace, Person
from league.models import Belt, Payment
from league.record_book.queries.book import Book, chapter
from league.record_book.queries.prose import Mention, loser_of, winner_of
from league.table.queries.results import Result, in_play_order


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

    def count(self, outcome: str) -> None:
        self.wins += outcome == "won"
        self.losses += outcome == "lost"
        self.no_contests += outcome == "drew"


def outcome(result: Result, wrestler_id: int) -> str:
    return "drew" if not result.winner else "won" if result.winner_id == wrestler_id else "lost"


def tally(results: Iterable[Result], wrestler_id: int) -> Tally:
    won = [result.winner_id == wrestler_id if result.winner else None for result in results]
    return Tally(won.count(True), won.count(False), won.count(None))


@dataclass(slots=True)
class Streak:
    """Wins in a row, or losses. A no contest neither adds to one nor ends it."""

    wrestler: CardFace
    winning: bool
    first: Result
    last: Result
    length: int = 1
    ended_by: Result | None = None


@dataclass(slots=True)
class Career:
    wrestler: CardFace
    record: Tally = field(default_factory=Tally)
    streaks: list[Streak] = field(default_factory=list)

    @property
    def streak(self) -> Streak | None:
        return self.streaks[-1] if self.streaks else None

    @property
    def best_streak(self) -> Streak | None:
        return max((s for s in self.streaks if s.winning), key=lambda s: s.length, default=None)

    @property
    def worst_streak(self) -> Streak | None:
        return max((s for s in self.streaks if not s.winning), key=lambda s: s.length, default=None)


def career(book: Book, wrestler: CardFace) -> Career:
    results = book.results_by_card[wrestler.id]
    streaks: list[Streak] = []
    for result in results:
        if not result.winner:
            continue
        won = result.winner_id == wrestler.id
        if streaks and streaks[-1].winning == won:
            streaks[-1].last = result
            streaks[-1].length += 1
            continue
        if streaks:
            streaks[-1].ended_by = result
        streaks.append(Streak(wrestler, won, result, result))
    return Career(wrestler, tally(results, wrestler.id), streaks)


def streaks_ended(book: Book, by: Result) -> Iterator[Streak]:
    """The loser's run of wins and the winner's run of losses, found without reading either whole career."""
    if not by.winner or by.red_id == by.blue_id:
        return
    for wrestler_id, winning in ((by.loser_id, True), (by.winner_id, False)):
        results = book.results_by_card[wrestler_id]
        at = bisect_left(results, in_play_order(by), key=in_play_order)
        earlier = (results[n] for n in reversed(range(at)) if results[n].winner)
        run = []
        for result in earlier:
            if (result.winner_id == wrestler_id) != winning:
                break
            run.append(result)
        if run:
            yield Streak(book.catalogue.cards[wrestler_id], winning, run[-1], run[0], len(run), by)


@chapter
def careers(book: Book) -> dict[int, Career]:
    """By wrestler, in name order."""
    return {card.id: career(book, card) for card in book.catalogue.deck("wrestler", retired=True)}


@chapter
def earnings(book: Book) -> Counter[int]:
    """By card: a wrestler's purses, a territory's takings, and what its effects made or cost its player."""
    earned: Counter[int] = Counter()
    paid = book.facts(Payment).filter(card__isnull=False)
    for card_id, amount in paid.values_list("card_id").annotate(total=Sum("amount")):
        earned[book.catalogue.cards[card_id].id] += amount
    return earned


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
    # As it went for the card whose page this is: "won", "lost" or "drew", and what it paid that card.
    outcome: str
    paid: int | None
    decided_by: str = ""


def bouts(
    book: Book,
    results: Iterable[Result],
    *,
    wrestler: CardFace | None = None,
    paid: Mapping[int, int] | None = None,
) -> list[Bout]:
    return [
        Bout(
            result=result,
            winner=winner_of(result),
            loser=loser_of(result),
            winner_player=book.catalogue.players[result.winner_player_id],
            loser_player=book.catalogue.players[result.loser_player_id],
            event=Mention("card", result.event_id, result.event_name) if result.event_id else None,
            belts_won=book.belts_won.get(result.id, []),
            belts_defended=book.belts_defended.get(result.place, []),
            outcome=outcome(result, wrestler.id) if wrestler else "",
            paid=paid.get(result.id) if paid else None,
            decided_by=book.deciders.get(result.id, ""),
        )
        for result in results
    ]
