from django.urls import path

from league.notes import views

# Notes that wait on a phone hold these addresses, so "words" stays in them.
campaign = [
    path("matches/<int:match_id>/words/", views.match, name="match-notes"),
    path("challenges/<int:challenge_id>/promo/", views.promo, name="promo"),
    path("sessions/<int:number>/words/", views.night, name="night-notes"),
    path("cards/<int:card_id>/biography/", views.biography, name="biography"),
]
