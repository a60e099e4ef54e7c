"""The tables that a campaign has only once it uses seasons."""

from collections.abc import Iterator

from league.record_book.queries.book import Book
from league.record_book.queries.players import campaign_standings
from league.seasons.queries.awards import season_awards
from league.seasons.queries.book import season_books

_Rows = Iterator[tuple[str | int | None, ...]]

STANDINGS_COLUMNS = "season rank player nights won earned"


def season_standings(book: Book) -> _Rows:
    for part in season_books(book).values():
        for t in campaign_standings(part):
            yield part.season.name, t.rank, t.player.name, len(t.nights), t.nights_won, t.known_earnings


def _sessions(book: Book) -> _Rows:
    for season in book.seasons:
        for night in season.nights:
            yield season.name, night.number, night.date.isoformat()


def _awards(book: Book) -> _Rows:
    for part in season_books(book).values():
        for award in season_awards(part) if part.season.finished else ():
            for winner in award.winners:
                yield part.season.name, award.name, str(winner), str(award.reason)


# Each one's slug, what it holds, its columns and its rows.
TABLES = (
    ("seasons", "Each player in each season", STANDINGS_COLUMNS, season_standings),
    ("season-sessions", "Which season each session is in", "season session date", _sessions),
    ("season-awards", "The awards of each finished season", "season award winner reason", _awards),
)
