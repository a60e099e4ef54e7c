from django.urls import path

from league.goals import views

campaign = [
    path("table/start/goals/", views.offers, name="goal-offers"),
    path("sessions/<int:number>/ceremony/", views.ceremony, name="ceremony"),
    path("sessions/<int:number>/goals/<int:player_id>/", views.verdict, name="goal-verdict"),
    path("sessions/<int:number>/reward/<int:player_id>/", views.reward, name="reward"),
    path("table/goals/", views.goals, name="goals"),
]
