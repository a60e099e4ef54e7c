from django.urls import URLPattern, URLResolver, path

from league.views.goals import ceremony, offers, rewards

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("table/start/goals/", offers.offers, name="goal-offers"),
    path("sessions/<int:number>/ceremony/", ceremony.ceremony, name="ceremony"),
    path("sessions/<int:number>/goals/<int:player_id>/", ceremony.verdict, name="goal-verdict"),
    path("sessions/<int:number>/reward/<int:player_id>/", rewards.reward, name="reward"),
]
