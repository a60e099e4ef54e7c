from django.urls import path

from league.titles import views

campaign = [
    path("titles/", views.titles, name="titles"),
    path("titles/<int:belt_id>/", views.title, name="title"),
    path("titles/<int:belt_id>/champion/", views.champion, name="champion"),
    path("titles/<int:belt_id>/champion.png", views.champion_image, name="champion-image"),
    path("sessions/<int:number>/champions/<int:belt_id>/", views.champion, name="night-champion"),
    path(
        "sessions/<int:number>/champions/<int:belt_id>.png", views.champion_image, name="night-champion-image"
    ),
    path("table/award/", views.award, name="award"),
    path("table/vacate/", views.vacate, name="vacate"),
]
