from django.urls import path

from league.campaigns.views import settings, starting

site = [
    path("", starting.front, name="front"),
    path("campaigns/", starting.campaigns, name="campaigns"),
    path("campaigns/new/", starting.welcome, name="welcome"),
    path("campaigns/new/demo/", starting.demo, name="demo"),
    path("campaigns/new/own/", starting.new_campaign, {"way": "own"}, name="new-campaign-own"),
    path("campaigns/new/print/", starting.new_campaign, {"way": "print"}, name="new-campaign-print"),
]
campaign = [
    path("rules/", settings.rules, name="rules"),
    path("table/switch/", settings.switch, name="switch"),
    path("settings/", settings.more, name="settings"),
    path("settings/campaign/", settings.settings, name="campaign-settings"),
    path("settings/name/", settings.rename, name="rename"),
    path("settings/rules/", settings.house_rules, name="house-rules"),
    path("settings/starter/", settings.starter, name="starter"),
    path("settings/starter/effects/", settings.starter_effects, name="starter-effects"),
    path("settings/archive/", settings.archive, name="archive"),
    path("settings/delete/", settings.delete, name="delete"),
]
