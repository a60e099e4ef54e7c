from django.urls import path

from league.practice import views

site = [path("practice/", views.try_it_now, name="try-it-now")]
campaign = [path("practice/", views.start, name="practice")]
