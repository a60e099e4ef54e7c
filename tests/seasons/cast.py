"""Short nights, and seasons by name."""

import datetime

from league.models import Season, Session
from league.record_book.queries.opening import open_book
from league.seasons import actions as seasons
from league.seasons.queries.awards import season_awards
from league.seasons.queries.book import season_books
from league.seasons.queries.calendar import load_seasons
from tests.cast import FIRST_NIGHT


def day(number):
    return FIRST_NIGHT + datetime.timedelta(days=number)


def short_night(group, on, *bouts, end=True):
    """Ana holds Rex and Kid, and Bo holds Ox and Doc. Each bout is a winner and a loser."""
    group.start("Ana", "Bo", date=day(on))
    if bouts:
        group.draft(Ana=["Rex", "Kid"], Bo=["Ox", "Doc"])
        group.next_round()
    for winner, loser in bouts:
        group.match(winner, loser)
    return group.end() if end else None


def numbered(group, number):
    return Session.live.get(campaign=group.campaign, number=number)


def season_id(group, name):
    return Season.live.get(campaign=group.campaign, name=name).pk


def end_season(group, after, name="Spring", next_name="Summer"):
    return seasons.end_season(group.stamp(), after=numbered(group, after).pk, name=name, next_name=next_name)


def division(group):
    """Each season's session numbers, in order."""
    return [(s.name, [night.number for night in s.nights]) for s in load_seasons(group.campaign)]


def book_of(group, name):
    return season_books(open_book(group.campaign))[season_id(group, name)]


def awards_of(group, name):
    return {a.name: (str(a.goes_to), str(a.reason)) for a in season_awards(book_of(group, name))}
