from django.urls import path

from league.computer import views

campaign = [
    path("table/computer/", views.go_on, name="computer-go-on"),
    path("table/computer/corner/", views.enter, name="computer-enter"),
]
