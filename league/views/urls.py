from django.urls import URLPattern, URLResolver, include, path

from league.views import campaigns, journal, sign_in
from league.views.assisted import urls as assisted
from league.views.backups import urls as backups
from league.views.book import urls as book
from league.views.bring_in import urls as bring_in
from league.views.cards import urls as cards
from league.views.corrections import urls as corrections
from league.views.galaxy import urls as galaxy
from league.views.goals import urls as goals
from league.views.night_sheet import urls as night_sheet
from league.views.phones import urls as phones
from league.views.play import urls as play
from league.views.publishing import urls as publishing
from league.views.seasons import urls as seasons
from league.views.sheets import urls as sheets
from league.views.words import urls as words

_AREAS = (
    assisted,
    backups,
    book,
    bring_in,
    cards,
    corrections,
    galaxy,
    goals,
    night_sheet,
    phones,
    play,
    publishing,
    seasons,
    sheets,
    words,
)

_campaign: list[URLPattern | URLResolver] = [
    path("journal/", journal.journal, name="journal"),
    path("journal/<int:entry_id>/undo/", journal.undo, name="undo"),
    path("journal/<int:entry_id>/redo/", journal.redo, name="redo"),
    path("settings/", campaigns.settings, name="settings"),
    path("settings/name/", campaigns.rename, name="rename"),
    path("settings/rules/", campaigns.house_rules, name="house-rules"),
    path("settings/starter/", campaigns.starter, name="starter"),
    path("settings/starter/effects/", campaigns.starter_effects, name="starter-effects"),
    path("settings/effects/", campaigns.switch_effects, name="switch-effects"),
    path("settings/results-only/", campaigns.switch_results_only, name="switch-results-only"),
    path("settings/archive/", campaigns.archive, name="archive"),
    path("settings/delete/", campaigns.delete, name="delete"),
    *(route for area in _AREAS for route in area.campaign),
]

urlpatterns = [
    path("", campaigns.front, name="front"),
    path("campaigns/", campaigns.campaigns, name="campaigns"),
    path("sign-in/", sign_in.sign_in, name="sign-in"),
    path("sign-in/<str:token>/", sign_in.owner_link, name="owner-link"),
    path("sign-out/", sign_in.sign_out, name="sign-out"),
    path("password/", sign_in.password, name="password"),
    path("c/<int:campaign_id>/", include(_campaign)),
    *(route for area in _AREAS for route in area.site),
]
