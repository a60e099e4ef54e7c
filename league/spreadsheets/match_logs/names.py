"""Which of a log's new names are other ways of writing a known one."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from league.cards.queries.decks import DECKS, PLAYERS
from league.cards.queries.identity import renames, survivor_of
from league.models import Campaign, Player
from league.names import match_key
from league.spreadsheets.match_logs.reader import LoggedNight, players_of
from league.spreadsheets.match_logs.rows import NAMED, LoggedMatch
from league.spreadsheets.newcomers import Register
from league.spreadsheets.questions import Asker
from league.spreadsheets.similar_names import Mention


def with_settled_names(campaign: Campaign, nights: list[LoggedNight], asker: Asker) -> list[LoggedNight]:
    """Names that meet in a match, or at a table, are known to be two."""
    matches = [match for night in nights for match in night.matches]
    apart = {frozenset(map(match_key, (match.winner, match.loser))) for match in matches}
    for night in nights:
        apart.update(map(frozenset, combinations(map(match_key, players_of(night)[:20]), 2)))
    same = {}
    for slug in NAMED:
        register, mentions = Register(campaign, DECKS[slug]), []
        for match in matches:
            mentions += [Mention(match.row, column, name) for column, name in match.names(slug)]
        new = [one for one in mentions if not register.find(one.name)]
        renamed = _renamed_players(campaign, new, apart) if slug == "players" else {}
        same[slug] = renamed | register.settled([one for one in new if one.name not in renamed], asker, apart)
    asker.settle()
    return [replace(night, matches=[_renamed(match, same) for match in night.matches]) for night in nights]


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
        names |= {column: same[slug].get(name, name) for column, name in match.names(slug)}
    titles = match.titles and tuple(same["belts"].get(name, name) for name in match.titles)
    return replace(match, titles=titles, **names)
