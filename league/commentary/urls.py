from django.urls import path

from league.commentary import views

campaign = [
    path("screen/", views.big_screen, name="big-screen"),
    path("players/<int:player_id>/card/", views.card_to_share, name="player-card"),
    path("players/<int:player_id>/card.png", views.card_image, name="player-card-image"),
]
