from django.urls import path

from league.importing import views

campaign = [
    path("import-export/", views.import_anything, name="import-export"),
]
