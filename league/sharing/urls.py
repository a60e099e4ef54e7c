from django.urls import path

from league.sharing.views import downloads

campaign = [
    path("records/book.zip", downloads.book_zip, name="book-zip"),
    path("records/almanac/one-file.html", downloads.almanac_file, name="almanac-file"),
]
