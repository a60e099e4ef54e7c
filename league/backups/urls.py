from django.urls import path

from league.backups import views

site = [
    path("backups/", views.backups, name="backups"),
    path("backups/download/", views.download_all, name="backup-all"),
    path("backups/restore/", views.upload, name="restore"),
    path("backups/snapshots/<slug:name>/<int:number>/", views.snapshot, name="snapshot"),
]
campaign = [
    path("backups/", views.campaign_backups, name="campaign-backups"),
    path("backups/download/", views.download_campaign, name="backup"),
    path("backups/restore/", views.upload_own, name="campaign-restore"),
    path("backups/snapshots/<slug:name>/", views.own_snapshot, name="campaign-snapshot"),
]
