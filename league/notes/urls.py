from django.urls import path

from league.notes import views

campaign = [
    path("matches/<int:match_id>/words/", views.match, name="match-words"),
    path("challenges/<int:challenge_id>/promo/", views.promo, name="promo"),
    path("sessions/<int:number>/words/", views.night, name="night-words"),
    path("cards/<int:card_id>/biography/", views.biography, name="biography"),
]
