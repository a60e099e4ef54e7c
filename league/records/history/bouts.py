"""A match as the record book lists it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from league.models import Belt
from league.records.cards.box import CardFace, Person
from league.records.history.book import Book
from league.records.history.careers import outcome
from league.records.history.prose import Mention, loser_of, winner_of
from league.records.play.results import Result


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
            winner_player=book.box.players[result.winner_player_id],
            loser_player=book.box.players[result.loser_player_id],
            event=Mention("card", result.event_id, result.event_name) if result.event_id else None,
            belts_won=book.belts_won.get(result.id, []),
            belts_defended=book.belts_defended.get(result.place, []),
            outcome=outcome(result, wrestler.id) if wrestler else "",
            paid=paid.get(result.id) if paid else None,
            decided_by=book.deciders.get(result.id, ""),
        )
        for result in results
    ]
