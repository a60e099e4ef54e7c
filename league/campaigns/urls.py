from django.urls import path

from league.campaigns import views

site = [
    path("", views.front, name="front"),
    path("campaigns/", views.campaigns, name="campaigns"),
]
campaign = [
    path("rules/", views.rules, name="rules"),
    path("table/switch/", views.switch, name="switch"),
    path("settings/", views.settings, name="settings"),
    path("settings/name/", views.rename, name="rename"),
    path("settings/rules/", views.house_rules, name="house-rules"),
    path("settings/starter/", views.starter, name="starter"),
    path("settings/starter/effects/", views.starter_effects, name="starter-effects"),
    path("settings/archive/", views.archive, name="archive"),
    path("settings/delete/", views.delete, name="delete"),
]
