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
from league.seasons.tables import STANDINGS_COLUMNS, season_standings
from league.table.queries.standings import standings
from league.table.queries.table import load_table
from league.titles.queries.lineage import load_lineages
from league.titles.queries.reigns import Lineage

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
    """The named report. Given a session, it has things as they stood at the end of that."""
    if title and name not in ("titles", "champions"):
        raise Refusal(f"The {name} report cannot be narrowed to one title.")
    if name == "standings":
        return _standings(campaign, session or latest_session(campaign))
    if name == "seasons":
        return Report(STANDINGS_COLUMNS, list(season_standings(Book(campaign, session))))
    if name == "galaxy":
        if session:
            raise Refusal("The galaxy report cannot be narrowed to one session.")
        return _galaxy(campaign)
    belt = find(campaign, title, BELTS) if title else None
    catalogue = load_catalogue(campaign, stickers=False)
    lineages = load_lineages(campaign, catalogue, belt=belt, as_of=session)
    return _titles(lineages) if name == "titles" else _champions(lineages)


def _standings(campaign: Campaign, session: Session | None) -> Report:
    rows = standings(load_table(campaign, session)) if session else []
    return Report(
        ("rank", "player", "cash", "wins", "losses"),
        [(row.rank, row.player.name, row.cash, row.wins, row.losses) for row in rows],
    )


def _titles(lineages: list[Lineage]) -> Report:
    columns = "title number champion reign player date session days defences"
    rows: list[Row] = []
    for lineage in lineages:
        for reign in lineage.reigns:
            row = (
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
            rows.append(row)
    return Report(tuple(columns.split()), rows)


def _champions(lineages: list[Lineage]) -> Report:
    rows: list[Row] = []
    for lineage in lineages:
        for total in lineage.totals():
            figures = (total.reigns, total.whole_days, total.whole_defences)
            rows.append((lineage.belt.name, total.wrestler.name, *figures))
    return Report(("title", "champion", "reigns", "days", "defences"), rows)


def _galaxy(campaign: Campaign) -> Report:
    rows: list[Row] = []
    for game in load_games(campaign.pk, games_of(campaign)):
        for hand in read_hands(game):
            player = hand.player
            pairs = None if game.score_only else hand.pairs
            result = player.result or None
            rows.append((game.row.number, player.name, player.belts, pairs, result))
    return Report(("game", "player", "belts", "pairs", "result"), rows)
