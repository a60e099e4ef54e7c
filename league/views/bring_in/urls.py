from django.urls import URLPattern, URLResolver, path

from league.views.bring_in import catch_up, menu, photos, printing, spreadsheets, tidying

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("import-export/", menu.import_export, name="import-export"),
    path("catch-up/", catch_up.catch_up, name="catch-up"),
    path("spreadsheets/<slug:kind>/", spreadsheets.spreadsheet, name="spreadsheet"),
    path("spreadsheets/<slug:kind>/export/", spreadsheets.export, name="spreadsheet-export"),
    path("spreadsheets/<slug:kind>/template/", spreadsheets.template, name="spreadsheet-template"),
    path("roster/<slug:slug>/<int:row_id>/photo/", photos.photo, name="photo"),
    path("roster/<slug:slug>/<int:row_id>/tidy/", tidying.tidy, name="tidy"),
    path("roster/<slug:slug>/<int:row_id>/merge/", tidying.merge, name="merge"),
    path("roster/<slug:slug>/<int:row_id>/delete/", tidying.delete, name="card-delete"),
    path("print/", printing.print_and_play, name="print-and-play"),
    path("print/<slug:slug>/", printing.print_cards, name="print-cards"),
    path("photos/<slug:digest>.jpg", photos.photo_file, name="photo-file"),
    path("masks/<int:seed>.svg", photos.mask, name="mask"),
]
