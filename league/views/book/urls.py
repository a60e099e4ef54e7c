from django.urls import URLPattern, URLResolver, path

from league.views.book import across, keepsakes, people, session

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("players/<int:player_id>/", people.player, name="player"),
    path("cards/<int:card_id>/v/<int:other_id>/", people.head_to_head, name="head-to-head"),
    path("sessions/<int:number>/", session.session, name="session"),
    path("sessions/<int:number>/poster/", session.poster, name="poster"),
    path("sessions/<int:number>/poster.png", session.poster_image, name="poster-image"),
    path("records/standings/", across.standings, name="standings"),
    path("records/rankings/", across.rankings, name="rankings"),
    path("records/rivalries/", across.rivalries, name="rivalries"),
    path("records/all-time/", across.all_time, name="all-time"),
    path("records/search/", across.search, name="search"),
    path("titles/timeline/", across.belt_timeline, name="belt-timeline"),
    path("records/set-up/", keepsakes.set_up_sheet, name="set-up-sheet"),
    path("records/almanac/", keepsakes.almanac, name="almanac"),
    path("records/tables/", keepsakes.downloads, name="book-tables"),
    path("records/tables.zip", keepsakes.all_tables, name="book-tables-zip"),
    path("records/tables/<slug:slug>.csv", keepsakes.table, name="book-table"),
]
