"""The tables that a campaign has once it uses seasons, as columns and rows."""

from collections.abc import Iterator

from league.record_book.queries.book import Book
from league.record_book.queries.players import campaign_standings
from league.record_book.tables import BookTable, Rows
from league.seasons.queries.awards import season_awards
from league.seasons.queries.book import season_books

# The record book's tables that can also be had for one season, and their files' names.
FILE_NAMES_BY_SLUG = {
    "standings": "standings",
    "wrestlers": "wrestlers",
    "head-to-head": "head-to-head",
    "all-time": "records",
}
STANDINGS_COLUMNS = ("season", "rank", "player", "nights", "won", "earned")


def season_standings(book: Book) -> Iterator[tuple[str | int | None, ...]]:
    """A row for each player in each season."""
    for part in season_books(book).values():
        for total in campaign_standings(part):
            yield (
                part.season.name,
                total.rank,
                total.player.name,
                len(total.nights),
                total.nights_won,
                total.known_earnings,
            )


def _sessions(book: Book) -> Rows:
    for season in book.seasons:
        for night in season.nights:
            yield season.name, night.number, night.date.isoformat()


def _awards(book: Book) -> Rows:
    for part in season_books(book).values():
        if not part.season.finished:
            continue
        for award in season_awards(part):
            for winner in award.winners:
                yield part.season.name, award.name, str(winner), str(award.reason)


SEASON_TABLES = (
    BookTable(
        slug="seasons",
        about="Each player in each season",
        columns=list(STANDINGS_COLUMNS),
        rows=season_standings,
    ),
    BookTable(
        slug="season-sessions",
        about="Which season each session is in",
        columns=["season", "session", "date"],
        rows=_sessions,
    ),
    BookTable(
        slug="season-awards",
        about="The awards of each finished season",
        columns=["season", "award", "winner", "reason"],
        rows=_awards,
    ),
)
