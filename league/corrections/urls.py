from django.urls import path

from league.corrections.views import merging, nights, results

campaign = [
    path("catch-up/", nights.catch_up, name="catch-up"),
    path("roster/<slug:slug>/<int:row_id>/tidy/", merging.options, name="card-options"),
    path("roster/<slug:slug>/<int:row_id>/merge/", merging.merge, name="merge"),
    path("roster/<slug:slug>/<int:row_id>/delete/", merging.delete, name="card-delete"),
    path("sessions/<int:number>/corrections/", results.corrections, name="corrections"),
    path("sessions/<int:number>/rounds/<int:round_number>/insert/", results.insert, name="match-insert"),
    path("sessions/<int:number>/date/", nights.redate, name="session-date"),
    path("sessions/<int:number>/piles/", nights.piles, name="session-piles"),
    path("sessions/<int:number>/void/", nights.void, name="session-void"),
    path("sessions/<int:number>/swap/<int:later_number>/", nights.swap, name="session-swap"),
    path("matches/<int:match_id>/correct/", results.amend, name="match-correct"),
    path("matches/<int:match_id>/void/", results.void, name="match-void"),
]
