from django.urls import URLPattern, URLResolver, include, path

from league.views import (
    belts,
    campaigns,
    card,
    decks,
    draft,
    journal,
    money,
    records,
    scorebook,
    seats,
    sessions,
    sign_in,
    stickers,
    table,
    titles,
)
from league.views.assisted import urls as assisted
from league.views.backups import urls as backups
from league.views.book import urls as book
from league.views.bring_in import urls as bring_in
from league.views.corrections import urls as corrections
from league.views.galaxy import urls as galaxy
from league.views.phones import urls as phones
from league.views.sheets import urls as sheets

_AREAS = (assisted, backups, book, bring_in, corrections, galaxy, phones, sheets)

_table = [
    path("", table.table, name="table"),
    path("start/", table.start, name="start"),
    path("pick/", draft.pick, name="pick"),
    path("round/", table.next_round, name="next-round"),
    path("roll-off/", table.roll_off, name="roll-off"),
    path("match/", scorebook.match, name="match"),
    path("match/preview/", scorebook.preview, name="match-preview"),
    path("challenge/", money.challenge, name="challenge"),
    path("cash/", money.cash, name="cash"),
    path("pile/", money.pile, name="pile"),
    path("trade/", seats.trade, name="trade"),
    path("goals/", seats.goals, name="goals"),
    path("join/", seats.join, name="player-joins"),
    path("leave/", seats.leave, name="player-leaves"),
    path("award/", belts.award, name="award"),
    path("vacate/", belts.vacate, name="vacate"),
    path("sticker/", stickers.place, name="place-sticker"),
    path("end/", table.end, name="end"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("", records.home, name="home"),
    path("table/", include(_table)),
    path("titles/", titles.titles, name="titles"),
    path("titles/<int:belt_id>/", titles.title, name="title"),
    path("roster/<slug:slug>/", decks.deck, name="deck"),
    path("roster/<slug:slug>/new/", decks.new, name="card-new"),
    path("roster/<slug:slug>/<int:row_id>/edit/", decks.edit, name="card-edit"),
    path("cards/<int:card_id>/", card.card, name="card"),
    path("records/", records.records, name="records"),
    path("sessions/<int:number>/print/", sessions.printed, name="session-print"),
    path("sessions/<int:number>/date/", sessions.redate, name="session-date"),
    path("sessions/<int:number>/cash/<int:player_id>/", money.ledger, name="ledger"),
    path("journal/", journal.journal, name="journal"),
    path("journal/<int:entry_id>/undo/", journal.undo, name="undo"),
    path("journal/<int:entry_id>/redo/", journal.redo, name="redo"),
    path("settings/", campaigns.settings, name="settings"),
    path("settings/name/", campaigns.rename, name="rename"),
    path("settings/rules/", campaigns.house_rules, name="house-rules"),
    path("settings/starter/", campaigns.starter, name="starter"),
    path("settings/archive/", campaigns.archive, name="archive"),
    path("settings/delete/", campaigns.delete, name="delete"),
    *(route for area in _AREAS for route in area.campaign),
]

urlpatterns = [
    path("", campaigns.front, name="front"),
    path("campaigns/", campaigns.campaigns, name="campaigns"),
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-in/<str:token>/", sign_in.owner_link, name="owner-link"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("password/", sign_in.password, name="password"),
    path("c/<int:campaign_id>/", include(_campaign)),
    *(route for area in _AREAS for route in area.site),
]
