from django.urls import URLPattern, URLResolver, path

from league.views.bring_in import catch_up, photos, spreadsheets, tidying

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("catch-up/", catch_up.catch_up, name="catch-up"),
    path("spreadsheets/<slug:kind>/", spreadsheets.spreadsheet, name="spreadsheet"),
    path("spreadsheets/<slug:kind>/export/", spreadsheets.export, name="spreadsheet-export"),
    path("spreadsheets/<slug:kind>/template/", spreadsheets.template, name="spreadsheet-template"),
    path("roster/<slug:slug>/<int:row_id>/photo/", photos.photo, name="photo"),
    path("roster/<slug:slug>/<int:row_id>/tidy/", tidying.tidy, name="tidy"),
    path("roster/<slug:slug>/<int:row_id>/merge/", tidying.merge, name="merge"),
    path("roster/<slug:slug>/<int:row_id>/delete/", tidying.delete, name="card-delete"),
    path("photos/<slug:digest>.jpg", photos.photo_file, name="photo-file"),
    path("masks/<int:seed>.svg", photos.mask, name="mask"),
]
