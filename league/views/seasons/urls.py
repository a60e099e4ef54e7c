from django.urls import URLPattern, URLResolver, path

from league.views.book import leaderboards
from league.views.seasons import dividing, pages

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("seasons/", pages.seasons, name="seasons"),
    path("seasons/start/", dividing.end, name="seasons-start"),
    path("seasons/stop/", dividing.stop, name="seasons-stop"),
    path("seasons/<int:season_id>/", pages.season, name="season"),
    path("seasons/<int:season_id>/standings/", leaderboards.standings, name="season-standings"),
    path("seasons/<int:season_id>/rankings/", leaderboards.rankings, name="season-rankings"),
    path("seasons/<int:season_id>/rivalries/", leaderboards.rivalries, name="season-rivalries"),
    path("seasons/<int:season_id>/records/", leaderboards.all_time, name="season-all-time"),
    path("seasons/<int:season_id>/tables/<slug:slug>.csv", pages.table, name="season-table"),
    path("seasons/<int:season_id>/poster/", pages.poster, name="season-poster"),
    path("seasons/<int:season_id>/poster.png", pages.poster_image, name="season-poster-image"),
    path("seasons/<int:season_id>/yearbook/", pages.yearbook, name="season-yearbook"),
    path("seasons/<int:season_id>/end/", dividing.end, name="season-end"),
    path("seasons/<int:season_id>/edit/", dividing.edit, name="season-edit"),
    path("seasons/<int:season_id>/join/", dividing.join, name="season-join"),
]
