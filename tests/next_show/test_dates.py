"""The next show's date, and its calendar file."""

import datetime
from unittest import mock

import pytest
from icalendar import Calendar

from league.models import Entry
from league.next_show.actions import clear_next_show
from league.score_sheets.files import import_sheet
from tests.next_show.cast import bill, call, in_days, set_date, sheet_of


def event_of(client, group):
    [event] = Calendar.from_ical(client.get(group.url("next-show-calendar")).content).walk("VEVENT")
    return event


def test_the_final_bell_offers_a_date_and_then_shows_it(between, player_client):
    ana, bell = player_client(between, "Ana"), between.url("ceremony", 1)
    assert "Set the next date" in ana.get(bell).text
    sent = {"date": in_days(7), "time": "19:30", "place": "Bo’s <b>", "next": bell}
    page = ana.post(between.url("next-show-date"), sent, follow=True).text
    assert f"Next show: {in_days(7):%A} {in_days(7).day} {in_days(7):%B}, 19:30" in page
    assert "Bo’s &lt;b&gt;" in ana.get(between.url("table")).text


def test_undo_takes_back_a_clearing_and_a_change(between):
    first, second = set_date(between, 7), set_date(between, 8)
    cleared = clear_next_show(between.stamp())
    assert bill(between).show is None
    between.undo(cleared)
    assert bill(between).show.date == in_days(8)
    between.undo(second)
    assert bill(between).show.date == in_days(7)
    between.undo(first)
    assert bill(between).show is None


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"date": "2020-01-01"}, "That date has passed."),
        ({"date": "9999-12-31"}, "Check the year."),
        ({"date": "soon"}, "Give a real date"),
        ({"time": "25:00"}, "Give a time such as 19:30"),
    ],
)
def test_a_bad_date_is_refused_and_the_rest_is_kept(between, owner_client, sent, message):
    page = owner_client.post(between.url("next-show-date"), {"date": in_days(3), "place": "The shed"} | sent)
    assert (page.status_code, message in page.text, "The shed" in page.text) == (422, True, True)
    assert bill(between).show is None


def test_a_date_from_another_phone_is_not_overwritten_unseen(between, owner_client):
    shown = between.campaign.revision
    set_date(between, 7)
    page = owner_client.post(between.url("next-show-date"), {"date": in_days(9), "based_on": shown})
    assert "was first" in page.text
    assert bill(between).show.date == in_days(7)


def test_a_group_whose_day_is_the_servers_yesterday_can_set_tonights_show(between, owner_client):
    page = owner_client.post(between.url("next-show-date"), {"date": in_days(-2)})
    assert "That date has passed." in page.text
    owner_client.post(between.url("next-show-date"), {"date": in_days(-1)})
    assert bill(between).show.date == in_days(-1)
    between.start("Ana", "Bo", date=in_days(-1))
    assert bill(between).show is None


def test_a_date_stands_through_its_day_in_every_time_zone_and_then_goes(between):
    set_date(between, 2)
    for day, stands in ((in_days(2), True), (in_days(3), True), (in_days(4), False)):
        with mock.patch("django.utils.timezone.localdate", return_value=day):
            assert bool(bill(between).show) is stands


def test_a_night_that_starts_early_uses_the_date_until_it_is_undone(between):
    set_date(between, 7)
    session = between.start("Ana", "Bo", date=in_days(1))
    assert bill(between).show is None
    between.undo(session.entry)
    assert bill(between).show.date == in_days(7)


@pytest.mark.parametrize("days", [-5, -1, 0])
def test_a_night_entered_late_or_a_second_game_that_evening_leaves_the_date(between, days):
    set_date(between, 7)
    between.start("Ana", "Bo", date=in_days(days))
    between.end()
    import_sheet(between.stamp(), sheet_of(0))
    assert (bill(between).number, bill(between).show.date) == (4, in_days(7))


def test_a_date_does_not_stand_in_the_way_of_undoing_the_ending(between):
    ending = Entry.objects.filter(campaign=between.campaign).latest("revision")
    set_date(between, 7)
    between.undo(ending)
    assert not between.table.session.ended


def test_a_changed_date_updates_the_event_and_the_next_show_is_another(between, owner_client):
    set_date(between, 7)
    first = event_of(owner_client, between)
    assert (first.start, first.end) == (in_days(7), in_days(8))
    change = set_date(between, 9, time=datetime.time(0, 0))
    moved = event_of(owner_client, between)
    assert moved.start == datetime.datetime.combine(in_days(9), datetime.time(0, 0))
    between.undo(change)
    back = event_of(owner_client, between)
    assert first["uid"] == moved["uid"] == back["uid"]
    assert first["sequence"] < moved["sequence"] < back["sequence"]
    between.start("Ana", "Bo", date=in_days(1))
    between.end()
    set_date(between, 14)
    assert event_of(owner_client, between)["uid"] != first["uid"]


def test_users_text_stays_text_in_the_calendar_file(between, owner_client):
    name, place = '../金曜; "x", y', "Bo’s; 2, High St\r\nATTENDEE:x " + "é" * 90
    between.campaign.name = name
    between.campaign.save()
    set_date(between, 7, place=place)
    call(between, promo="END:VEVENT")
    event = event_of(owner_client, between)
    assert (event["summary"], event["location"]) == (f"{name}: session 2", place.replace("\r\n", " "))
    assert event["description"].endswith("\nAna calls out Bo: “END:VEVENT”")
    assert "attendee" not in event
    header = owner_client.get(between.url("next-show-calendar"))["Content-Disposition"]
    assert header == 'attachment; filename="x-y-session-2.ics"'


def test_with_no_date_there_is_no_calendar_file(between, owner_client):
    assert "has no date" in owner_client.get(between.url("next-show-calendar"), follow=True).text
