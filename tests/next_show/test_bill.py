"""The main event, and the pages and pictures that show it."""

import html
import io
import re

import pytest
from PIL import Image

from league.cards.queries.decks import WRESTLERS
from league.corrections.actions.merging import merge
from league.models import Belt, Campaign, Card
from league.practice.set_up import start_practice
from tests.cast import Group
from tests.next_show.cast import bill, call, in_days, set_date
from tests.seasons.cast import short_night


def billed(group):
    match = bill(group).main_event
    return match and (str(match), match.score, match.history, match.billing)


def retire(group, model, name):
    model.live.filter(name=name).update(retired=True)
    group.add("stickers", f"After {name}")


def test_the_champion_meets_the_top_contender(between):
    billing = "The champion and the top contender, for the World title"
    assert billed(between) == ("Rex v Ox", "1–0", "1 meeting", billing)


def test_level_contenders_are_joint_and_strangers_have_no_score(group):
    group.award("TV", "Mags")
    short_night(group, 0, ("Rex", "Ox"), ("Kid", "Doc"))
    billing = "The champion and a joint top contender, for the TV title"
    assert billed(group) == ("Mags v Kid", "v", "They have never met", billing)
    Campaign.objects.update(first_session=5)
    group.add("stickers", "Any change")
    assert billed(group)[2] == "No meeting on record"


def test_with_no_champion_it_is_the_hottest_rivalry_that_can_still_be_wrestled(group):
    short_night(group, 0, ("Kid", "Doc"), ("Kid", "Doc"), ("Rex", "Ox"), ("Ox", "Rex"))
    assert billed(group) == ("Rex v Ox", "1–1", "2 meetings", "The hottest rivalry")
    retire(group, Card, "Ox")
    assert billed(group) == ("Kid v Doc", "2–0", "2 meetings", "A rivalry renewed")


def test_a_feud_that_has_cooled_does_not_keep_the_name_of_hottest_from_a_new_one(group):
    short_night(group, 0, ("Kid", "Doc"), ("Doc", "Kid"), ("Kid", "Doc"))
    short_night(group, 7)
    short_night(group, 14, ("Rex", "Ox"), ("Ox", "Rex"))
    assert billed(group) == ("Rex v Ox", "1–1", "2 meetings", "The hottest rivalry")


@pytest.mark.parametrize("gone", [(Card, "Rex"), (Card, "Ox"), (Belt, "World"), None])
def test_there_is_none_with_a_retired_wrestler_or_a_retired_or_vacant_belt(between, gone):
    retire(between, *gone) if gone else between.vacate("World")
    assert billed(between) is None


def test_a_merged_wrestler_brings_the_series_along(between):
    short_night(between, 7, ("Rex", "Doc"))
    doc, ox = (WRESTLERS.find(between.campaign, name) for name in ("Doc", "Ox"))
    merge(between.stamp(), duplicate=ox, into=doc)
    between.start("Ana", "Bo", date=in_days(0))
    between.draft(Ana=["Rex"], Bo=["Doc"])
    between.next_round()
    between.match("Doc", "Rex")
    between.end()
    assert billed(between)[:3] == ("Doc v Rex", "1–2", "3 meetings")


def test_tonight_has_the_bill_for_all_and_a_line_only_for_a_seat(between, player_client, spectator_client):
    seated = player_client(between, "Bo").get(between.url("table")).text
    watching = spectator_client(between).get(between.url("table")).text
    for words in ("the top contender", "Rex takes the World title", "Ana won the night with $9"):
        assert words in seated and words in watching
    for words in ("Second in the standings", "Call someone out", "Set the date", "Start session 2"):
        assert words in seated and words not in watching


def test_tonight_reads_no_match_again_until_something_changes(
    between, player_client, django_assert_max_num_queries
):
    bo = player_client(between, "Bo")
    bo.get(between.url("table"))
    with django_assert_max_num_queries(10) as asked:
        bo.get(between.url("table"))
    assert not [query for query in asked if "league_match" in query["sql"]]


def test_one_tap_seats_the_regulars_unless_the_show_is_days_away(between, owner_client):
    def offered():
        return owner_client.get(between.url("table")).context["regulars"]

    set_date(between, 2)
    assert offered() == []
    set_date(between, 0)
    assert [regular.name for regular in offered()] == ["Ana", "Bo"]
    between.edit("players", "Bo", retired=True)
    assert offered() == []


def test_the_slower_of_two_phones_joins_the_night_unless_it_asked_for_another(between, owner_client):
    form = {"player_1": "Ana", "player_2": "Bo", "date": in_days(0)}
    for _ in range(2):
        assert owner_client.post(between.url("start"), form).url == between.url("table")
    other = owner_client.post(between.url("start"), form | {"goal_2": "Be loved"})
    assert "Session 2 is still being played" in other.text and "Be loved" in other.text


def test_a_practice_that_has_ended_offers_no_next_show(owner_client):
    practice = Group(start_practice("owner"))
    practice.end()
    bell = owner_client.get(practice.url("ceremony", 1)).text
    assert "The final bell" in bell and "Set the next date" not in bell


def test_one_tap_keeps_the_order_the_goals_and_the_computer_s_seat(group, owner_client):
    first = {"player_1": "Bo", "goal_1": 'Be "loved"', "player_2": "Chip", "computer": 2, "keep": "dice"}
    owner_client.post(group.url("start"), first | {"date": in_days(0)})
    group.campaign.refresh_from_db()
    group.end()
    page = owner_client.get(group.url("table")).text.partition(f'action="{group.url("start")}"')[2]
    hidden = re.findall(r'name="(\w+)" value="([^"]*)"', page.partition("</form>")[0])
    owner_client.post(group.url("start"), {name: html.unescape(value) for name, value in hidden})
    bo, chip = group.table.players
    assert (group.table.session.number, bo.name, bo.seat.goal) == (2, "Bo", 'Be "loved"')
    assert (bo.seat.computer, chip.seat.computer) == (False, True)


def test_the_start_page_follows_a_night_that_another_phone_started(between, owner_client):
    assert "Who is playing?" in owner_client.get(between.url("start")).text
    between.start("Ana", "Bo")
    assert owner_client.get(between.url("start")).url == between.url("table")


def test_the_poster_needs_something_to_say_and_ends_when_the_show_begins(group, owner_client):
    def poster():
        return owner_client.get(group.url("next-show-poster-image"))

    assert poster().status_code == 404
    set_date(group, 3, place="道場 " * 60)
    call(group, "А" * 200, "Bo", "🔥" * 500)
    assert Image.open(io.BytesIO(poster().content)).size == (1080, 1350)
    group.start("Ana", "Bo", date=in_days(0))
    assert owner_client.get(group.url("next-show-poster")).url == group.url("table")
