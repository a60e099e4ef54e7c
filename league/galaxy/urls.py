from django.urls import path

from league.galaxy import views

campaign = [
    path("galaxy/", views.galaxy, name="galaxy"),
    path("galaxy/start/", views.start, name="galaxy-start"),
    path("galaxy/score/", views.final_score, name="galaxy-score"),
    path("galaxy/deck/", views.deck, name="galaxy-deck"),
    path("galaxy/assistant/", views.assistant, name="galaxy-assistant"),
    path("galaxy/games/", views.games, name="galaxy-games"),
    path("galaxy/games/<int:number>/", views.game, name="galaxy-game"),
    path("galaxy/games/<int:number>/print/", views.printed, name="galaxy-print"),
    path("galaxy/games/<int:number>/bout/", views.bout, name="galaxy-bout"),
    path("galaxy/games/<int:number>/preview/", views.preview, name="galaxy-preview"),
    path("galaxy/games/<int:number>/end/", views.end, name="galaxy-end"),
]
