"""The link that hands a night or a card game to the BG Stats app.

Its Android version is reported to need every field, so what is not known goes as 0 or
as empty text.
"""

import datetime
import hashlib
import json
from urllib.parse import quote

from django.db.models import Max, QuerySet
from django.utils import timezone

from league.galaxy.queries import CardGame
from league.models import Campaign, GalaxyBout, GalaxyGame, Match, Session
from league.names import name_key
from league.phrases import listed
from league.record_book.queries.night import Night
from league.record_book.queries.recaps import Recap
from league.table.queries.piles import known_cash

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
# Any longer, and it was left open and finished on another day.
_LONGEST_SITTING = datetime.timedelta(hours=12)
_MIDDAY = datetime.time(12)
_Fields = dict[str, object]


def night_link(night: Night, recap: Recap) -> str:
    """The link for a night of the board game."""
    table = night.table
    first = next(iter(table.seats.values()))
    players = []
    for row in night.standings:
        player = _player(
            row.player.name,
            won=row.player in night.winners,
            started=row.player is first,
            score=known_cash(table, row.player),
            rank=row.rank,
            role=listed(card.name for card in table.roster(row.player)),
        )
        players.append(player)
    counted = any(known_cash(table, player) is not None for player in table.seats.values())
    return _link(
        table.campaign,
        table.session,
        Match.live.filter(session=table.session),
        game=_game("WrestLegacy", "wrestlegacy", scored=counted),
        players=players,
        comments=f"Session {table.session.number}: {recap.headline}",
    )


def card_game_link(campaign: Campaign, game: CardGame) -> str:
    """The link for a finished card game."""
    # A player who went out may hold the most belts, and still ranks below the winner.
    merits = [(player.seat.won, not player.seat.out, player.belts) for player in game.players]
    players = []
    for contender, merit in zip(game.players, merits, strict=True):
        player = _player(
            contender.name,
            won=contender.seat.won,
            started=contender is game.players[0],
            score=contender.belts,
            rank=1 + sum(other > merit for other in merits),
        )
        players.append(player)
    return _link(
        campaign,
        game.row,
        GalaxyBout.live.filter(game=game.row),
        game=_game("Galaxy Wrestling Federation", "galaxy", scored=True),
        players=players,
        comments=f"Game {game.row.number}: {game.verdict.told(game.names)}",
    )


def _link(
    campaign: Campaign,
    sitting: Session | GalaxyGame,
    results: QuerySet[Match] | QuerySet[GalaxyBout],
    *,
    game: _Fields,
    players: list[_Fields],
    comments: str,
) -> str:
    began, minutes = _when(sitting, results)
    began_in_utc = began.astimezone(datetime.UTC).replace(tzinfo=None)
    # Row numbers would clash between two groups' servers. This survives a restore, too.
    digest = hashlib.sha256(f"{sitting.entry.token} {sitting}".encode()).hexdigest()
    play = {
        "sourceName": "Ringside",
        "sourcePlayId": digest[:20],
        "playDate": began_in_utc.isoformat(" ", "seconds"),
        "durationMin": minutes,
        "location": "",
        "board": campaign.name,
        "comments": comments,
        "game": game,
        "players": players,
    }
    data = json.dumps(play, ensure_ascii=False, separators=(",", ":"))
    return _ADDRESS + quote(data, safe="")


def _when(
    sitting: Session | GalaxyGame, results: QuerySet[Match] | QuerySet[GalaxyBout]
) -> tuple[datetime.datetime, int]:
    """Its start and its minutes. The clock says nothing about one that was typed in afterwards."""
    began = sitting.entry.recorded_at
    if sitting.sheet_digest or timezone.localdate(began) != sitting.date:
        return timezone.make_aware(datetime.datetime.combine(sitting.date, _MIDDAY)), 0
    that_day = results.filter(entry__recorded_at__lt=began + _LONGEST_SITTING)
    last = that_day.aggregate(last=Max("entry__recorded_at"))["last"] or began
    return began, round((last - began).total_seconds() / 60)


def _game(name: str, key: str, *, scored: bool) -> _Fields:
    return {
        "name": name,
        "sourceGameId": key,
        "bggId": 0,
        "highestWins": True,
        "noPoints": not scored,
    }


def _player(
    name: str,
    *,
    won: bool,
    started: bool,
    score: int | None,
    rank: int | None,
    role: str = "",
) -> _Fields:
    fields: _Fields = {
        "name": name,
        # By name, so that the app knows a person again in another campaign.
        "sourcePlayerId": name_key(name),
        "winner": won,
        "startPlayer": started,
        "score": score,
        "rank": rank or 0,
        "role": role,
    }
    # A pile that nobody counted would otherwise pull down that player's average.
    return {key: value for key, value in fields.items() if value is not None}
