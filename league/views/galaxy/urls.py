from django.urls import URLPattern, URLResolver, include, path

from league.views.galaxy import games, play, set_up

_galaxy = [
    path("", play.galaxy, name="galaxy"),
    path("start/", set_up.start, name="galaxy-start"),
    path("score/", set_up.final_score, name="galaxy-score"),
    path("deck/", set_up.deck, name="galaxy-deck"),
    path("assistant/", play.assistant, name="galaxy-assistant"),
    path("games/", games.games, name="galaxy-games"),
    path("games/<int:number>/", games.game, name="galaxy-game"),
    path("games/<int:number>/print/", games.printed, name="galaxy-print"),
    path("games/<int:number>/bout/", play.bout, name="galaxy-bout"),
    path("games/<int:number>/preview/", play.preview, name="galaxy-preview"),
    path("games/<int:number>/end/", play.end, name="galaxy-end"),
]

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [path("galaxy/", include(_galaxy))]
