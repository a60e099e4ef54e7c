from django.urls import path

from league.table.views import cash, seats, table, waiting

campaign = [
    path("table/", table.table, name="table"),
    path("table/start/", table.start, name="start"),
    path("table/pick/", seats.pick, name="pick"),
    path("table/round/", table.next_round, name="next-round"),
    path("table/roll-off/", table.roll_off, name="roll-off"),
    path("table/challenge/", cash.challenge, name="challenge"),
    path("table/cash/", cash.cash, name="cash"),
    path("table/pile/", cash.pile, name="pile"),
    path("table/piles/", cash.piles, name="piles"),
    path("table/players/", seats.players, name="players"),
    path("table/trade/", seats.trade, name="trade"),
    path("table/join/", seats.join, name="player-joins"),
    path("table/leave/", seats.leave, name="player-leaves"),
    path("table/take-back/", waiting.take_back, name="take-back"),
    path("table/end/", table.end, name="end"),
    path("sessions/<int:number>/print/", table.printed, name="session-print"),
    path("sessions/<int:number>/cash/<int:player_id>/", cash.ledger, name="ledger"),
]
