from django.urls import URLPattern, URLResolver, path

from league.views.night_sheet import offline, page, paper

site: list[URLPattern | URLResolver] = [
    # At the top, since a service worker may answer only for the addresses below its own.
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("offline/", offline.out_of_reach, name="offline"),
]
campaign: list[URLPattern | URLResolver] = [
    path("night-sheet/", page.night_sheet, name="night-sheet"),
    # Not the page's own address: a browser drops its cached copy of an address that it posts to.
    path("night-sheet/send/", page.send, name="night-sheet-send"),
    path("night-sheet/paper/", paper.paper_sheet, name="paper-sheet"),
]
