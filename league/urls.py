"""Every subject's addresses. Those of a campaign are under /c/ID/."""

from django.urls import include, path

from league.assisted import urls as assisted
from league.backups import urls as backups
from league.campaigns import urls as campaigns
from league.cards import urls as cards
from league.commentary import urls as commentary
from league.computer import urls as computer
from league.corrections import urls as corrections
from league.devices import urls as devices
from league.galaxy import urls as galaxy
from league.goals import urls as goals
from league.importing import urls as importing
from league.journal import urls as journal
from league.matches import urls as matches
from league.next_show import urls as next_show
from league.notes import urls as notes
from league.practice import urls as practice
from league.record_book import urls as record_book
from league.score_sheets import urls as score_sheets
from league.seasons import urls as seasons
from league.sharing import urls as sharing
from league.spreadsheets import urls as spreadsheets
from league.table import urls as table
from league.titles import urls as titles

_campaign = [
    *table.campaign,
    *matches.campaign,
    *assisted.campaign,
    *devices.campaign,
    *backups.campaign,
    *campaigns.campaign,
    *cards.campaign,
    *commentary.campaign,
    *computer.campaign,
    *corrections.campaign,
    *galaxy.campaign,
    *goals.campaign,
    *importing.campaign,
    *journal.campaign,
    *next_show.campaign,
    *notes.campaign,
    *practice.campaign,
    *record_book.campaign,
    *score_sheets.campaign,
    *seasons.campaign,
    *sharing.campaign,
    *spreadsheets.campaign,
    *titles.campaign,
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(_campaign)),
    *devices.site,
    *backups.site,
    *campaigns.site,
    *practice.site,
    *score_sheets.site,
]
