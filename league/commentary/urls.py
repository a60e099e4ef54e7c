from django.urls import path

from league.commentary import views

campaign = [
    path("screen/", views.big_screen, name="big-screen"),
]
