"""Following the belts through a log, to find the rows that cannot be as they are read."""

import datetime
import re
from collections.abc import Iterator

from league.cards.queries.catalogue import load_catalogue
from league.models import Campaign, Session
from league.names import match_key, name_key
from league.spreadsheets.match_logs.rows import CHAMPIONS_MARK, MatchRow, remarks_of
from league.titles.queries.champions import load_belts

# The champion's key, by the belt's.
Holders = dict[str, str]
_KEPT = re.compile(
    r"\b(?:retain(?:ed|s)?|defended|successful defen[cs]e"
    r"|ke(?:eps|pt) (?:the|his|her) \w+|no (?:title )?change)\b(?!: no)"
    r"|^\W*defen[cs]e\W*$|(?:not|n't) change hands|change[ds]?(?: hands)?: no|new champ\w*: no"
)
_WON = re.compile(r"\b(?:new champ(?:ion)?|(?<!no )title change)\b(?!: no)")


def holders_before(campaign: Campaign, date: datetime.date) -> Holders:
    """Today's champions, unless a night from that date on may have made them."""
    if Session.live.filter(campaign=campaign, date__gte=date).exists():
        return {}
    belts = load_belts(campaign, load_catalogue(campaign, stickers=False))
    return {match_key(belt.name): match_key(belt.holder.name) for belt in belts if belt.holder}


def with_champions(played: list[MatchRow], holders: Holders) -> Iterator[tuple[MatchRow, set[str]]]:
    """Each match, by date, with those known to hold its belts going into it."""
    holders = dict(holders)
    for each in sorted(played, key=lambda each: each.date):
        match = each.match
        corners = match_key(match.winner), match_key(match.loser)
        held = [belt for belt, holder in holders.items() if holder in corners]
        belts = held if match.titles is None else list(map(match_key, match.titles))
        yield each, {holders[belt] for belt in belts if belt in holders}
        if not match.no_contest and not said_to_be_kept(each, {holders.get(belt, "") for belt in belts}):
            holders |= dict.fromkeys(belts, corners[0])


def said_to_be_kept(each: MatchRow, champions: set[str]) -> str:
    """The words that say no belt moved, in a match that its champion lost."""
    if each.match.no_contest or match_key(each.match.loser) not in champions:
        return ""
    return next((remark for remark in remarks_of(each.row) if _KEPT.search(name_key(remark))), "")


def contradictions(played: list[MatchRow], holders: Holders) -> list[MatchRow]:
    """The matches that do not fit who held their belts, if they were played in this order."""
    found = []
    for each, champions in with_champions(played, holders):
        corners = {"winner": match_key(each.match.winner), "loser": match_key(each.match.loser)}
        marked = {key for column, key in corners.items() if CHAMPIONS_MARK.search(each.row.cells[column])}
        won_again = champions == {corners["winner"]} and _WON.search(name_key(" ".join(remarks_of(each.row))))
        is_absent = champions - set(corners.values()) or (champions and marked - champions)
        if is_absent or won_again or said_to_be_kept(each, champions):
            found.append(each)
    return found
