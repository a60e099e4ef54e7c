from django.urls import path

from league.record_book.views import cards, downloads, home, leaderboards, nights, printouts

campaign = [
    path("", home.home, name="home"),
    path("cards/<int:card_id>/", cards.card, name="card"),
    path("records/", home.records, name="records"),
    path("players/<int:player_id>/", cards.player, name="player"),
    path("cards/<int:card_id>/v/<int:other_id>/", cards.head_to_head, name="head-to-head"),
    path("sessions/<int:number>/", nights.session, name="session"),
    path("sessions/<int:number>/poster/", nights.poster, name="poster"),
    path("sessions/<int:number>/poster.png", nights.poster_image, name="poster-image"),
    path("records/standings/", leaderboards.standings, name="standings"),
    path("records/rankings/", leaderboards.rankings, name="rankings"),
    path("records/rivalries/", leaderboards.top_rivalries, name="rivalries"),
    path("records/all-time/", leaderboards.all_time, name="all-time"),
    path("records/search/", home.search_results, name="search"),
    path("titles/timeline/", leaderboards.belt_timeline, name="belt-timeline"),
    path("records/print/", printouts.printouts, name="printouts"),
    path("records/set-up/", printouts.set_up_sheet, name="set-up-sheet"),
    path("records/almanac/", printouts.almanac, name="almanac"),
    path("records/tables/", downloads.downloads, name="book-tables"),
    path("records/tables.zip", downloads.all_tables, name="book-tables-zip"),
    path("records/tables/<slug:slug>.csv", downloads.one_table, name="book-table"),
]
