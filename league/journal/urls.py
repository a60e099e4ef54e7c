from django.urls import path

from league.journal import views

campaign = [
    path("journal/", views.journal, name="journal"),
    path("journal/<int:entry_id>/undo/", views.undo, name="undo"),
    path("journal/<int:entry_id>/redo/", views.redo, name="redo"),
]
