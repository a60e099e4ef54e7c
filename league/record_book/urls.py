from django.urls import path

from league.record_book.views import cards, leaderboards, nights, printouts

campaign = [
    path("", nights.home, name="home"),
    path("cards/<int:card_id>/", cards.card, name="card"),
    path("records/", nights.records, name="records"),
    path("players/<int:player_id>/", cards.player, name="player"),
    path("cards/<int:card_id>/v/<int:other_id>/", cards.head_to_head, name="head-to-head"),
    path("sessions/<int:number>/", nights.session, name="session"),
    path("sessions/<int:number>/poster/", nights.poster, name="poster"),
    path("sessions/<int:number>/poster.png", nights.poster_image, name="poster-image"),
    path("records/standings/", leaderboards.standings, name="standings"),
    path("records/rankings/", leaderboards.rankings, name="rankings"),
    path("records/rivalries/", leaderboards.rivalries, name="rivalries"),
    path("records/all-time/", leaderboards.all_time, name="all-time"),
    path("records/search/", leaderboards.search, name="search"),
    path("titles/timeline/", leaderboards.belt_timeline, name="belt-timeline"),
    path("records/set-up/", printouts.set_up_sheet, name="set-up-sheet"),
    path("records/almanac/", printouts.almanac, name="almanac"),
    path("records/tables/", printouts.downloads, name="book-tables"),
    path("records/tables.zip", printouts.all_tables, name="book-tables-zip"),
    path("records/tables/<slug:slug>.csv", printouts.table, name="book-table"),
]
