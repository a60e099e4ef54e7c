from django.urls import path

from league.matches.views import scorebook, unasked

campaign = [
    path("table/match/", scorebook.match, name="match"),
    path("table/match/preview/", scorebook.preview, name="match-preview"),
    path("table/match/unasked/", unasked.answer, name="match-unasked"),
]
