from django.urls import URLPattern, URLResolver

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = []
