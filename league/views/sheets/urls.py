from django.urls import URLPattern, URLResolver, path

from league.views.sheets import download, replacing, upload

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("sheets/", upload.sheets, name="sheets"),
    path("sessions/<int:number>/sheet/", download.session, name="session-sheet"),
    path("sessions/<int:number>/replace/", replacing.replace, name="session-replace"),
    path("galaxy/games/<int:number>/sheet/", download.game, name="galaxy-sheet"),
]
