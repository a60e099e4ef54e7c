"""Matches as they were fought."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from league.cards.queries.catalogue import Catalogue
from league.journal.queries.order import Place
from league.models import PLAY_ORDER, EffectUse, Match, Session
from league.phrases import listed
from league.prepared import Blank, Prepared
from league.sides import winner_first

UPSET_ODDS = 1 / 3


# Not frozen: that makes a row several times slower to build, and the record book builds thousands.
@dataclass(slots=True)
class Result:
    """Ids are as stored: look them up in a Catalogue to follow merges."""

    id: int
    session_id: int
    session_number: int
    date: datetime.date
    round_number: int
    position: int
    event_id: int | None
    event_name: str
    city: str
    red_id: int
    red_name: str
    red_player_id: int
    blue_id: int
    blue_name: str
    blue_player_id: int
    winner: str
    dice: int | None
    red_odds: float | None
    note: str = ""
    stars: int | None = None
    non_title: bool = False

    @property
    def place(self) -> Place:
        return (self.date, self.session_number, self.position)

    @property
    def winner_odds(self) -> float | None:
        if self.red_odds is None or not self.winner:
            return None
        return winner_first(self.winner, self.red_odds, 1 - self.red_odds)[0]

    @property
    def upset(self) -> bool:
        return self.winner_odds is not None and self.winner_odds < UPSET_ODDS

    # In a no contest the "winner" below is red and the "loser" blue: check `winner` first.

    @property
    def winner_id(self) -> int:
        return winner_first(self.winner, self.red_id, self.blue_id)[0]

    @property
    def loser_id(self) -> int:
        return winner_first(self.winner, self.red_id, self.blue_id)[1]

    @property
    def winner_name(self) -> str:
        return winner_first(self.winner, self.red_name, self.blue_name)[0]

    @property
    def loser_name(self) -> str:
        return winner_first(self.winner, self.red_name, self.blue_name)[1]

    @property
    def winner_player_id(self) -> int:
        return winner_first(self.winner, self.red_player_id, self.blue_player_id)[0]

    @property
    def loser_player_id(self) -> int:
        return winner_first(self.winner, self.red_player_id, self.blue_player_id)[1]


in_play_order = attrgetter("date", "session_number", "position", "id")

_JOINED = {"session_number": "session__number", "date": "session__date", "round_number": "round__number"}
_COLUMNS = [_JOINED.get(name, name) for name in Result.__slots__]
# From the round's number on, for a caller that knows the session already.
COLUMNS_WITHIN_SESSION = _COLUMNS[_COLUMNS.index("round__number") :]


def load_results(matches: QuerySet[Match]) -> list[Result]:
    """In the order of play."""
    return [Result(*row) for row in matches.order_by(*PLAY_ORDER).values_list(*_COLUMNS)]


_IN_A_SESSION = Prepared(
    lambda: Match.live.filter(session=Blank("session")).order_by("position", "id").values_list(*_COLUMNS)
)


def load_results_in(session: Session) -> list[Result]:
    """As `load_results`, for one session."""
    return [Result(*row) for row in _IN_A_SESSION.rows(session=session.pk)]


def managers_in(results: Iterable[Result], catalogue: Catalogue) -> set[int]:
    """The ids of the players who had a corner in any of these, with merges followed."""
    managers = set()
    for result in results:
        managers.add(catalogue.players[result.red_player_id].id)
        managers.add(catalogue.players[result.blue_player_id].id)
    return managers


def best_rated(results: Iterable[Result]) -> Result | None:
    """The match of the night, or of any other stretch. Of those level on stars, the last to be played."""
    rated = (result for result in results if result.stars)
    return max(rated, key=lambda result: (result.stars, in_play_order(result)), default=None)


def _decisive(uses: QuerySet[EffectUse]) -> QuerySet[EffectUse, Any]:
    return uses.filter(decided=True).order_by("id").values_list("match_id", "name")


_DECISIVE = Prepared(lambda: _decisive(EffectUse.live.filter(session=Blank("session"))))


def load_deciders(uses: QuerySet[EffectUse]) -> dict[int, str]:
    """By match id, the names of the effects without which it would have gone another way."""
    return _by_match(_decisive(uses))


def load_deciders_in(session: Session) -> dict[int, str]:
    """As `load_deciders`, for one session."""
    return _by_match(_DECISIVE.rows(session=session.pk))


def _by_match(rows: Iterable[Any]) -> dict[int, str]:
    names = defaultdict(list)
    for match_id, name in rows:
        names[match_id].append(name)
    return {match_id: listed(dict.fromkeys(named)) for match_id, named in names.items()}
