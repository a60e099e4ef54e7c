"""Which of a log's new names are other ways of writing a known one."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from league.cards.queries.decks import DECKS, PLAYERS
from league.cards.queries.identity import renames, survivor_of
from league.models import Campaign, Player
from league.names import match_key
from league.spreadsheets.match_logs.reader import LoggedNight, players_of
from league.spreadsheets.match_logs.rows import LoggedMatch
from league.spreadsheets.questions import Asker
from league.spreadsheets.sheet import Row
from league.spreadsheets.similar_names import Mention, same_names

_COLUMNS = {
    "players": ("winner_player", "loser_player"),
    "wrestlers": ("winner", "loser"),
    "events": ("event",),
    "belts": ("title",),
}


def with_settled_names(campaign: Campaign, nights: list[LoggedNight], asker: Asker) -> list[LoggedNight]:
    """Names that meet in a match, or at a table, are known to be two."""
    matches = [match for night in nights for match in night.matches]
    apart = {frozenset(map(match_key, (match.winner, match.loser))) for match in matches}
    for night in nights:
        apart.update(map(frozenset, combinations(map(match_key, players_of(night)[:20]), 2)))
    same = {}
    for slug, columns in _COLUMNS.items():
        known = {match_key(key): row.name for key, row in DECKS[slug].by_key(campaign).items()}
        new = [one for one in _mentions(matches, columns) if match_key(one.name) not in known]
        renamed = _renamed_players(campaign, new, apart) if slug == "players" else {}
        new = [one for one in new if one.name not in renamed]
        endings = slug in ("players", "wrestlers")
        same[slug] = renamed | same_names(new, known.values(), asker, endings=endings, apart=apart)
    asker.settle()
    return [replace(night, matches=[_renamed(match, same) for match in night.matches]) for night in nights]


def _mentions(matches: list[LoggedMatch], columns: tuple[str, ...]) -> list[Mention]:
    mentions = []
    for match in matches:
        for column in columns:
            names = (match.titles or ()) if column == "title" else (getattr(match, column),)
            mentions += [Mention(Row(match.row, {column: name}), column, name) for name in names if name]
    return mentions


def _renamed_players(campaign: Campaign, new: list[Mention], apart: set[frozenset[str]]) -> dict[str, str]:
    """A log goes on using a player's former name."""
    players = {player.pk: player for player in PLAYERS.rows(campaign)}
    former = {match_key(name): players[pk] for pk, name in renames(Player, campaign.pk) if pk in players}
    present = {}
    for name in {mention.name for mention in new if match_key(mention.name) in former}:
        now = survivor_of(former[match_key(name)]).name
        if frozenset(map(match_key, (name, now))) not in apart:
            present[name] = now
    return present


def _renamed(match: LoggedMatch, same: dict[str, dict[str, str]]) -> LoggedMatch:
    names: dict[str, Any] = {}
    for slug in ("players", "wrestlers", "events"):
        for column in _COLUMNS[slug]:
            names[column] = same[slug].get(getattr(match, column), getattr(match, column))
    titles = match.titles and tuple(same["belts"].get(name, name) for name in match.titles)
    return replace(match, titles=titles, **names)
