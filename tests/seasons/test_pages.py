"""Seasons as the owner and the players meet them."""

import io
import zipfile

import pytest
from PIL import Image

from league.models import Entry
from league.refusal import Refusal
from league.spreadsheets.reports import make_report
from tests.seasons.cast import awards_of, division, end_season, numbered, season_id, short_night

LEADERBOARDS = ("standings", "rankings", "rivalries", "all-time")
SEASON_PAGES = ("season", "season-yearbook", "season-poster", *(f"season-{name}" for name in LEADERBOARDS))


@pytest.fixture
def played(group):
    """Ana wins the first night and Bo the second."""
    short_night(group, 0, ("Rex", "Ox"))
    short_night(group, 7, ("Doc", "Kid"))
    return group


def test_a_campaign_without_seasons_shows_only_the_owner_one_way_in(played, owner_client, player_client):
    player = player_client(played, "Ana")
    for name in ("home", "records", "almanac", "book-tables", "settings", "campaign-settings", *LEADERBOARDS):
        assert "season" not in player.get(played.url(name)).text.lower(), name
        assert ("season" in owner_client.get(played.url(name)).text.lower()) == (
            name == "campaign-settings"
        ), name
    assert played.url("seasons-start") in owner_client.get(played.url("seasons")).text
    assert player.get(played.url("book-table", "seasons")).status_code == 404
    assert make_report(played.campaign, "seasons").rows == []


def test_the_owner_ends_a_season_after_a_refusal_and_undoes_it(played, owner_client, player_client):
    form = {"name": "<b>Spring</b>", "after": numbered(played, 1).pk, "next_name": "<B>spring</B>"}
    refused = owner_client.post(played.url("seasons-start"), form)
    assert refused.status_code == 422 and "different names" in refused.text
    page = owner_client.post(played.url("seasons-start"), form | {"next_name": "Summer"}, follow=True).text
    assert division(played) == [("<b>Spring</b>", [1]), ("Summer", [2])]
    assert "Won 1 of 1 night and earned $9." in page and "<b>Spring" not in page
    undo = played.url("undo", Entry.objects.get(kind="season").pk)
    assert undo in page
    assert player_client(played, "Ana").post(undo).status_code == 403
    owner_client.post(undo)
    assert division(played) == []


def test_the_night_being_played_opens_the_next_season_unless_it_is_chosen(played, owner_client):
    short_night(played, 14, end=False)
    page = owner_client.get(played.url("seasons-start"))
    assert page.context["form"].initial["after"] == numbered(played, 2).pk
    assert "Session 3 is still being played" in page.text


def test_a_season_is_renamed_moved_and_joined_from_its_form(played, owner_client):
    end_season(played, 1)
    spring = season_id(played, "Spring")
    owner_client.post(played.url("season-edit", spring), {"name": "Thaw", "after": numbered(played, 2).pk})
    assert division(played) == [("Thaw", [1, 2]), ("Summer", [])]
    assert "needs a night of its own" in owner_client.get(played.url("seasons-start"), follow=True).text
    summer = season_id(played, "Summer")
    owner_client.post(played.url("season-join", spring))
    assert division(played) == [("Thaw", [1, 2])]
    assert "joined to another" in owner_client.post(played.url("season-edit", summer), follow=True).text
    assert owner_client.get(played.url("season", summer)).status_code == 404


def test_every_page_opens_for_a_finished_season_and_an_empty_one(played, spectator_client):
    end_season(played, 2)
    client, heights = spectator_client(played), []
    for name in ("Spring", "Summer"):
        for page in SEASON_PAGES:
            assert name in client.get(played.url(page, season_id(played, name))).text, page
        poster = client.get(played.url("season-poster-image", season_id(played, name)))
        heights.append(Image.open(io.BytesIO(poster.content)).height)
    assert heights[0] > 2 * heights[1]
    assert played.url("season", season_id(played, "Spring")) in client.get(played.url("session", 2)).text
    assert "Champions of <bdi>Spring" in client.get(played.url("home")).text
    assert (
        played.url("season", season_id(played, "Spring"))
        in client.get(played.url("search"), {"q": "spr"}).text
    )


def test_ties_are_shared_and_an_award_without_evidence_is_left_out(played):
    end_season(played, 2)
    assert awards_of(played, "Spring") == {
        "Season champion": ("Ana and Bo", "Won 1 of 2 nights and earned $13 each."),
        "Wrestler of the season": ("Doc and Rex", "Each won 1 match and lost none."),
    }
    assert awards_of(played, "Summer") == {}


def test_a_finished_season_is_not_changed_by_what_follows_it(played, owner_client):
    played.award("World", "Ox")
    end_season(played, 2)
    pages = [
        played.url(name, season_id(played, "Spring")) for name in ("season-yearbook", "season-poster-image")
    ]
    before = [owner_client.get(page).content for page in pages]
    assert b"World" not in before[0]
    short_night(played, 14, ("Kid", "Ox"))
    played.edit("wrestlers", "Rex", retired=True)
    assert [owner_client.get(page).content for page in pages] == before


def test_the_tables_and_the_report_go_by_season(played, owner_client):
    end_season(played, 1)
    report = make_report(played.campaign, "seasons")
    assert report.columns == ("season", "rank", "player", "nights", "won", "earned")
    spring = [("Spring", 1, "Ana", 1, 1, 9), ("Spring", 2, "Bo", 1, 0, 4)]
    assert report.rows == [*spring, ("Summer", 1, "Bo", 1, 1, 9), ("Summer", 2, "Ana", 1, 0, 4)]
    assert make_report(played.campaign, "seasons", session=numbered(played, 1)).rows == spring
    with pytest.raises(Refusal, match="cannot be narrowed"):
        make_report(played.campaign, "seasons", title="World")
    tables = zipfile.ZipFile(io.BytesIO(owner_client.get(played.url("book-tables-zip")).content))
    assert b"Summer,1,Bo,1,1,9" in tables.read("seasons.csv")
    assert b"Summer,2,2026-03-21" in tables.read("season-sessions.csv")
    assert b"Spring,Season champion,Ana," in tables.read("season-awards.csv")
    wrestlers = owner_client.get(played.url("season-table", season_id(played, "Summer"), "wrestlers")).text
    assert "Rex,,,,0,0" in wrestlers and "Doc,1," in wrestlers
