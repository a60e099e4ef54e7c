from django.urls import URLPattern, URLResolver, path

from league.views.words import writing

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("matches/<int:match_id>/words/", writing.match, name="match-words"),
    path("challenges/<int:challenge_id>/promo/", writing.promo, name="promo"),
    path("sessions/<int:number>/words/", writing.night, name="night-words"),
    path("cards/<int:card_id>/biography/", writing.biography, name="biography"),
]
