from django.urls import path

from league.score_sheets.views import files, night_sheet

site = [
    # At the top, since a service worker may answer only for the addresses below its own.
    path("service-worker.js", night_sheet.service_worker, name="service-worker"),
    path("offline/", night_sheet.out_of_reach, name="offline"),
]
campaign = [
    path("night-sheet/", night_sheet.night_sheet, name="night-sheet"),
    # Not the page's own address: a browser drops its cached copy of an address that it posts to.
    path("night-sheet/send/", night_sheet.send, name="night-sheet-send"),
    path("night-sheet/paper/", night_sheet.paper_sheet, name="paper-sheet"),
    path("sheets/", files.sheets, name="sheets"),
    path("sessions/<int:number>/sheet/", files.session, name="session-sheet"),
    path("sessions/<int:number>/replace/", files.replace, name="session-replace"),
    path("galaxy/games/<int:number>/sheet/", files.game, name="galaxy-sheet"),
]
