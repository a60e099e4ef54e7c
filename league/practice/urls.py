from django.urls import path

from league.practice import views

campaign = [path("practice/", views.start, name="practice")]
