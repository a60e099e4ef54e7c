from django.urls import URLPattern, URLResolver, path

from league.views.backups import pages

site: list[URLPattern | URLResolver] = [
    path("backups/", pages.backups, name="backups"),
    path("backups/download/", pages.download_all, name="backup-all"),
    path("backups/restore/", pages.upload, name="restore"),
    path("backups/snapshots/<slug:name>/<int:number>/", pages.snapshot, name="snapshot"),
]
campaign: list[URLPattern | URLResolver] = [
    path("backups/", pages.campaign_backups, name="campaign-backups"),
    path("backups/download/", pages.download_campaign, name="backup"),
]
