"""What a player's card to share says."""

from dataclasses import dataclass

from league.cards.queries.catalogue import CardFace, Person
from league.commentary.queries.player_line import place_among
from league.phrases import counted, full_date
from league.record_book.queries.book import Book
from league.record_book.queries.players import PlayerTotal, campaign_standings, player_career


@dataclass(frozen=True)
class PlayerCard:
    player: Person
    # Such as `Second in the standings`.
    announcement: str
    nights: str
    figures: list[str]
    # The wrestler who has won most for them, and a line to say so.
    wrestler: CardFace | None
    best_with: str
    dated: str

    def __str__(self) -> str:
        parts = [self.player.name, self.announcement, self.nights, *self.figures, self.best_with]
        return ". ".join(filter(None, parts))


def player_card(book: Book, player: Person) -> PlayerCard | None:
    """None for somebody who has not played."""
    career = player_career(book, player)
    total = career.total
    if not total.nights:
        return None
    place = place_among(campaign_standings(book), player)
    # The front page's standings are the season's.
    standings = "the all-time standings" if book.seasons[1:] else "the standings"
    figures = []
    if total.record.decided:
        figures.append(f"{total.record} in matches")
    if belts := sum(reign.match_id is not None for _, reign in career.reigns):
        figures.append(counted(belts, "title win"))
    if total.goals_met:
        figures.append(f"{counted(total.goals_met, 'goal')} met")
    winners = [pair for pair in career.wrestlers if pair[1].wins]
    best = max(winners, key=lambda pair: (pair[1].wins, -pair[1].losses), default=None)
    last = book.nights[-1]
    return PlayerCard(
        player=player,
        announcement=f"{place} in {standings}" if place else "At ringside",
        nights=_nights_in_words(total),
        figures=figures,
        wrestler=best[0] if best else None,
        best_with=f"{best[1]} with {best[0].name}" if best else "",
        dated=f"As of session {last.number} · {full_date(last.date)}",
    )


def _nights_in_words(total: PlayerTotal) -> str:
    """A night that is being played is neither won nor lost."""
    played = sum(finish.night.ended for finish in total.nights)
    if not played:
        return "Playing tonight"
    if not total.nights_won:
        return f"{counted(played, 'night')} played"
    return "1 night played, and won" if played == 1 else f"Won {total.nights_won} of {played} nights"
