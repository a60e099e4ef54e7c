from django.urls import URLPattern, URLResolver, include, path

from league.views.play import belts, draft, money, scorebook, seats, sessions, stickers, table, waiting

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
    path("piles/", money.piles, name="piles"),
    path("trade/", seats.trade, name="trade"),
    path("goals/", seats.goals, name="goals"),
    path("join/", seats.join, name="player-joins"),
    path("leave/", seats.leave, name="player-leaves"),
    path("award/", belts.award, name="award"),
    path("vacate/", belts.vacate, name="vacate"),
    path("sticker/", stickers.place, name="place-sticker"),
    path("sticker/preview/", stickers.preview, name="sticker-preview"),
    path("take-back/", waiting.take_back, name="take-back"),
    path("end/", table.end, name="end"),
]

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("table/", include(_table)),
    path("sessions/<int:number>/print/", sessions.printed, name="session-print"),
    path("sessions/<int:number>/date/", sessions.redate, name="session-date"),
    path("sessions/<int:number>/cash/<int:player_id>/", money.ledger, name="ledger"),
]
