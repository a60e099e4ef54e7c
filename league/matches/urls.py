from django.urls import path

from league.matches.views import scorebook

campaign = [
    path("table/match/", scorebook.match, name="match"),
    path("table/match/preview/", scorebook.preview, name="match-preview"),
]
