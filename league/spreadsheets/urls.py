from django.urls import path

from league.spreadsheets import views

campaign = [
    path("spreadsheets/<slug:kind>/", views.spreadsheet, name="spreadsheet"),
    path("spreadsheets/<slug:kind>/export/", views.export, name="spreadsheet-export"),
    path("spreadsheets/<slug:kind>/template/", views.template, name="spreadsheet-template"),
]
