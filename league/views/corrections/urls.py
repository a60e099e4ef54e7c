from django.urls import URLPattern, URLResolver, path

from league.views.corrections import nights, results

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("sessions/<int:number>/corrections/", results.corrections, name="corrections"),
    path("sessions/<int:number>/rounds/<int:round_number>/insert/", results.insert, name="match-insert"),
    path("sessions/<int:number>/piles/", nights.piles, name="session-piles"),
    path("sessions/<int:number>/void/", nights.void, name="session-void"),
    path("sessions/<int:number>/swap/<int:later_number>/", nights.swap, name="session-swap"),
    path("matches/<int:match_id>/correct/", results.amend, name="match-correct"),
    path("matches/<int:match_id>/void/", results.void, name="match-void"),
]
