"""One match that moves two belts."""

import pytest

from league.record_book.queries.headlines import headline
from league.record_book.queries.opening import open_book
from tests.seasons.cast import short_night


@pytest.fixture
def rex_takes_both(group):
    """Rex has held the World title before, and never the TV title."""
    group.award("World", "Rex")
    group.award("TV", "Ox")
    short_night(group, 0, ("Ox", "Rex"))
    short_night(group, 7, ("Rex", "Ox"), end=False)
    return group


def test_it_is_headlined_by_the_senior_belt(rex_takes_both):
    book = open_book(rex_takes_both.campaign)
    assert str(headline(book, book.nights[-1])) == "Rex regains the World title"


def test_the_big_screen_numbers_each_reign(rex_takes_both, owner_client):
    page = owner_client.get(rex_takes_both.url("big-screen")).text
    assert "And new World and TV champion" in page
    assert "second World reign and first TV reign" in page
