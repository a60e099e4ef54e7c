from django.urls import path

from league.titles import views

campaign = [
    path("titles/", views.titles, name="titles"),
    path("titles/<int:belt_id>/", views.title, name="title"),
    path("titles/<int:belt_id>/champion/", views.page, name="champion"),
    path("titles/<int:belt_id>/champion.png", views.image, name="champion-image"),
    path("sessions/<int:number>/champions/<int:belt_id>/", views.page, name="night-champion"),
    path("sessions/<int:number>/champions/<int:belt_id>.png", views.image, name="night-champion-image"),
    path("table/award/", views.award, name="award"),
    path("table/vacate/", views.vacate, name="vacate"),
]
