from django.urls import URLPattern, URLResolver, path

from league.views.corrections import results

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("sessions/<int:number>/corrections/", results.corrections, name="corrections"),
    path("sessions/<int:number>/rounds/<int:round_number>/insert/", results.insert, name="match-insert"),
    path("matches/<int:match_id>/correct/", results.amend, name="match-correct"),
    path("matches/<int:match_id>/void/", results.void, name="match-void"),
]
