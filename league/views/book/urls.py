from django.urls import URLPattern, URLResolver, path

from league.views.book import card, champion, home, leaderboards, people, printouts, session, titles

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("titles/", titles.titles, name="titles"),
    path("titles/<int:belt_id>/", titles.title, name="title"),
    path("titles/<int:belt_id>/champion/", champion.page, name="champion"),
    path("titles/<int:belt_id>/champion.png", champion.image, name="champion-image"),
    path("sessions/<int:number>/champions/<int:belt_id>/", champion.page, name="night-champion"),
    path("sessions/<int:number>/champions/<int:belt_id>.png", champion.image, name="night-champion-image"),
    path("cards/<int:card_id>/", card.card, name="card"),
    path("records/", home.records, name="records"),
    path("players/<int:player_id>/", people.player, name="player"),
    path("cards/<int:card_id>/v/<int:other_id>/", people.head_to_head, name="head-to-head"),
    path("sessions/<int:number>/", session.session, name="session"),
    path("sessions/<int:number>/poster/", session.poster, name="poster"),
    path("sessions/<int:number>/poster.png", session.poster_image, name="poster-image"),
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
