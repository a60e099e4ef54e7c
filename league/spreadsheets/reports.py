"""The reports of `ringside report`, as plain columns and rows."""

import json
from dataclasses import dataclass

from league.cards.queries.catalogue import load_catalogue
from league.cards.queries.decks import BELTS
from league.galaxy.proposals import read_hands
from league.galaxy.queries import games_of, load_games
from league.journal.queries.order import latest_session
from league.models import Campaign, Session
from league.record_book.queries.book import Book
from league.refusal import Refusal
from league.score_sheets.reading import find
from league.spreadsheets.season_tables import STANDINGS_COLUMNS, season_standings
from league.table.queries.standings import standings
from league.table.queries.table import load_table
from league.titles.queries.lineage import Lineage, load_lineages

Row = tuple[str | int | float | None, ...]


@dataclass(frozen=True)
class Report:
    columns: tuple[str, ...]
    rows: list[Row]

    def json(self) -> str:
        objects = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        return json.dumps(objects, ensure_ascii=False, indent=2) + "\n"


def make_report(
    campaign: Campaign, name: str, *, session: Session | None = None, title: str | None = None
) -> Report:
    """Given a session, belts and seasons are reported as they stood at the end of it."""
    if (session and name == "galaxy") or (title and name in ("standings", "seasons", "galaxy")):
        raise Refusal(f"The {name} report cannot be narrowed to one {'title' if title else 'session'}.")
    if name == "standings":
        return _standings(campaign, session or latest_session(campaign))
    if name == "galaxy":
        return _galaxy(campaign)
    if name == "seasons":
        return Report(tuple(STANDINGS_COLUMNS.split()), list(season_standings(Book(campaign, session))))
    belt = find(campaign, title, BELTS) if title else None
    lineages = load_lineages(campaign, load_catalogue(campaign, stickers=False), belt=belt, as_of=session)
    return _titles(lineages) if name == "titles" else _champions(lineages)


def _standings(campaign: Campaign, session: Session | None) -> Report:
    rows = standings(load_table(campaign, session)) if session else []
    return Report(
        ("rank", "player", "cash", "wins", "losses"),
        [(row.rank, row.player.name, row.cash, row.wins, row.losses) for row in rows],
    )


def _titles(lineages: list[Lineage]) -> Report:
    return Report(
        ("title", "number", "champion", "reign", "player", "date", "session", "days", "defences"),
        [
            (
                lineage.belt.name,
                reign.number,
                reign.wrestler.name if reign.wrestler else None,
                reign.own_number,
                reign.player.name if reign.player else None,
                reign.date.isoformat() if reign.date else None,
                reign.session_number,
                reign.days,
                reign.defences,
            )
            for lineage in lineages
            for reign in lineage.reigns
        ],
    )


def _champions(lineages: list[Lineage]) -> Report:
    return Report(
        ("title", "champion", "reigns", "days", "defences"),
        [
            (lineage.belt.name, total.wrestler.name, total.reigns, total.whole_days, total.whole_defences)
            for lineage in lineages
            for total in lineage.totals()
        ],
    )


def _galaxy(campaign: Campaign) -> Report:
    return Report(
        ("game", "player", "belts", "pairs", "result"),
        [
            (
                game.row.number,
                hand.player.name,
                hand.player.belts,
                None if game.score_only else hand.pairs,
                hand.player.result or None,
            )
            for game in load_games(campaign.pk, games_of(campaign))
            for hand in read_hands(game)
        ],
    )
