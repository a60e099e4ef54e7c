"""The story that the big screen tells, and the contenders that it shares with the record book."""

import pytest

from tests.matches.scorebook import words
from tests.notes.cast import on_challenge, on_match, on_night


@pytest.fixture
def read(night, spectator_client):
    tv = spectator_client(night)
    return lambda page="big-screen", *arguments: words(tv.get(night.url(page, *arguments)).text)


def test_each_belt_shows_its_contenders_with_their_reasons(night, read):
    night.match("Rex", "Ox")
    night.match("Doc", "Rex", declines=["World"])
    for page in (read(), read("titles"), read("title", night.belt("World").id)):
        assert "Ox Owed a rematch from session 1 Doc Beat the champion in session 1" in page
    assert "TV Vacant Doc Has a win, and no losses" in read()


def test_an_accepted_challenges_promo_stands_until_the_two_meet(night, read):
    on_challenge(night, night.challenge("Ana", "Bo", 0, accepted=True), "I want <b>gold</b>")
    night.match("Kid", "Doc")
    assert "Ana calls out Bo · accepted “I want <b>gold</b>”" in read()
    met = night.match("Ox", "Rex")
    assert "calls out" not in read()
    night.undo(met)
    assert "calls out" in read()


def test_a_declined_challenges_promo_goes_with_the_next_result(night, read):
    on_challenge(night, night.challenge("Ana", "Bo", 0, accepted=False), "Coward")
    assert "Ana calls out Bo · declined “Coward”" in read()
    night.match("Kid", "Doc")
    assert "Coward" not in read()


def test_the_show_has_its_name_and_ends_on_its_best_match(night, read):
    on_night(night, 1, show_name="Winter Warfare")
    on_match(night, night.match("Kid", "Doc"), stars=4, note="Off the top rope")
    assert "Winter Warfare Friday Session 1" in read()
    assert "Kid beat Doc ★★★★ Off the top rope" in read()
    night.match("Ox", "Rex")
    night.end()
    assert "Match of the night: Kid beat Doc ★★★★" in read()
