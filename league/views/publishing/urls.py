from django.urls import URLPattern, URLResolver, path

from league.views.publishing import downloads

site: list[URLPattern | URLResolver] = []
campaign: list[URLPattern | URLResolver] = [
    path("records/book.zip", downloads.book_zip, name="book-zip"),
    path("records/almanac/one-file.html", downloads.almanac_file, name="almanac-file"),
]
