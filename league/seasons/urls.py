from django.urls import path

from league.record_book.views import leaderboards
from league.seasons import views

campaign = [
    path("seasons/", views.seasons, name="seasons"),
    path("seasons/start/", views.end, name="seasons-start"),
    path("seasons/stop/", views.stop, name="seasons-stop"),
    path("seasons/<int:season_id>/", views.season, name="season"),
    path("seasons/<int:season_id>/standings/", leaderboards.standings, name="season-standings"),
    path("seasons/<int:season_id>/rankings/", leaderboards.rankings, name="season-rankings"),
    path("seasons/<int:season_id>/rivalries/", leaderboards.top_rivalries, name="season-rivalries"),
    path("seasons/<int:season_id>/records/", leaderboards.all_time, name="season-all-time"),
    path("seasons/<int:season_id>/tables/<slug:slug>.csv", views.table, name="season-table"),
    path("seasons/<int:season_id>/poster/", views.poster, name="season-poster"),
    path("seasons/<int:season_id>/poster.png", views.poster_image, name="season-poster-image"),
    path("seasons/<int:season_id>/yearbook/", views.yearbook, name="season-yearbook"),
    path("seasons/<int:season_id>/end/", views.end, name="season-end"),
    path("seasons/<int:season_id>/edit/", views.edit, name="season-edit"),
    path("seasons/<int:season_id>/join/", views.join, name="season-join"),
]
