"""A compiled query against the ORM's own answer to the same question."""

import datetime

from django.db.models import DateField

from league.models import Card, Device, Round, Session
from league.prepared import Blank, Prepared
from tests.cast import FIRST_NIGHT


def columns(row):
    return row and {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_rows_are_converted_as_the_orm_converts_them(night):
    def ask(campaign):
        return (
            Card.live.filter(campaign=campaign)
            .order_by("id")
            .values_list("skills", "retired", "entry__recorded_at")
        )

    rows = Prepared(lambda: ask(Blank("campaign"))).rows(campaign=night.campaign.pk)
    assert len(rows) == 10
    assert [tuple(row) for row in rows] == list(ask(night.campaign.pk))


def test_a_blank_takes_a_new_value_each_time(night):
    until = Prepared(lambda: Session.live.filter(date__lte=Blank("date", DateField())))
    assert [columns(s) for s in until.objects(date=FIRST_NIGHT)] == [columns(Session.live.get())]
    assert until.objects(date=FIRST_NIGHT - datetime.timedelta(days=1)) == []


def test_joined_rows_come_whole_and_need_no_further_query(
    night, player_client, spectator_client, django_assert_num_queries
):
    player_client(night, "Ana")
    spectator_client(night)

    def ask():
        return Device.objects.select_related("player", "campaign").order_by("id")

    def whole(devices):
        return [(columns(device), columns(device.campaign), columns(device.player)) for device in devices]

    expected = whole(ask())
    assert [player and player["name"] for *_, player in expected] == ["Ana", None]
    with django_assert_num_queries(1):
        assert whole(Prepared(ask).objects()) == expected


def test_a_row_is_made_as_the_orm_makes_it(night):
    (ours,), theirs = Prepared(Session.live.all).objects(), Session.live.get()
    assert vars(ours) | {"_state": None} == vars(theirs) | {"_state": None}
    assert (ours._state.adding, ours._state.db) == (theirs._state.adding, theirs._state.db)


def test_an_id_too_large_for_the_database_finds_nothing(night):
    assert Prepared(lambda: Round.live.filter(pk=Blank("pk"))).objects(pk=2**63) == []
