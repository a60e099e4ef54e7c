import zipfile

import pytest
from playwright.sync_api import expect

from league.models import Session


def test_the_recap_is_copied_with_or_without_a_clipboard_and_shown_if_neither_works(phone, night):
    night.match("Rex", "Ox")
    night.end()
    Session.objects.update(write_up="A long night. " * 100)
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.open(night.url("session", 1))
    phone.page.evaluate("window.board = navigator.clipboard")
    for browser in ("true", "delete Navigator.prototype.clipboard"):
        phone.page.evaluate(f"board.writeText('').then(() => {browser})")
        phone.page.locator("#recap-text-status").evaluate("status => status.replaceChildren()")
        phone.tap("Copy recap")
        phone.sees("Copied")
        assert "14 March 2026\nRex takes the World title\n\n" in phone.page.evaluate("board.readText()")
    phone.snap("recap-copied")
    phone.page.evaluate("document.execCommand = () => false")
    phone.tap("Copy recap")
    expect(phone.page.get_by_text("press and hold it")).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate("getSelection().toString()").startswith("Friday, session 1")
    phone.snap("recap-to-copy")
    phone.tap("Rex", within=".share")
    phone.sees("Save the picture")
    phone.page.locator(".results-poster").evaluate("picture => picture.decode()")
    phone.snap("champion")


@pytest.mark.sweep
def test_the_zip_says_that_it_is_being_made_and_its_book_opens_from_a_folder(phone, night, tmp_path):
    night.match("Rex", "Ox")
    night.end()
    phone.open(night.url("printouts"))
    held = []
    phone.page.route("**/book.zip", lambda route: held.append(route))
    with phone.page.expect_request("**/book.zip"):
        phone.tap("Record book as a ZIP")
    phone.sees("Making the ZIP")
    phone.snap("zip-being-made")
    with phone.page.expect_download() as download:
        held[0].continue_()
    phone.sees("Made friday-record-book.zip")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "a book")

    failed = []
    phone.page.on(
        "requestfailed", lambda request: request.url.startswith("file:") and failed.append(request.url)
    )
    phone.open((tmp_path / "a book" / "index.html").as_uri())
    for link, words in (
        ("Session 1", "Winner of the night"),
        ("Rex", "Head to head"),
        ("Titles", "First reign"),
    ):
        phone.tap(link)
        phone.sees(words)
        phone.page.wait_for_load_state()
        assert "loaded" in phone.page.evaluate(
            "document.fonts.ready.then(all => [...all].map(one => one.status))"
        )
    assert (failed, phone.scrolls_sideways()) == ([], False)
