"""Rows written in plain SQL are what Django would have written, and a row of entries is all or nothing."""

import datetime

import pytest
from django.db import connection, transaction

from league.journal.actions.entries import entries_in_a_row
from league.journal.actions.rows import add_rows
from league.journal.queries.invariants import campaign_problems
from league.models import Edit, Entry
from league.refusal import Refusal

VALUES = [None, True, 7, "50% “off” %s", [1, {"a": None}], datetime.date(2026, 3, 14)]


def test_added_rows_read_back_as_those_that_django_adds(group):
    entry = Entry.objects.latest("id")

    def edits():
        same = {"campaign": group.campaign, "entry": entry, "model": "card", "field": "name"}
        return [Edit(**same, row=row, after=value) for row, value in enumerate(VALUES * 10)]

    def stored(rows):
        return [Edit.objects.filter(pk=row.pk).values().get() | {"id": 0} for row in rows]

    ours, djangos = edits(), Edit.objects.bulk_create(edits())
    add_rows(ours)
    assert stored(ours) == stored(djangos)


def test_a_link_to_a_row_that_was_never_stored_is_refused_and_not_lost(group):
    part = Entry.objects.latest("id")
    part.pk, part.token, part.part_of = None, "part", Entry()
    with pytest.raises(ValueError, match="part_of must be stored"):
        add_rows([part])


def test_a_percent_sign_in_a_statement_is_not_a_blank(db):
    with connection.cursor() as cursor:
        for number in (1, 2):
            cursor.execute("SELECT '100%%sure', %s", [number])
            assert cursor.fetchall() == [("100%sure", number)]


def test_entries_in_a_row_each_get_their_revision(night):
    before = night.campaign.revision
    with entries_in_a_row(night.campaign):
        paid = [night.pay("Ana", amount) for amount in (1, 2, 3)]
    assert [entry.revision - before for entry in paid] == [1, 2, 3]
    assert not list(campaign_problems(night.campaign))


def test_a_refusal_among_entries_in_a_row_loses_them_all(night):
    revision, entries = night.campaign.revision, Entry.objects.count()
    with pytest.raises(Refusal, match="more than Ringside can count"), entries_in_a_row(night.campaign):
        night.pay("Ana", 1)
        night.pay("Ana", 10**12)
    assert (night.campaign.revision, Entry.objects.count()) == (revision, entries)


def test_entries_in_a_row_cannot_carry_on_with_half_of_one(night):
    with pytest.raises(transaction.TransactionManagementError), entries_in_a_row(night.campaign):
        with pytest.raises(Refusal):
            night.pay("Ana", 10**12)
        night.pay("Ana", 1)
