from django.urls import URLPattern, URLResolver, path

from league.views.cards import builder, decks

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("roster/<slug:slug>/", decks.deck, name="deck"),
    path("roster/<slug:slug>/new/", decks.new, name="card-new"),
    path("roster/<slug:slug>/<int:row_id>/edit/", decks.edit, name="card-edit"),
    path("roster/<slug:slug>/<int:row_id>/effect/", builder.effect, name="card-effect"),
]
